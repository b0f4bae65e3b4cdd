"""Sessions: hands with no break of more than half an hour between them."""

from functools import cached_property
from typing import NamedTuple

from cardtable.tracker.blocks import extremes, grouped
from cardtable.tracker.columns import Array

BREAK = 1800  # Seconds.


class Session(NamedTuple):
    start: int
    end: int


class Sessions:
    """Hands come in any order. Those of one half hour of the clock have no break between them,
    so only the first and the last of each are kept. A hand with no time is in half hour 0.
    """

    def __init__(self) -> None:
        self._spans: dict[int, tuple[int, int]] = {}

    def add(self, times: Array) -> tuple[list[int], Array]:
        """Returns the half hours, and each hand's place among them."""
        distinct, places = grouped(times // BREAK)
        half_hours = distinct.tolist()
        spans = extremes(times, places, len(half_hours))
        for half_hour, first, last in zip(half_hours, *spans, strict=True):
            earlier, later = self._spans.get(half_hour, (first, last))
            self._spans[half_hour] = min(first, earlier), max(last, later)
        return half_hours, places

    @cached_property
    def of_half_hour(self) -> dict[int, Session]:
        """For when all the hands have come."""
        runs: list[list[int]] = []
        for half_hour in sorted(self._spans.keys() - {0}):
            if not runs or self._spans[half_hour][0] - self._spans[runs[-1][-1]][1] > BREAK:
                runs.append([])
            runs[-1].append(half_hour)
        return {
            half_hour: Session(self._spans[run[0]][0], self._spans[run[-1]][1])
            for run in runs
            for half_hour in run
        }
