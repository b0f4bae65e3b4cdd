"""The shipped chart that is most like a decision at a real table."""

import math
import statistics
from typing import NamedTuple

from cardtable.poker.solver.preflop.betting import FOLD, PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.charts import Plays, PreflopChart
from cardtable.poker.solver.preflop.shipped import SEATS, STACKS, shipped, shipped_tables
from cardtable.poker.solver.preflop.table import BLIND, PreflopTable

ALIKE = 1.6  # Raises within this factor are made with much the same hands.
_SAME_POT, _SAME_ODDS = 1.12, 0.01
_DEEP = 8  # Pots behind. With more, the size of the stacks changes little.
_SAME_STACK, _SAME_DEEP_STACK = 1.12, 1.45


class LikeChart(NamedTuple):
    """One that `is_close` has nearly the real values. Any other only shows who takes an action."""

    chart: PreflopChart
    is_close: bool


def chart_like(state: PreflopState, line: Plays) -> LikeChart | None:
    """`state` comes after the `line`, at a table whose first seat acts first."""
    table, stack = state.table, _stack_at_stake(state)
    if not _is_usual(table):
        return None
    players = next(seats for seats in SEATS if seats >= table.players)
    depth = min(STACKS, key=lambda depth: _apart(depth * BLIND, stack))
    kind = "ante" if table.dead >= 0.4 * BLIND / (1 + (players == 2)) else "plain"
    name = f"{players} {depth} {'rake' if table.rake and kind == 'plain' else kind}"
    charts, like = shipped(name), PreflopState.at_start(shipped_tables()[name])
    walked: Plays = ()
    for play in (*[FOLD] * (players - table.players), *line):
        if not (chart := charts.at(walked)) or not (same := play_like(play, chart.plays, ALIKE)):
            return None
        walked, like = (*walked, same), like.after(same)
    if not (chart := charts.at(walked)) or like.player != state.player + players - table.players:
        return None
    deep = stack > _DEEP * state.pot
    is_close = (
        _apart(like.pot, state.pot) <= _SAME_POT
        and abs(_odds(like) - _odds(state)) <= _SAME_ODDS * (1 if state.raises else 5)
        and _apart(like.all_in, stack) <= (_SAME_DEEP_STACK if deep else _SAME_STACK)
        and bool(like.totals) == bool(state.totals)
        and like.stay == state.stay
    )
    return LikeChart(chart, is_close) if _apart(like.all_in, stack) <= ALIKE**2 else None


def play_like(play: PreflopPlay, plays: Plays, within: float) -> PreflopPlay | None:
    if not play.total:
        return play if play in plays else None
    raises = [each for each in plays if each.total and _apart(each.total, play.total) <= within]
    return min(raises, key=lambda each: _apart(each.total, play.total), default=None)


def _is_usual(table: PreflopTable) -> bool:
    *others, small, big = table.blinds
    return (
        table.betting == "no-limit"
        and table.players <= SEATS[-1]
        and table.button == max(table.players - 3, 0)
        and (table.first, big, any(others)) == (0, BLIND, False)
        and 0.3 * BLIND <= small <= 0.6 * BLIND
    )


def _stack_at_stake(state: PreflopState) -> float:
    stacks = state.table.stacks
    rivals = [stacks[seat] for seat in state.seats if seat != state.player]
    is_raised = state.raiser not in (-1, state.player)
    return min(
        stacks[state.player], stacks[state.raiser] if is_raised else statistics.median(rivals)
    )


def _odds(state: PreflopState) -> float:
    return state.to_call / (state.pot + state.to_call)


def _apart(one: float, other: float) -> float:
    """As a factor of 1 or more."""
    return max(one, other) / min(one, other) if one and other else math.inf
