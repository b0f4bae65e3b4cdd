"""Short-stacked hold'em, in which each player goes all in or folds."""
