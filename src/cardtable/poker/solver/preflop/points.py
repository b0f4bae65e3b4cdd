"""A table that has been solved, to be walked action by action. Any legal line has an answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from cardtable.poker.ranges.starting_hands import CHART, Combination, classes
from cardtable.poker.ranges.text import shortest_text
from cardtable.poker.solver.narrowing import RARE
from cardtable.poker.solver.preflop.betting import NOBODY, PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.charts import (
    WHOLE_TABLE,
    Charts,
    Plays,
    PreflopChart,
    PreflopEffort,
    solve_charts,
    with_raise,
)
from cardtable.poker.solver.preflop.classes import CLASSES, chances_of
from cardtable.poker.solver.preflop.reading import plays_in
from cardtable.poker.solver.preflop.shipped import shipped, shipped_tables
from cardtable.poker.solver.preflop.table import BLIND, PreflopTable
from cardtable.poker.solver.preflop.taking import taken_with
from cardtable.support.kernels.arrays import Floats
from cardtable.support.progress import Progress, no_progress

_AGAIN = PreflopEffort(3000, 120)


@dataclass(frozen=True)
class PreflopAction:
    action: str
    frequency: float


@dataclass(frozen=True)
class PreflopHand:
    """`weight` is how often the class plays the line. Values are in big blinds, beside folding."""

    hand: str
    weight: float
    frequencies: list[float]
    action_evs: list[float]


@dataclass(frozen=True)
class PreflopSeat:
    """`gain` is what the seat could win by changing, in big blinds a hand of the whole game."""

    position: str
    gain: float
    range: str
    has_folded: bool


class _Place(NamedTuple):
    charts: Charts
    line: Plays = ()  # From the root of those.

    @property
    def chart(self) -> PreflopChart | None:
        return self.charts.at(self.line)


@dataclass(frozen=True, eq=False, repr=False)
class PreflopSolution:
    """One point of the betting. `after` gives those that follow."""

    state: PreflopState
    weights: Floats  # By seat and class.
    _whole: Charts
    _arrival: _Place | None
    plays: Plays = ()
    frequency: float = 1.0  # How often the line is played.
    range_assumed: bool = False  # Has the line an action so rare that hands were chosen for it?

    @classmethod
    def of(cls, table: PreflopTable, progress: Progress = no_progress) -> Self:
        root, weights = PreflopState.at_start(table), np.ones((table.players, CLASSES))
        name = next((name for name, each in shipped_tables().items() if each == table), None)
        charts = shipped(name) if name else solve_charts(root, weights, WHOLE_TABLE, (), progress)
        return cls(root, weights, charts, _Place(charts))

    def __repr__(self) -> str:
        return f"<PreflopSolution: {', '.join(self.line) or 'the start'}>"

    @property
    def line(self) -> tuple[str, ...]:
        return tuple(map(str, self.plays))

    @property
    def position(self) -> str | None:
        """Who is to act, if anyone is."""
        player = self.state.player
        return None if player == NOBODY else self.state.table.positions[player]

    @property
    def pot(self) -> float:
        return self.state.pot / BLIND

    @property
    def solved_again(self) -> bool:
        """Were the figures here found afresh, from the ranges here or at a point before?"""
        place = self._place if self.position else self._arrival
        return not place or place.charts is not self._whole

    @cached_property
    def players(self) -> list[PreflopSeat]:
        seats = zip(self.state.table.positions, self._whole.gains, self.weights, strict=True)
        return [
            PreflopSeat(position, gain, range_text(weights), seat not in self.state.seats)
            for seat, (position, gain, weights) in enumerate(seats)
        ]

    @cached_property
    def actions(self) -> list[PreflopAction]:
        if not self.position:
            return []
        shares = self.chart.mix @ chances_of(self.weights, self.state.player)
        return [*map(PreflopAction, map(str, self.chart.plays), shares.tolist())]

    @cached_property
    def hands(self) -> list[PreflopHand]:
        """Of the player to act, even those that never come here."""
        if not self.position:
            return []
        figures = self.weights[self.state.player], self.chart.mix.T, self.chart.evs.T
        return [*map(PreflopHand, CHART, *(each.round(4).tolist() for each in figures))]

    @property
    def chart(self) -> PreflopChart:
        assert self._place.chart
        return self._place.chart

    def after(self, *steps: str) -> Self:
        """The point after these actions, such as "fold", "raise 2.5" or "BB call"."""
        point = self
        for play in list(plays_in(self.state, steps)):
            point = point.then(play)
        return point

    def then(self, play: PreflopPlay) -> Self:
        state, place = self.state, self._arrival
        if not (place and place.chart and play in place.chart.plays):
            plays = with_raise(state, play)
            is_usual = plays == with_raise(state, state.stay)
            place = self._place if is_usual else self._again(plays)
        assert place.chart
        chances, weights = chances_of(self.weights, state.player), self.weights.copy()
        mix = place.chart.mix[place.chart.plays.index(play)]
        is_rare = (share := float(mix @ chances)) < RARE
        weights[state.player] *= taken_with(place.chart, state, play, chances) if is_rare else mix
        return replace(
            self,
            state=state.after(play),
            weights=weights,
            _arrival=None if is_rare else _Place(place.charts, (*place.line, play)),
            plays=(*self.plays, play),
            frequency=self.frequency * share,
            range_assumed=self.range_assumed or is_rare,
        )

    @cached_property
    def _place(self) -> _Place:
        return self._arrival if self._arrival and self._arrival.chart else self._again(())

    def _again(self, plays: Plays) -> _Place:
        return _Place(solve_charts(self.state, self.weights, _AGAIN, plays))


def by_combination(weights: Sequence[float] | Floats) -> dict[Combination, float]:
    """From classes. Weights are in hundredths of the likeliest one's."""
    rounded = (np.array(weights) / max(weights)).round(2).tolist()
    by_class = zip(CHART, rounded, strict=True)
    return {hand: weight for name, weight in by_class if weight for hand in classes()[name]}


def range_text(weights: Floats) -> str:
    return shortest_text(by_combination(weights))
