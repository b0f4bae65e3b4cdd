"""Poker hands: naming, comparing and valuing them, their equity, and how to play them."""

from cardtable.poker.hands.best_hands import best_hand
from cardtable.poker.hands.categories import Category
from cardtable.poker.hands.evaluator import evaluate
from cardtable.poker.hands.hand import PokerHand
from cardtable.poker.hands.many_hands import evaluate_many
from cardtable.poker.odds.equities import equity
from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.entry import (
    open_solution,
    range_named_by,
    solve_flops,
    solve_preflop,
    solve_push_fold,
    solve_spot,
)

Range.named_by = range_named_by

__all__ = [
    "Category",
    "PokerHand",
    "Range",
    "best_hand",
    "equity",
    "evaluate",
    "evaluate_many",
    "open_solution",
    "solve_flops",
    "solve_preflop",
    "solve_push_fold",
    "solve_spot",
]
