"""Tricks: follow suit, and win the most tricks."""

from cardtable.games.tricks.callbacks import TrickPlayer
from cardtable.games.tricks.rules import NewTrick, Spares, TricksView, Trump

__all__ = ["NewTrick", "Spares", "TrickPlayer", "TricksView", "Trump"]
