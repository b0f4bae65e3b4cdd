"""Big blinds per 100 hands, and its 95% interval."""

import math

from cardtable.games.poker.rules.stakes import Stakes
from cardtable.support.intervals import Interval, student

_DEEPEST = 250  # Big blinds. Deeper stacks hardly ever go in, and some histories give none.
_DEEPEST_IN_LIMIT = 16  # Small bets: two bets on each street of stud.
_UNSEEN_POT = 0.6  # Of the mean stack at stake. benchmarks/coverage_of_hands.py measures it.


def at_stake(stakes: Stakes, seat: int, big_blind: int) -> float:
    """The big blinds that a seat stands to win or lose in a large pot."""
    stacks = stakes.stacks
    matched = min(stacks[seat], max(stacks[:seat] + stacks[seat + 1 :]))
    deepest = _DEEPEST_IN_LIMIT if stakes.betting == "fixed-limit" else _DEEPEST
    return min(matched / big_blind, deepest)


class WinRate:
    """A few large pots make most of a result, so hands that lack them look too certain.

    The interval is therefore Student's with one more large pot in the variance than was played.
    That widens it most where there are few hands, and by almost nothing after thousands.
    """

    __slots__ = ("_at_stake", "_hands", "_squares", "_won")

    def __init__(self) -> None:
        self._hands = 0
        self._won = self._squares = self._at_stake = 0.0

    def add(self, won: float, at_stake: float) -> None:
        """One hand, in its own big blinds."""
        self._hands += 1
        self._won += won
        self._squares += won * won
        self._at_stake += at_stake

    @property
    def per_100(self) -> float:
        return 100 * self._won / self._hands

    @property
    def interval(self) -> Interval | None:
        if (hands := self._hands) < 2:
            return None
        unseen = _UNSEEN_POT * self._at_stake / hands
        variance = (max(0, self._squares - self._won**2 / hands) + unseen**2) / (hands - 1)
        margin = 100 * student(hands) * math.sqrt(variance / hands)
        return self.per_100 - margin, self.per_100 + margin
