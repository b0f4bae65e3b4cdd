"""How a pass over many boards is cut into jobs, and how threads share them.

The jobs, and the order in which their values are added, never depend on the number of threads. A
turn has a job for each river. A flop has up to six for each turn, nearly 300 in all, and the
threads take them from one list, so that even dozens of them finish together.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from cardtable.poker.odds.combos import COUNT
from cardtable.poker.solver.traversal.decisions import Pass
from cardtable.poker.solver.traversal.layout import StreetArrays, Tree
from cardtable.poker.solver.traversal.passes import (
    BOTH,
    DOWN,
    UP,
    Desks,
    add_results,
    desks_for,
    do_jobs,
)
from cardtable.support.kernels.arrays import Floats, Places, Singles
from cardtable.support.kernels.lanes import LANES, blocks_for, zero_lanes
from cardtable.support.workers import together

_RUN = 8  # Rivers in a job, in a pass from a flop.
_CARDS = 49  # The most boards that follow one.
_FEW = 4  # Boards that a lone thread has in hand. More would only take memory.


class _Room(NamedTuple):
    """For one street."""

    desks: int
    jobs: int


@dataclass
class Crew:
    """Threads, and the desks at which they work."""

    trees: Sequence[Tree]
    width: int
    threads: int

    def memory(self) -> int:
        total, above = 0, (COUNT + 1) * LANES
        for tree, room in zip(self.trees, self._rooms, strict=True):
            rows = 2 * (tree.reach_at.shape[1] + len(tree.deals) + LANES) + 1
            total += room.desks * (rows * self.width + 52 * LANES) + room.jobs * above
            above = len(tree.deals) * self.width
        return 4 * (total + 2 * (COUNT + 1) * LANES)

    def visit(
        self, streets: Sequence[StreetArrays], boards: Sequence[int], reach: Floats, how: Pass
    ) -> Desks:
        """Pass over all that follows these boards. The last is left on the first of its desks."""
        above = self._root
        above[0, :COUNT, 0, 0] = reach
        for level, board in enumerate(boards):
            job = np.array([[board, board + 1, 0]], np.int32)
            self._do(streets, level, job, DOWN, above, how)
            above = self._desks[level].below.reach
        self._pass_after(streets, level, job, how)
        self._do(streets, level, job, UP, above, how)
        return self._desks[level]

    def _pass_after(
        self, streets: Sequence[StreetArrays], level: int, parents: Places, how: Pass
    ) -> None:
        """Over the boards that follow those of the `parents`, which have been descended."""
        if level + 1 == len(streets):
            return
        link, level = self._desks[level].below, level + 1
        for jobs in self._waves(streets, level, parents):
            if level + 1 == len(streets):
                self._do(streets, level, jobs, BOTH, link.reach, how)
            else:
                self._do(streets, level, jobs, DOWN, link.reach, how)
                self._pass_after(streets, level, jobs, how)
                self._do(streets, level, jobs, UP, link.reach, how)
            add_results(jobs, self._results[level], link.values)

    def _waves(
        self, streets: Sequence[StreetArrays], level: int, parents: Places
    ) -> Iterator[Places]:
        """The jobs, as many at a time as there is room for."""
        firsts, run = streets[level].boards.first_board, _RUN if level == 2 else 1
        spans = zip(firsts[parents[:, 0]].tolist(), firsts[parents[:, 1]].tolist(), strict=True)
        listed = [
            (board, min(board + run, end), desk)
            for desk, (first, end) in enumerate(spans)
            for board in range(first, end, run)
        ]
        jobs, room = np.array(listed, np.int32), self._rooms[level].jobs
        return (jobs[start : start + room] for start in range(0, len(jobs), room))

    def _do(
        self,
        streets: Sequence[StreetArrays],
        level: int,
        jobs: Places,
        halves: int,
        above: Singles,
        how: Pass,
    ) -> None:
        taken, threads = np.zeros(1, np.int64), min(self.threads, len(jobs))
        results, desks = self._results[level], self._desks[level]
        numbers = iter(range(threads))

        def work() -> None:
            do_jobs(streets[level], jobs, taken, halves, next(numbers), above, results, desks, how)

        together(threads, work)

    @cached_property
    def _rooms(self) -> list[_Room]:
        boards = _FEW if self.threads == 1 else _CARDS
        if len(self.trees) < 3:
            return [_Room(1, 1), _Room(min(self.threads, boards), boards)][: len(self.trees)]
        rivers = boards * (_CARDS // _RUN)
        return [_Room(1, 1), _Room(boards, boards), _Room(min(self.threads, rivers), rivers)]

    @cached_property
    def _desks(self) -> list[Desks]:
        rooms = zip(self.trees, self._rooms, strict=True)
        return [desks_for(tree, self.width, room.desks) for tree, room in rooms]

    @cached_property
    def _results(self) -> list[Singles]:
        later = zip(self.trees, self._rooms[1:], strict=False)
        return [
            zero_lanes(1, COUNT + 1, 1),
            *(zero_lanes(room.jobs, self.width, blocks_for(len(t.deals))) for t, room in later),
        ]

    @cached_property
    def _root(self) -> Singles:
        """The rows are the combinations, and one spare."""
        return zero_lanes(1, COUNT + 1, 1)
