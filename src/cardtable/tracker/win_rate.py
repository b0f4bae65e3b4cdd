"""Big blinds per 100 hands, and its 95% interval."""

import math
from typing import NamedTuple

import numpy as np

from cardtable.support.intervals import Interval, student
from cardtable.tracker.blocks import Seats
from cardtable.tracker.columns import Array

_DEEPEST = 250  # Big blinds. Deeper stacks hardly ever go in, and some histories give none.
_DEEPEST_IN_LIMIT = 16  # Small bets: two bets on each street of stud.
_UNSEEN_POT = 0.6  # Of the mean stack at stake. benchmarks/coverage_of_hands.py measures it.


def at_stake(seats: Seats) -> Array:
    """The big blinds that each seat stands to win or lose in a large pot."""
    is_limit = [game.startswith("fixed-limit") for game in seats.words("game")]
    deepest = np.where(is_limit, _DEEPEST_IN_LIMIT, _DEEPEST).astype(float)
    stake: Array = np.minimum(seats["depth"], deepest.take(seats["game"]))
    return stake


class WinRate(NamedTuple):
    """Sums over the hands, each in its own big blinds.

    A few large pots make most of a result, so hands that lack them look too certain. The interval
    is therefore Student's with one more large pot in the variance than was played. That widens it
    most where there are few hands, and by almost nothing after thousands.
    """

    hands: int
    won: float
    squares: float
    at_stake: float

    @property
    def per_100(self) -> float:
        return 100 * self.won / self.hands

    @property
    def interval(self) -> Interval | None:
        if (hands := self.hands) < 2:
            return None
        unseen = _UNSEEN_POT * self.at_stake / hands
        variance = (max(0, self.squares - self.won**2 / hands) + unseen**2) / (hands - 1)
        margin = 100 * student(hands) * math.sqrt(variance / hands)
        return self.per_100 - margin, self.per_100 + margin
