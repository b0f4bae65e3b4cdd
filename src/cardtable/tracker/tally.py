"""One player's hands added up, in one kind of money."""

from collections import Counter
from decimal import Decimal
from typing import NamedTuple

from cardtable.support.intervals import Interval
from cardtable.tracker.facts import SeatFacts
from cardtable.tracker.habits import HABITS
from cardtable.tracker.win_rate import WinRate


class Share(NamedTuple):
    times: int
    chances: int

    @property
    def value(self) -> float | None:
        return self.times / self.chances if self.chances else None


class Tally:
    """`luck` is what was won beyond the equity that the player had when all in."""

    __slots__ = ("_patterns", "_rate", "hands", "luck", "net")

    def __init__(self) -> None:
        self.hands = 0
        self.net = Decimal(0)
        self.luck = 0.0
        self._rate = WinRate()
        self._patterns: Counter[int] = Counter()  # Hands, by their chances and what was done.

    def add(self, seat: SeatFacts, big_blinds: float, luck: float) -> None:
        self.hands += 1
        self.net += seat.net
        self.luck += luck
        self._rate.add(big_blinds, seat.at_stake)
        self._patterns[seat.chances << len(HABITS) | seat.did] += 1

    @property
    def all_in_adjusted(self) -> float:
        return float(self.net) - self.luck

    @property
    def bb_per_100(self) -> float:
        return self._rate.per_100

    @property
    def interval(self) -> Interval | None:
        return self._rate.interval

    def habits(self) -> dict[str, Share]:
        def count(bit: int) -> int:
            return sum(hands for pattern, hands in self._patterns.items() if pattern >> bit & 1)

        return {
            habit.key: Share(count(place), count(place + len(HABITS)))
            for place, habit in enumerate(HABITS)
        }
