"""A league's results, pair by pair. A deal is one sample, since its games share their luck."""

from collections.abc import Mapping, Sequence

import numpy as np

from cardtable.arena.playing.blocks import Outcome
from cardtable.arena.statistics.elo import elo_ratings
from cardtable.arena.statistics.ranking import points_between, ranked_scores, ranking_unit
from cardtable.arena.statistics.winnings import winning_rates
from cardtable.engine.rules import Rules
from cardtable.support.intervals import Interval

_GROUPS = 200  # Deals are summed in at most so many groups, which keeps memory flat.


class CrossTable:
    """Sums of whole numbers by group of deals, so the order of the games cannot matter."""

    def __init__(self, game: Rules, entries: int, deals: int, games_a_table: int) -> None:
        unit = ranking_unit(game)
        self._stake = unit[0] if unit else None
        self._bounds = game.score_range()
        self._seats = game.players
        self._deals = deals
        self._games_a_table = games_a_table
        shape = min(deals, _GROUPS), entries, entries
        self._meetings = np.zeros(shape, np.int64)
        # The row's half-points against the column, or with a stake its score when they met.
        self._gains = np.zeros(shape, object if unit else np.int64)

    def add(self, deal: int, outcome: Outcome, entries: Mapping[int, int]) -> None:
        """`entries` says who sat in each seat. With a stake, the diagonal holds all their games."""
        group, scores = deal % len(self._gains), ranked_scores(outcome, self._bounds[0])
        for seat, row in entries.items():
            for other, column in entries.items():
                gain = scores[seat] if self._stake else points_between(outcome, seat, other)
                self._gains[group, row, column] += gain
                self._meetings[group, row, column] += 1

    def against(self, row: int, column: int) -> float | None:
        """The row's share of the points, or its stakes won in 100 games."""
        if row == column or not (meetings := self._meetings[:, row, column].sum()):
            return None
        mean = float(self._gains[:, row, column].sum() / meetings)
        return 100 * mean / self._stake if self._stake else mean / 2

    def ratings(self, seed: int, baselines: Sequence[int] = ()) -> list[tuple[float, Interval]]:
        """The `baselines` set the zero of the scale."""
        gains, meetings = self._gains.astype(float), self._meetings.astype(float)
        if self._stake:
            table = self._seats, self._games_a_table, self._bounds
            figures = 100 / self._stake * winning_rates(gains, meetings, baselines, *table)
        else:
            figures = elo_ratings(gains / 2, meetings.sum(axis=0) / self._deals, baselines, seed)
        return [(rating, (low, high)) for rating, low, high in (figures.round(2) + 0).tolist()]
