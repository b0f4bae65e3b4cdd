"""Tricks: follow suit, and win the most tricks."""

from cardtable.games.tricks.callbacks import TrickPlayer

__all__ = ["TrickPlayer"]
