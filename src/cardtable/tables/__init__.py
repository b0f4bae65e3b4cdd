"""The same people, game after game."""
