"""Ratings, with intervals from resampling the deals."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from cardtable.arena.playing.blocks import Outcome
from cardtable.support.intervals import Interval
from cardtable.support.seeds import derive

_GROUPS = 200  # Deals are resampled in at most so many groups, which keeps memory flat.
_RESAMPLES = 400
_ELO_SCALE, _ELO_MEAN = 400 / math.log(10), 1500


class CrossTable:
    """Sums of whole numbers by group of deals, so the order of the games cannot matter."""

    def __init__(self, entries: int, deals: int, stake: int | None) -> None:
        self._stake = stake
        shape = min(deals, _GROUPS), entries, entries
        self._meetings = np.zeros(shape, np.int64)
        # The row's half-points against the column, or with a stake its score when they met.
        self._gains = np.zeros(shape, object if stake else np.int64)

    def add(self, deal: int, outcome: Outcome, entries: Mapping[int, int]) -> None:
        """`entries` says who sat in each seat. With a stake, the diagonal holds all their games."""
        result, group = outcome.result, deal % len(self._gains)
        faulty = {fault.seat for fault in outcome.faults}
        merits = {
            seat: (0,) if seat in faulty else (1, seat in result.winners, result.scores[seat])
            for seat in entries
        }
        for seat, row in entries.items():
            for other, column in entries.items():
                points = (merits[seat] > merits[other]) + (merits[seat] >= merits[other])
                self._gains[group, row, column] += result.scores[seat] if self._stake else points
                self._meetings[group, row, column] += 1

    def against(self, row: int, column: int) -> float | None:
        """The row's share of the points, or its stakes won in 100 games."""
        if row == column or not (meetings := self._meetings[:, row, column].sum()):
            return None
        mean = float(self._gains[:, row, column].sum() / meetings)
        return 100 * mean / self._stake if self._stake else mean / 2

    def ratings(self, seed: int) -> list[tuple[float, Interval]]:
        groups = len(self._gains)
        gains, meetings = self._gains.astype(float), self._meetings.astype(float)

        def fit(times: Any) -> Any:
            return self._fit(np.tensordot(times, gains, 1), np.tensordot(times, meetings, 1))

        ratings = fit(np.ones(groups))
        draws = np.random.default_rng(derive(seed, "resampling"))
        again = [
            fit(times) for times in draws.multinomial(groups, [1 / groups] * groups, _RESAMPLES)
        ]
        lows, highs = np.percentile(again, [2.5, 97.5], axis=0)
        return [
            (
                round(float(rating), 2),
                (round(float(min(low, rating)), 2), round(float(max(high, rating)), 2)),
            )
            for rating, low, high in zip(ratings, lows, highs, strict=True)
        ]

    def _fit(self, gains: Any, meetings: Any) -> Any:
        if self._stake:
            return 100 * gains.diagonal() / np.maximum(meetings.diagonal(), 1) / self._stake
        return _ELO_MEAN + _ELO_SCALE * bradley_terry(gains / 2)


def bradley_terry(wins: Any) -> Any:
    """Strengths with a mean of 0. Each entry gets one more game, drawn, so none is infinite."""
    import choix

    entries = len(wins)
    if entries < 2:
        return np.zeros(entries)
    wins = (wins + 0.5 / (entries - 1)) * (1 - np.eye(entries))
    return choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-7)
