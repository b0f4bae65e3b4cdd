"""Hands added up, in one kind of money."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from cardtable.support.intervals import Interval
from cardtable.tracker.blocks import Seats
from cardtable.tracker.columns import Array
from cardtable.tracker.habits import DID, HABITS, NO_CHANCE, PLACES
from cardtable.tracker.win_rate import WinRate, at_stake

# The places of a tally's sums. Those from `_WON` to `_AT_STAKE` are in big blinds.
_HANDS, _NET, _LUCK, _RAKE, _WON, _SQUARES, _DUE, _DUE_SQUARES, _AT_STAKE, _TIMES = range(10)
_CHANCES = _TIMES + len(HABITS)


class Share(NamedTuple):
    times: int
    chances: int

    @property
    def value(self) -> float | None:
        return self.times / self.chances if self.chances else None


class Tally:
    """`luck` is what was won beyond the equity that the player had when all in."""

    __slots__ = ("sums",)

    def __init__(self) -> None:
        self.sums = np.zeros(_CHANCES + len(HABITS))

    @property
    def hands(self) -> int:
        return int(self.sums[_HANDS])

    @property
    def net(self) -> Decimal:
        return exact(self.sums[_NET])

    @property
    def rake(self) -> Decimal:
        return exact(self.sums[_RAKE])

    @property
    def luck(self) -> float:
        return float(self.sums[_LUCK]) / 100

    @property
    def all_in_adjusted(self) -> float:
        return float(self.net) - self.luck

    @property
    def bb_per_100(self) -> float:
        return self._rate(_WON, _SQUARES).per_100

    @property
    def interval(self) -> Interval | None:
        return self._rate(_WON, _SQUARES).interval

    @property
    def adjusted_rate(self) -> WinRate:
        return self._rate(_DUE, _DUE_SQUARES)

    def counts(self) -> tuple[list[int], list[int]]:
        """How often each habit was shown, and how often it could have been."""
        counts = self.sums[_TIMES:].astype(int).tolist()
        return counts[: len(HABITS)], counts[len(HABITS) :]

    def habits(self) -> dict[str, Share]:
        return dict(zip(PLACES, map(Share, *self.counts()), strict=True))

    def count_in_big_blinds(self) -> None:
        won, due = 100 * self.sums[[_WON, _DUE]]
        self.sums[[_NET, _LUCK, _RAKE]] = won, won - due, 0

    def _rate(self, won: int, squares: int) -> WinRate:
        sums = self.sums
        return WinRate(self.hands, float(sums[won]), float(sums[squares]), float(sums[_AT_STAKE]))


def exact(hundredths: float) -> Decimal:
    """Whole hundredths have added up exactly. Anything finer has picked up noise."""
    return Decimal(repr(round(float(hundredths), 7) + 0.0).removesuffix(".0")) / 100


def plain(amount: Decimal) -> float:
    """As JSON has it."""
    return float(amount) if amount % 1 else int(amount)


class Summands:
    """What each of some seats adds to a tally."""

    def __init__(self, seats: Seats) -> None:
        net, luck, big_blind = seats["net"], seats["luck"], seats["big_blind"]
        won, due = net / big_blind, (net - luck) / big_blind
        self._amounts = net, luck, seats["rake"], won, won * won, due, due * due, at_stake(seats)
        marks = habit_marks(seats)
        self._patterns = np.hstack([marks == ord(DID), marks != ord(NO_CHANCE)])
        self._pattern = seats["habits"]

    def by(self, groups: Array, count: int) -> Array:
        """A tally's sums for each of so many groups, none of which is empty."""
        if count == 1:
            seen = np.bincount(self._pattern, minlength=len(self._patterns))
            amounts = [len(groups), *(each.sum() for each in self._amounts)]
            return np.hstack([amounts, np.einsum("p,ph", seen, self._patterns)])[None]
        sums = np.column_stack([np.bincount(groups, each) for each in (None, *self._amounts)])
        return np.hstack([sums, self._habits(groups, sums[:, _HANDS].astype(int))])

    def _habits(self, groups: Array, sizes: Array) -> Array:
        """The counts lie side by side in wide numbers, so that several are added at once."""
        kinds, width = self._patterns.shape
        lane = np.min_scalar_type(sizes.max())
        lanes = np.zeros((kinds, width + -width % 8), lane)
        lanes[:, :width] = self._patterns
        order = np.argsort(groups.astype(np.min_scalar_type(len(sizes))), kind="stable")
        wide = lanes.view(np.uint64).take(self._pattern[order], axis=0)
        return np.add.reduceat(wide, np.cumsum(sizes) - sizes).view(lane)[:, :width]


def habit_marks(seats: Seats) -> Array:
    """A row for each word of the column "habits", with a byte for each habit."""
    marks = np.frombuffer(f"{seats.text('habits')}\n".encode(), np.uint8)
    return marks.reshape(-1, len(HABITS) + 1)[:, :-1]
