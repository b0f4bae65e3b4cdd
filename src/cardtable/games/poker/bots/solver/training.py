"""Self-play for the blueprint, which `scripts/train_blueprint.py` runs.

Each iteration deals a whole board and some hands for each player, and makes one pass of the spot
solver over all four streets. Hands read their regrets from their buckets, and add to them. The
discounts are those of linear CFR (Brown and Sandholm, 2019), which suit sampled iterations.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cardtable.games.poker.bots.solver.buckets import BUCKETS, buckets
from cardtable.games.poker.bots.solver.tree import BIG_BLIND, branches_for, rows_for
from cardtable.poker.odds.combos import CARD_MASKS, COUNT, MASKS, RENAMED_CARDS
from cardtable.poker.solver.traversal.boards import Boards, DealtBoards, NextCard, boards_of
from cardtable.poker.solver.traversal.crew import Crew
from cardtable.poker.solver.traversal.decisions import LEARN, Pass
from cardtable.poker.solver.traversal.layout import Tree, street_of, tree_of
from cardtable.poker.solver.tree.betting import FLOP, PREFLOP
from cardtable.poker.solver.tree.payouts import SpotPayouts
from cardtable.support.kernels.arrays import Bytes, Ints, Singles
from cardtable.support.kernels.compiled import lean_kernel
from cardtable.support.kernels.lanes import LANES

HANDS = 64  # For each player in an iteration. Fewer hands mean more boards in the same time.

_A_ROUND = 200  # Iterations between discounts.


class Sample(NamedTuple):
    boards: Boards
    buckets: Ints  # By player, street and place.


class _Cells(NamedTuple):
    """Where one player's stored lanes belong in the table of buckets, by block of lanes."""

    rows: Ints
    places: Ints  # Of the block's first hand, in the player's buckets taken street by street.


def sample(rng: np.random.Generator) -> Sample:
    # Suits are renamed so that flops that are alike share the work of finding their buckets.
    flop = min(map(tuple, np.sort(RENAMED_CARDS[:, rng.choice(52, 3, replace=False)]).tolist()))
    board = (*flop, *rng.choice(np.setdiff1d(range(52), flop), 2, replace=False).tolist())
    possible = np.flatnonzero(MASKS & CARD_MASKS[list(board)].sum() == 0)
    weights = np.zeros((2, COUNT))
    for own in weights:
        own[rng.choice(possible, HANDS, replace=False)] = 1
    boards = boards_of(DealtBoards([board], [NextCard(0, -1, 0, 0)]), weights, None)
    by_street = np.array([buckets(()), _flop_buckets(flop), buckets(board[:4]), buckets(board)])
    return Sample(boards, by_street[:, boards.combinations[0, :, :HANDS]].swapaxes(0, 1).copy())


_flop_buckets = cache(buckets)


class Trainer:
    """For one depth of stack."""

    def __init__(self, depth: int, first: Sample) -> None:
        self._depth, self._iterations = depth, 0
        branches = branches_for(depth)
        tree = tree_of(branches, SpotPayouts(0), 1 / BIG_BLIND)
        streets = np.array([branches[node].position.street for node in tree.decisions["node"]])
        sizes = tree.decisions["count"] * np.array(BUCKETS)[streets]
        self._starts = dict(
            zip(tree.decisions["node"].tolist(), sizes.cumsum() - sizes, strict=True)
        )
        self._regrets, self._sums = np.zeros((2, sizes.sum()), np.float32)
        self._cells = [_cells(tree, streets, self._starts, player) for player in range(2)]
        self._street = street_of(tree, first.boards)
        self._crew = Crew([tree], first.boards.hands.shape[2], threads=1)

    def learn(self, sample: Sample) -> None:
        street, player = self._street._replace(boards=sample.boards), self._iterations % 2
        starts, own = street.start[0], sample.buckets.reshape(2, -1)
        for each in range(2):
            _read(self._regrets, self._cells[each], own[each], street.regrets[starts[each] :])
        # Nothing is kept, so the pass leaves just what is to be added.
        self._crew.visit([street], [0], np.ones(COUNT), Pass(player, LEARN, 0.0, 0.0))
        other, cells = 1 - player, self._cells
        _add(self._regrets, cells[player], own[player], street.regrets[starts[player] :], 4 * HANDS)
        _add(self._sums, cells[other], own[other], street.sums[starts[other] :], 2 * HANDS)
        self._iterations += 1
        if self._iterations % _A_ROUND == 0:
            rounds = self._iterations // _A_ROUND
            self._regrets *= rounds / (rounds + 1)
            self._sums *= (rounds / (rounds + 1)) ** 2

    def tables(self) -> list[Bytes]:
        """For the first two streets, by row and bucket: chances in hundredths."""
        tables: list[list[Bytes]] = [[], []]
        for node, rows in rows_for(self._depth).items():
            street, start = branches_for(self._depth)[node].position.street, self._starts[node]
            size = (rows.stop - rows.start) * BUCKETS[street]
            sums = self._sums[start : start + size].reshape(-1, BUCKETS[street]) + 1e-30
            tables[street].append(np.rint(100 * (sums / sums.sum(axis=0))).astype(np.uint8))
        return [np.vstack(tables[street]) for street in (PREFLOP, FLOP)]


def _cells(tree: Tree, streets: Ints, starts: dict[int, int], player: int) -> _Cells:
    blocks = [
        (starts[node] + action * BUCKETS[street], street * HANDS + first)
        for (node, own, _, count, _), street in zip(tree.decisions.tolist(), streets, strict=True)
        if own == player
        for first in range(0, HANDS, LANES)
        for action in range(count)
    ]
    return _Cells(*np.array(blocks).T.copy())


@lean_kernel
def _read(table: Singles, cells: _Cells, buckets: Ints, stored: Singles) -> None:
    for block in range(len(cells.rows)):
        row, first = cells.rows[block], cells.places[block]
        for lane in range(LANES):
            stored[block, lane] = table[np.uint64(row + buckets[np.uint64(first + lane)])]


@lean_kernel
def _add(table: Singles, cells: _Cells, buckets: Ints, stored: Singles, end: int) -> None:
    """Only for the streets whose places come before the `end`."""
    for block in range(len(cells.rows)):
        row, first = cells.rows[block], cells.places[block]
        if first < end:
            for lane in range(LANES):
                table[np.uint64(row + buckets[np.uint64(first + lane)])] += stored[block, lane]
