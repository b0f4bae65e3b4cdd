"""How a pass over many boards is cut into jobs, and how threads share them.

The jobs, and the order in which their values are added, never depend on the number of threads. A
turn has a job for each river. A flop has up to six for each turn, nearly 300 in all, and the
threads take them from one list, so that even dozens of them finish together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cardtable.poker.solver.traversal.decisions import Pass
from cardtable.poker.solver.traversal.layout import StreetArrays, Tree
from cardtable.poker.solver.traversal.passes import (
    BOTH,
    DOWN,
    UP,
    Desks,
    Link,
    add_results,
    desks_for,
    do_jobs,
)
from cardtable.support.kernels.arrays import Floats, Places, Singles
from cardtable.support.kernels.lanes import LANES, blocks_for, zero_lanes
from cardtable.support.workers import together

_RUN = 8  # Rivers in a job, in a pass from a flop.
_CARDS = 49  # The most boards that follow one.
_FEW = 4  # Turns that a lone thread has in hand. More would only take memory.


class Visited(NamedTuple):
    """One player's pass over a board, by node and place."""

    values: Singles
    reach: Singles  # The other player's.


class _Room(NamedTuple):
    """For one street."""

    desks: int
    results: int


@dataclass
class Crew:
    """Threads, and the desks at which they work."""

    trees: Sequence[Tree]
    width: int
    threads: int
    _waves: dict[tuple[int, bytes], list[Places]] = field(default_factory=dict)

    def memory(self) -> int:
        total, above = 0, self.width * LANES
        for tree, room in zip(self.trees, self._rooms, strict=True):
            rows = tree.reach_at.shape[1] + 2 * (len(tree.deals) + LANES) + 1
            total += room.desks * (rows * self.width + 52 * LANES) + room.results * above
            above = len(tree.deals) * self.width
        return 4 * (total + 2 * self.width * LANES)

    def visit(
        self,
        streets: Sequence[StreetArrays],
        boards: Sequence[int],
        weights: Floats,
        how: Pass,
        nodes: int = 1,
    ) -> Visited:
        """Pass over all that follows these boards, and give the first so many `nodes` of the last.

        `weights` are the other player's at the root, by combination.
        """
        hands = streets[0].boards.combinations[0, 1 - how.player]
        self._root.reach[0, :-1, 0, 0] = weights[hands[:-1]]
        self._root.values.fill(0)
        for level, board in enumerate(boards):
            job = np.array([[board, board + 1, 0]], np.int32)
            self._do(streets, level, job, DOWN, how)
        desk = self._desks[level].nodes[0].reshape(-1, self.width)
        reach = desk[self.trees[level].reach_at[1 - how.player, :nodes]]
        self._pass_after(streets, level, job, how)
        self._do(streets, level, job, UP, how)
        return Visited(desk[:nodes].copy(), reach)

    def _pass_after(
        self, streets: Sequence[StreetArrays], level: int, parents: Places, how: Pass
    ) -> None:
        """Over the boards that follow those of the `parents`, which have been descended."""
        if (level := level + 1) == len(streets):
            return
        if (key := (level, parents.tobytes())) not in self._waves:
            self._waves[key] = self._jobs_after(streets[level], level, parents)
        for jobs in self._waves[key]:
            if level + 1 == len(streets):
                self._do(streets, level, jobs, BOTH, how)
            else:
                self._do(streets, level, jobs, DOWN, how)
                self._pass_after(streets, level, jobs, how)
                self._do(streets, level, jobs, UP, how)
            if self.threads > 1:
                add_results(jobs, self._results[level], self._desks[level - 1].below.values)

    def _jobs_after(self, street: StreetArrays, level: int, parents: Places) -> list[Places]:
        """In waves, of as many as there are desks for."""
        firsts, run = street.boards.first_board, _RUN if level == 2 else 1
        spans = zip(firsts[parents[:, 0]].tolist(), firsts[parents[:, 1]].tolist(), strict=True)
        jobs = [
            (board, min(board + run, end), desk)
            for desk, (first, end) in enumerate(spans)
            for board in range(first, end, run)
        ]
        wave = len(jobs) if level + 1 == len(self.trees) else self._rooms[level].desks
        return [np.array(jobs[at : at + wave], np.int32) for at in range(0, len(jobs), wave)]

    def _do(
        self, streets: Sequence[StreetArrays], level: int, jobs: Places, halves: int, how: Pass
    ) -> None:
        taken, threads = np.zeros(1, np.int64), min(self.threads, len(jobs))
        above = self._desks[level - 1].below if level else self._root
        results, desks, numbers = self._results[level], self._desks[level], iter(range(threads))

        def work() -> None:
            do_jobs(streets[level], jobs, taken, halves, next(numbers), above, results, desks, how)

        together(threads, work)

    @cached_property
    def _rooms(self) -> list[_Room]:
        rivers = _CARDS * (_CARDS // _RUN) if len(self.trees) == 3 else _CARDS
        turn, river = _Room(_CARDS, _CARDS), _Room(min(self.threads, rivers), rivers)
        if self.threads == 1:
            turn, river = _Room(_FEW, 1), _Room(1, 1)
        return [_Room(1, 1), *[turn, river][3 - len(self.trees) :]]

    @cached_property
    def _desks(self) -> list[Desks]:
        rooms = zip(self.trees, self._rooms, strict=True)
        return [desks_for(tree, self.width, room.desks) for tree, room in rooms]

    @cached_property
    def _results(self) -> list[Singles]:
        later = zip(self.trees, self._rooms[1:], strict=False)
        return [
            zero_lanes(1, self.width, 1),
            *(zero_lanes(room.results, self.width, blocks_for(len(t.deals))) for t, room in later),
        ]

    @cached_property
    def _root(self) -> Link:
        """What stands above the first board."""
        return Link(*zero_lanes(2, 1, self.width, 1))
