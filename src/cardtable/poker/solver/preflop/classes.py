"""The 169 classes of hand as arrays, and how they meet."""

from functools import cache
from typing import NamedTuple

import numpy as np

from cardtable.poker.odds.combos import CELL, HIGH, LOW
from cardtable.poker.odds.of_ranges.preflop import BOARDS, boards_by_matchup
from cardtable.poker.ranges.starting_hands import CHART
from cardtable.support.kernels.arrays import Floats

CLASSES = len(CHART)
SIZES = np.bincount(CELL)  # How many combinations each has.
FIRSTS = np.unique(CELL, return_index=True)[1]  # A combination of each.
# By class and rank: how many of its two cards have that rank.
RANKS = np.eye(13)[HIGH[FIRSTS] // 4] + np.eye(13)[LOW[FIRSTS] // 4]


class Matchups(NamedTuple):
    """By a class and another: so many hands of the second meet a hand of the first, and lose to it
    or tie with it."""

    met: Floats
    won: Floats
    tied: Floats
    shares: Floats  # Wins, and half of the ties.


@cache
def matchups() -> Matchups:
    won, lost, tied = boards_by_matchup() @ np.eye(CLASSES)[CELL] / BOARDS
    return Matchups(np.rint(won + lost + tied), won, tied, won + tied / 2)


def unblocked(weights: Floats) -> Floats:
    """By class: the weight of the combinations that share no card with one of its own."""
    by_card = (weights * SIZES) @ RANKS / 4
    total = (weights @ SIZES)[..., None]
    return np.asarray(np.maximum(total - by_card @ RANKS.T + weights, 0))


def chances_of(ranges: Floats, seat: int) -> Floats:
    """That the seat holds each class, given the cards that all the others are likely to hold."""
    room = unblocked(np.delete(ranges, seat, axis=0)) + 1e-30
    chances = SIZES * ranges[seat] * (room / room.max(axis=1, keepdims=True)).prod(axis=0)
    return np.asarray(chances / (chances.sum() or 1))


def equities(weights: Floats) -> Floats:
    """By class, against a range."""
    return np.asarray(matchups().shares @ weights / (matchups().met @ weights))
