"""Games and figures as things to show, so that no screen needs to know a game."""
