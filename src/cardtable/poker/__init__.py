"""Poker hands: naming, comparing and valuing them."""

from cardtable.poker.evaluator import evaluate, evaluate_many
from cardtable.poker.hand import PokerHand
from cardtable.poker.ranking import Category

__all__ = ["Category", "PokerHand", "evaluate", "evaluate_many"]
