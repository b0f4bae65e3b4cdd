"""One hand of any poker game, as the referee plays it."""
