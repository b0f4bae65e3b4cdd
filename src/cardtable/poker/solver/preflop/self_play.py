"""Self-play before the flop, until no seat can gain much by changing."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from cardtable.poker.solver.preflop.after_flop import AfterFlop, after_flop
from cardtable.poker.solver.preflop.classes import SIZES, chances_of, unblocked
from cardtable.poker.solver.preflop.ends import Showdown
from cardtable.poker.solver.preflop.layout import (
    BLOCKS,
    ClassTables,
    PreflopArrays,
    by_class,
    in_lanes,
)
from cardtable.poker.solver.preflop.passes import (
    EXPLOIT,
    FOLLOW,
    LEARN,
    Learnt,
    Way,
    pass_over,
)
from cardtable.poker.solver.preflop.tree import PreflopNode
from cardtable.support.kernels.arrays import Floats, Singles
from cardtable.support.kernels.lanes import zero_lanes


class PreflopSolver:
    """`ranges` are by seat and class, for those who have folded too."""

    def __init__(
        self, nodes: Sequence[PreflopNode], ranges: Floats, model: AfterFlop | None = None
    ) -> None:
        self.nodes, self.iterations, players = nodes, 0, len(ranges)
        self._ranges = np.maximum(ranges / ranges.max(axis=1, keepdims=True), 1e-9)
        self._tree = PreflopArrays.of(nodes, model or after_flop())
        self._tables = ClassTables.of(model) if model else _fitted_tables()
        self._learnt = Learnt(*zero_lanes(4, len(nodes), BLOCKS))
        self._learnt.mixes[:] = self._shares_of(np.ones_like(self._learnt.mixes))
        self._showdown = Showdown.for_players(players)
        self._way = way = Way.for_tree(players, max(len(node.line) for node in nodes) + 1)
        room = np.maximum(unblocked(self._ranges) / (self._ranges @ SIZES)[:, None], 0.01)
        way.slots[0], way.weights[0] = range(players), 1
        way.reach[:players], way.room[:players] = in_lanes(self._ranges), in_lanes(room - 1) + 1
        way.crowd[0] = way.room[:players].prod(axis=0)

    def learn(self) -> None:
        self._pass(
            self._learnt._replace(keep=(self.iterations / (self.iterations + 1)) ** 4), LEARN
        )
        self.iterations += 1

    def calm_down(self) -> None:
        """With deep stacks, large steps can make the seats chase each other in a circle."""
        self._learnt = self._learnt._replace(step=self._learnt.step / 3)

    def outcome(self) -> tuple[Floats, Singles, Singles]:
        """By seat, what it could gain by changing. Then by the node that an action leads to, each
        class's chance of that action, and its value in big blinds from the start of the hand."""
        average = self._learnt._replace(mixes=self._shares_of(self._learnt.sums + 1e-30))
        best, usual = (self._pass(average, mode) for mode in (EXPLOIT, FOLLOW))
        gains = np.zeros(len(self._ranges))
        for seat in self.nodes[0].state.seats:
            gains[seat] = chances_of(self._ranges, seat) @ by_class(best[seat] - usual[seat])
        return np.maximum(gains, 0), average.mixes, average.values

    def _pass(self, learnt: Learnt, mode: int) -> Singles:
        pass_over(self._tree, self._tables, learnt, self._way, self._showdown, mode)
        return np.array(self._way.values[0])

    def _shares_of(self, by_node: Singles) -> Singles:
        """Among each decision's children, which are all the nodes but the root."""
        decisions = self._tree.nodes[self._tree.nodes["player"] >= 0]
        firsts = np.append(0, np.sort(decisions["first"]))
        totals = np.add.reduceat(by_node, firsts)
        return np.asarray(by_node / totals.repeat(np.diff(firsts, append=len(by_node)), axis=0))


@cache
def _fitted_tables() -> ClassTables:
    return ClassTables.of(after_flop())
