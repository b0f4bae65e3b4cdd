"""Decisions' losses added up by situation and action, and ranked."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cardtable.support.intervals import student
from cardtable.tracker.figures import Leak
from cardtable.tracker.leaks.situations import Situation

LEAST_LOSS = 0.02  # Big blinds. Less is within the rounding of a chart.
FEWEST_DECISIONS, FEWEST_MISTAKES = 30, 5
_LEAST_RATE = 0.005  # Big blinds per 100 hands. Less is written as none.


class Mistake(NamedTuple):
    """In the hand with this `key`, at the action with this `number`. `leak` is a leak's key."""

    key: int
    seat: int
    number: int
    loss: float
    leak: str
    better: str


class LeakSums:
    """Of one source. A decision's `weight` is the number of hands that its hand stands for."""

    def __init__(self, source: str, hands: int) -> None:
        self._source, self._hands = source, hands
        self._decisions = Counter[Situation]()
        self._losses = defaultdict[tuple[Situation, str], list[tuple[float, str]]](list)

    @property
    def decisions(self) -> int:
        return self._decisions.total()

    def add(self, where: Situation, action: str, better: str, loss: float, weight: float) -> None:
        self._decisions[where] += 1
        if loss >= LEAST_LOSS:
            self._losses[where, action].append((weight * loss, better))

    def leaks(self) -> Iterator[Leak]:
        """Those with enough of a sample."""
        scale = 100 / max(self._hands, 1)
        for (where, action), losses in self._losses.items():
            if self._decisions[where] < FEWEST_DECISIONS or len(losses) < FEWEST_MISTAKES:
                continue
            by_better = defaultdict[str, float](float)
            for loss, better in losses:
                by_better[better] += loss
            total = sum(by_better.values())
            variance = sum(loss**2 for loss, _ in losses) - total**2 / self._hands
            margin = student(len(losses)) * math.sqrt(max(variance, 0))
            if scale * (total - margin) < _LEAST_RATE:  # It is tiny, or one hand makes most of it.
                continue
            yield Leak(
                key=where.key(action),
                title=where.title(action),
                street=where.street,
                better=max(by_better, key=by_better.__getitem__),
                bb_per_100=scale * total,
                interval=(scale * (total - margin), scale * (total + margin)),
                mistakes=len(losses),
                decisions=self._decisions[where],
                source=self._source,
            )
