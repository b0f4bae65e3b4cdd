"""Statistics of a game itself, from playing it many times."""
