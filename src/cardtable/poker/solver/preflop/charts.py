"""What solving leaves: a chart for each decision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardtable.poker.solver.preflop.betting import PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.classes import CLASSES
from cardtable.poker.solver.preflop.table import BLIND
from cardtable.poker.solver.preflop.tree import plays_at, tree_from
from cardtable.support.kernels.arrays import Floats, Singles
from cardtable.support.progress import Progress, no_progress

Plays = tuple[PreflopPlay, ...]

_LEFT_OVER = 0.02  # A smaller chance comes from trying every action, and is no part of the play.


class PreflopEffort(NamedTuple):
    """The iterations are done again, a few times at most, while a seat could `gain` more."""

    nodes: int
    iterations: int
    gain: float = np.inf


WHOLE_TABLE = PreflopEffort(36_000, 200, 0.005)
_MOST_TIMES = 4


class PreflopChart(NamedTuple):
    """By play and class. `evs` are in big blinds, beside folding."""

    plays: Plays
    mix: Floats
    evs: Floats


@dataclass(frozen=True, eq=False)
class Charts:
    """`gains` are what each seat could win by changing, in big blinds."""

    gains: Sequence[float]
    rows: Mapping[Plays, tuple[Plays, int]]  # By line: the plays there, and the row of the first.
    mixes: Singles
    evs: Singles

    def at(self, line: Plays) -> PreflopChart | None:
        if line not in self.rows:
            return None
        plays, first = self.rows[line]
        mix, evs = (
            rows[first : first + len(plays)].astype(float) for rows in (self.mixes, self.evs)
        )
        mix[mix < _LEFT_OVER] = 0
        return PreflopChart(plays, mix / mix.sum(axis=0), evs)


def solve_charts(
    root: PreflopState,
    ranges: Floats,
    effort: PreflopEffort,
    plays: Plays = (),
    progress: Progress = no_progress,
) -> Charts:
    """From any point, with the `ranges` there by seat. `plays` replace the usual ones at it."""
    from cardtable.poker.solver.preflop.self_play import PreflopSolver  # It loads Numba.

    nodes = tree_from(root, plays or plays_at(root), effort.nodes)
    solver = PreflopSolver(nodes, ranges)
    for _ in range(_MOST_TIMES):
        for done in range(effort.iterations):
            solver.learn()
            progress((done + 1) / effort.iterations)
        gains, *found = solver.outcome()
        if gains.max() <= effort.gain:
            break
        solver.calm_down()
    mixes, evs = (each.reshape(len(nodes), -1)[:, :CLASSES] for each in found)
    rows = {}
    for state, line, own, first, is_whole in nodes:
        if own and is_whole:
            evs[first : first + len(own)] += np.float32(state.bets[state.player] / BLIND)
            evs[first] *= own[0].kind != "fold"  # And not a rounding error.
            rows[line] = tuple(own), first
    return Charts(gains.tolist(), rows, mixes, evs)


def with_raise(state: PreflopState, play: PreflopPlay, in_place_of: float = np.inf) -> Plays:
    """The usual plays and this one, which replaces the raises that are within such a factor."""
    usual = plays_at(state)
    if play.kind == "raise" and play not in usual:
        low, high = play.total / in_place_of, play.total * in_place_of
        usual = [each for each in usual if each.kind != "raise" or not low <= each.total <= high]
    return tuple(sorted(dict.fromkeys([*usual, play]), key=lambda each: each.total))
