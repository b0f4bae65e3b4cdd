"""Poker hands: naming, comparing and valuing them, their equity, and how to play them."""

from cardtable.poker.best_hands import best_hand
from cardtable.poker.categories import Category
from cardtable.poker.equities import equity
from cardtable.poker.evaluator import evaluate
from cardtable.poker.hand import PokerHand
from cardtable.poker.many_hands import evaluate_many
from cardtable.poker.ranges import Range
from cardtable.poker.spots import open_solution, solve_push_fold, solve_spot

__all__ = [
    "Category",
    "PokerHand",
    "Range",
    "best_hand",
    "equity",
    "evaluate",
    "evaluate_many",
    "open_solution",
    "solve_push_fold",
    "solve_spot",
]
