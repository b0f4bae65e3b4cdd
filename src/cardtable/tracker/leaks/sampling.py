"""Which hands to review, so that a few of them stand fairly for all.

This is priority sampling (Duffield, Lund and Thorup, 2007). Each hand has a fixed lot, and its turn
comes by its size over that lot. The sample is the hands before the first that has no review. So a
hand that was reviewed out of turn, because it was big or looked wrong, sways nothing.
"""

from collections.abc import Iterable

import numpy as np

from cardtable.tracker.columns import Array

BIGGEST_FIRST = 5

_GOLDEN = (5**0.5 - 1) / 2  # Its multiples spread evenly, in any run of keys.
_LEAST_SIZE = 3  # Big blinds. A hand that was folded early may have cost more than it lost.


class ReviewOrder:
    """`keys` are the hands', and `results` are what was won or lost in each, in big blinds."""

    def __init__(self, keys: Array, results: Array) -> None:
        self._keys, self._sizes = keys, abs(results) + _LEAST_SIZE
        self._priorities = self._sizes / (1 - keys * _GOLDEN % 1)
        self._turns = np.argsort(-self._priorities, kind="stable")

    def waiting(self, is_reviewed: Array) -> list[int]:
        """The rows to review, in order. The very biggest come first, in turn or not."""
        biggest = np.argsort(-self._sizes, kind="stable")[:BIGGEST_FIRST]
        rows = np.concatenate([biggest, self._turns])
        return [*dict.fromkeys(rows[~is_reviewed[rows]].tolist())]

    def sample(self, is_reviewed: Array, newest: Iterable[int]) -> tuple[int, dict[int, float]]:
        """The last key that it stands for, and by row how many hands each of its own counts as.

        Hands that were imported later would cut it short. So it is of the library as it was when
        one of the `newest` keys was its last, if that gives more.
        """
        last, weights = 0, dict[int, float]()
        for each in sorted(newest):
            turns = self._turns[self._keys[self._turns] <= each]
            gaps = np.flatnonzero(~is_reviewed[turns])
            rows = turns[: gaps[0]] if len(gaps) else turns
            threshold = self._priorities[turns[gaps[0]]] if len(gaps) else 0
            if len(rows) >= len(weights):
                counts = np.maximum(threshold / self._sizes[rows], 1)
                last, weights = each, dict(zip(rows.tolist(), counts.tolist(), strict=True))
        return last, weights
