"""A league's ratings and intervals. A deal is one sample, since its games share their luck."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from cardtable.arena.playing.blocks import Outcome
from cardtable.arena.statistics.ranking import ranked_scores, ranking_unit
from cardtable.engine.rules import Rules
from cardtable.support.intervals import Interval, Z, around, student
from cardtable.support.seeds import derive

_GROUPS = 200  # Deals are summed in at most so many groups, which keeps memory flat.
_RESAMPLES = 400
_ELO_SCALE, _ELO_MEAN = 400 / math.log(10), 1500
_ELO_UNKNOWN = 1200  # One deal leaves a rating open by this much: odds of 1,000 to 1 either way.


class CrossTable:
    """Sums of whole numbers by group of deals, so the order of the games cannot matter."""

    def __init__(self, game: Rules, entries: int, deals: int, games_a_table: int) -> None:
        unit = ranking_unit(game)
        self._stake = unit[0] if unit else None
        self._bounds = game.score_range()
        self._deals = deals
        self._games_a_table = games_a_table
        shape = min(deals, _GROUPS), entries, entries
        self._meetings = np.zeros(shape, np.int64)
        # The row's half-points against the column, or with a stake its score when they met.
        self._gains = np.zeros(shape, object if unit else np.int64)

    def add(self, deal: int, outcome: Outcome, entries: Mapping[int, int]) -> None:
        """`entries` says who sat in each seat. With a stake, the diagonal holds all their games."""
        result, group = outcome.result, deal % len(self._gains)
        faulty = {fault.seat for fault in outcome.faults}
        scores = ranked_scores(outcome, self._bounds[0])
        merits = {
            seat: (0,) if seat in faulty else (1, seat in result.winners, scores[seat])
            for seat in entries
        }
        for seat, row in entries.items():
            for other, column in entries.items():
                points = (merits[seat] > merits[other]) + (merits[seat] >= merits[other])
                self._gains[group, row, column] += scores[seat] if self._stake else points
                self._meetings[group, row, column] += 1

    def against(self, row: int, column: int) -> float | None:
        """The row's share of the points, or its stakes won in 100 games."""
        if row == column or not (meetings := self._meetings[:, row, column].sum()):
            return None
        mean = float(self._gains[:, row, column].sum() / meetings)
        return 100 * mean / self._stake if self._stake else mean / 2

    def ratings(self, seed: int) -> list[tuple[float, Interval]]:
        gains, meetings = self._gains.astype(float), self._meetings.astype(float)
        if self._stake:
            rows = zip(gains.diagonal(0, 1, 2).T, meetings.diagonal(0, 1, 2).T, strict=True)
            figures = [self._by_score(*row, 100 / self._stake) for row in rows]
        else:
            figures = self._by_elo(gains / 2, meetings, seed)
        return [
            (round(float(rating), 2), (round(float(low), 2), round(float(high), 2)))
            for rating, low, high in figures
        ]

    def _by_score(self, scores: Any, games: Any, scale: float) -> tuple[float, ...]:
        groups, played = len(games), max(games.sum(), 1)
        mean = scores.sum() / played
        interval: Interval = self._bounds
        if groups > 1 and games.any():
            variance = ((scores - mean * games) ** 2).sum() * groups / (groups - 1)
            margin = student(groups) * math.sqrt(variance) / played
            # All tables play the same deals, so more tables do not make a rare deal any likelier.
            interval = around(mean, margin, self._games_a_table, self._bounds)
        return tuple(scale * figure for figure in (mean, *interval))

    def _by_elo(self, points: Any, meetings: Any, seed: int) -> list[tuple[float, ...]]:
        """The Bayesian bootstrap (Rubin, 1981): fit again with random weights on the deals."""
        groups, entries, _ = points.shape
        rivals = max(entries - 1, 1)
        ratings = _ELO_MEAN + _ELO_SCALE * bradley_terry(points.sum(axis=0))
        if groups < 2:
            return [(each, each - _ELO_UNKNOWN, each + _ELO_UNKNOWN) for each in ratings]
        rng = np.random.default_rng(derive(seed, "resampling"))
        a_deal = meetings.sum(axis=0) / self._deals

        def fit_again() -> Any:
            weights = rng.exponential(size=groups)
            # About half a deal won and half a deal lost stand for results that have yet to come.
            unseen = a_deal * rng.gamma(0.5 / rivals, size=a_deal.shape)
            wins = np.tensordot(weights, points, 1) + unseen
            return _ELO_MEAN + _ELO_SCALE * bradley_terry(wins, draws=0.002)

        again = np.array([fit_again() for _ in range(_RESAMPLES)])
        ends = np.percentile(again, [2.5, 97.5], axis=0, method="weibull")
        widening = student(groups) / Z * math.sqrt(groups / (groups - 1))  # For few deals.
        reach = np.abs(ends - ratings) * [ends[0] < ratings, ends[1] > ratings]
        down, up = np.minimum(widening * reach, np.maximum(reach, _ELO_UNKNOWN))
        return list(zip(ratings, ratings - down, ratings + up, strict=True))


def bradley_terry(wins: Any, draws: float = 1) -> Any:
    """Strengths with a mean of 0. Each entry is given some drawn games, so none is infinite."""
    import choix

    entries = len(wins)
    if entries < 2:
        return np.zeros(entries)
    wins = (wins + draws / 2 / (entries - 1)) * (1 - np.eye(entries))
    return choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-7)
