"""Decisions before the flop beside the nearest shipped chart. Nothing is solved, so it is quick."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from cardtable.poker.ranges.starting_hands import CHART
from cardtable.poker.solver.preflop.betting import FOLD, NOBODY, PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.charts import Plays
from cardtable.poker.solver.preflop.nearest import ALIKE, LikeChart, chart_like, play_like
from cardtable.poker.solver.preflop.shipped import RAKE, SEATS, STACKS, shipped_tables
from cardtable.poker.solver.preflop.table import BLIND, PreflopTable
from cardtable.support.kernels.arrays import Flags, Floats

_PLACES = {name: place for place, name in enumerate(CHART)}
_SHORTEST, _DEEPEST = 3, 500
_OFTEN = 0.3


class RealTable(NamedTuple):
    """`depth` is the stack at stake, and `ante` is all the antes. Both are in big blinds."""

    players: int
    depth: float
    ante: float
    is_raked: bool

    def rounded(self) -> "RealTable":
        """So that many hands share their work."""
        step = 1 if self.depth < 40 else 10
        depth = min(step * round(self.depth / step), _DEEPEST)
        return RealTable(self.players, depth, round(self.ante, 1), self.is_raked)

    @property
    def nearest(self) -> tuple[int, int, str]:
        """The seats, the stack and the kind of the shipped table that is most like it."""
        seats = next((each for each in SEATS if each >= self.players), SEATS[-1])
        stack = min(STACKS, key=lambda each: max(each, self.depth) / min(each, self.depth))
        has_ante = self.ante >= (0.2 if seats == 2 else 0.4)
        return seats, stack, "ante" if has_ante else "rake" if self.is_raked else "plain"


class ChartVerdict(NamedTuple):
    """By action of the chart, for the hand that was held. Values are in big blinds.

    Its raises are as many times the real bet as they are the chart's.
    """

    plays: Plays
    frequencies: list[float]
    values: list[float]
    losses: list[float]
    chosen: int

    @property
    def loss(self) -> float:
        return self.losses[self.chosen]

    @property
    def better(self) -> str:
        """The plainest kind of action that the chart takes often, such as a fold before a bluff."""
        enough = min(_OFTEN, max(self.frequencies))
        kind = self.plays[[each >= enough for each in self.frequencies].index(True)].kind
        return "raise" if kind == "all-in" else kind


class _Point(NamedTuple):
    real: PreflopState
    shipped: PreflopState
    line: Plays
    like: LikeChart


@lru_cache(maxsize=2**16)
def verdict_of(table: RealTable, line: str, holding: str, step: str) -> ChartVerdict | None:
    """On the `step` that follows the `line`, both as in "raise 2.5". None if no chart fits."""
    if not (point := _point(table, line)):
        return None
    (plays, mix, evs), hand = point.like.chart, _PLACES[holding]
    is_unsized = "all-in" in line and len(point.real.seats) > 2  # It may be anybody's stack.
    if is_unsized or not (same := play_like(_play(point.real, step), plays, ALIKE)):
        return None
    is_played, values = mix[:, hand] > 0, evs[:, hand]
    # Where the chart's price is not the real one, only what is lost at both is counted.
    prices = [values] if point.like.is_close else [values, _repriced(values, point)]
    losses = np.min([_losses(each, is_played) for each in prices], axis=0)
    best = min(each[is_played].max() for each in prices)
    figures = mix[:, hand], np.where([play == FOLD for play in plays], 0, best - losses), losses
    frequencies, worths, lost = (each.round(3).tolist() for each in figures)
    resized = tuple([_resized(play, point) for play in plays])
    return ChartVerdict(resized, frequencies, worths, lost, plays.index(same))


def _resized(play: PreflopPlay, point: _Point) -> PreflopPlay:
    if play.kind != "raise":
        return play
    total = round(play.total * point.real.bet / point.shipped.bet)
    return PreflopPlay("raise", min(total, point.real.all_in))


def _losses(values: Floats, is_played: Flags) -> Floats:
    return np.where(is_played, 0, np.maximum(values[is_played].max() - values, 0))


def _repriced(values: Floats, point: _Point) -> Floats:
    """A call takes the same share of the real pot, and a raise's worth grows with the pot."""
    real, shipped, repriced = point.real, point.shipped, values * point.real.pot / point.shipped.pot
    stay = point.like.chart.plays.index(shipped.stay)
    share = (values[stay] * BLIND + shipped.to_call) / (shipped.pot + shipped.to_call)
    repriced[stay] = (share * (real.pot + real.to_call) - real.to_call) / BLIND
    return repriced


@lru_cache(maxsize=2**14)
def _point(table: RealTable, line: str) -> _Point | None:
    if not line:
        return _start(table)
    earlier, _, step = line.rpartition(", ")
    if not (before := _point(table, earlier)):
        return None
    play = _play(before.real, step)
    if not (same := play_like(play, before.like.chart.plays, ALIKE)):
        return None
    return _charted(before.real.after(play), before.shipped.after(same), (*before.line, play))


def _start(table: RealTable) -> _Point | None:
    if table.depth < _SHORTEST + table.ante or table.players > SEATS[-1]:
        return None
    ante = round(table.ante * BLIND / table.players)
    real = PreflopTable.usual([round(table.depth * BLIND) + ante] * table.players, ante)
    shipped = PreflopState.at_start(shipped_tables()[" ".join(map(str, table.nearest))])
    for _ in range(shipped.table.players - table.players):
        shipped = shipped.after(FOLD)
    return _charted(PreflopState.at_start(replace(real, rake=RAKE * table.is_raked)), shipped, ())


def _charted(real: PreflopState, shipped: PreflopState, line: Plays) -> _Point | None:
    like = None if NOBODY in (real.player, shipped.player) else chart_like(real, line)
    fits = like and shipped.stay in like.chart.plays
    return _Point(real, shipped, line, like) if like and fits else None


def _play(state: PreflopState, step: str) -> PreflopPlay:
    kind, _, size = step.partition(" ")
    if kind in ("raise", "all-in") and state.totals:
        return state.raise_to(round(float(size) * BLIND) if size else state.all_in)
    return FOLD if kind == "fold" else state.stay
