"""Discounted counterfactual regret minimisation, over every hand of both ranges at once."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cardtable.cards import Card
from cardtable.poker.odds.combos import COUNT, HIGH, LOW
from cardtable.poker.solver.boards import (
    HAND,
    Boards,
    NextCard,
    boards_of,
    dealings,
    hand_counts,
    width_for,
)
from cardtable.poker.solver.layout import Tree, tree_of
from cardtable.poker.solver.traversal import (
    EXPLOIT,
    FOLLOW,
    LEARN,
    Link,
    Pass,
    StreetArrays,
    Work,
    ascend,
    descend,
    pass_rivers,
    work_for,
)
from cardtable.poker.solver.tree import BetState, BetTree
from cardtable.support.discounts import discounts
from cardtable.support.kernels.arrays import Floats, Ints, Places, Shorts, Singles
from cardtable.support.kernels.lanes import LANES, blocks_for, zero_lanes
from cardtable.support.workers import together

_LEAST_SUM = 1e-30  # A hand that never came to a decision takes each action equally often.
_RUNS = 12  # Threads share a turn's rivers in so many runs, whose sums no thread count changes.


class Visited(NamedTuple):
    """The last board of a pass, by node and place. The next pass overwrites it."""

    values: Singles
    reach: Singles  # The other player's, which for a node is at `reach_at[node]`.
    reach_at: Places


class Solver:
    """`weights` are by player and combination. Nothing large is made until the first pass."""

    def __init__(
        self,
        board: Sequence[Card],
        weights: Floats,
        betting: BetTree,
        rake: Callable[[int], float] = lambda pot: 0,
        workers: int = 1,
        root: BetState | None = None,
    ) -> None:
        self.weights, self.betting, self.iterations = weights, betting, 0
        root = root or BetState(len(board) - 2, least_raise=betting.least_bet)
        self.branches = betting.streets(root)
        self.dealings = dealings([int(card) for card in board], weights)
        # The chance of a street's cards, given both hands. Chips are counted in pots.
        self.scales = [1 / math.perm(48 - len(board), more) / betting.pot for more in range(3)]
        self.trees = [
            tree_of(branches, betting.pot, rake, scale)
            for branches, scale in zip(self.branches, self.scales, strict=False)
        ]
        self._is_raked = bool(rake(betting.pot))
        self._width = width_for(weights)
        self._threads = min(workers, len(self._runs(0, 0))) or 1

    def memory(self) -> int:
        """Bytes for the regrets and sums, the lists of hands, and the threads' work."""
        total = 0
        for level, (tree, dealing) in enumerate(zip(self.trees, self.dealings, strict=True)):
            total += 8 * LANES * int(_stored_blocks(tree, hand_counts(dealing, self.weights)).sum())
            listed = len(dealing.cards) * (HAND.itemsize + 2) + len(dealing.deals) * 2
            rows = 2 * (tree.reach_at.shape[1] + len(tree.deals)) * (self._threads if level else 1)
            rows += len(tree.deals) * len(self._runs(0, 0)) * (level == 0)
            total += (2 * listed + 4 * rows) * self._width
        return total

    @cached_property
    def streets(self) -> list[StreetArrays]:
        streets: list[StreetArrays] = []
        for tree, dealing in zip(self.trees, self.dealings, strict=True):
            before = streets[-1].boards if streets else None
            streets.append(street_of(tree, boards_of(dealing, self.weights, before)))
        return streets

    def learn(self) -> None:
        """One iteration, in which the players take turns to learn."""
        for player in range(2):
            self.visit([0], Pass(player, LEARN, *discounts(self.iterations)))
        self.iterations += 1

    def exploitability(self) -> float:
        """The mean of what the two best responses gain, as a share of the pot."""
        best = sum(self.value(player, EXPLOIT) for player in range(2))
        usual = sum(map(self.value, range(2))) if self._is_raked else self.betting.pot
        return max(0.0, (best - usual) / 2 / self.betting.pot)

    def value(self, player: int, mode: int = FOLLOW) -> float:
        """In chips."""
        hands, own = self.hands(0, 0, player), self.weights[player]
        total = own[hands] @ self.visit([0], Pass(player, mode)).values[0, : len(hands)]
        return float(total / (own @ unblocked(self.weights[1 - player]))) / self.scales[0]

    def visit(self, boards: Sequence[int], how: Pass) -> Visited:
        """Pass over all that follows these boards, one for each street so far."""
        links = [self._root[how.player], *(work.below for work in self._works[0])]
        for level, board in enumerate(boards):
            descend(self.streets[level], board, links[level], self._works[0][level], how)
        work = self._works[0][level]
        if runs := self._runs(level, board):
            sums = zero_lanes(len(runs), *work.below.values.shape[:2])
            # A list's iterator hands each item to one thread only.
            jobs, works = iter(list(zip(runs, sums, strict=True))), iter(self._works)
            together(self._threads, self._pass_runs, level + 1, jobs, works, work.below.reach, how)
            np.sum(sums, axis=0, out=work.below.values)
        links[level].values.fill(0)
        ascend(self.streets[level], board, links[level], work, how)
        values, reach = (each.reshape(len(each), -1) for each in (work.values, work.reach))
        return Visited(values, reach, self.trees[level].reach_at[1 - how.player])

    def hands(self, level: int, board: int, player: int) -> Shorts:
        """The combination at each place."""
        boards = self.streets[level].boards
        return boards.combinations[board, player, : boards.sizes[board, player]]

    def strategy(self, level: int, board: int, node: int) -> Floats:
        """The average so far, by action and combination."""
        street, (_, player, _, count, row) = self.streets[level], self._decisions[level][node]
        hands = self.hands(level, board, player)
        chunks = blocks_for(len(hands))
        start = street.start[board, player] + row * chunks
        sums = street.sums[start : start + chunks * count].reshape(chunks, count, LANES)
        shares = np.full((count, COUNT), _LEAST_SUM)
        shares[:, hands] += sums.swapaxes(0, 1).reshape(count, -1)[:, : len(hands)]
        return np.asarray(shares / shares.sum(axis=0))

    def deal(self, level: int, board: int, card: int) -> NextCard:
        """Of a card after a board, in that board's suits."""
        return self._deals[level][board, card]

    @cached_property
    def _deals(self) -> list[dict[tuple[int, int], NextCard]]:
        return [{deal[:2]: deal for deal in dealing.deals} for dealing in self.dealings[1:]]

    @cached_property
    def _decisions(self) -> list[dict[int, tuple[int, ...]]]:
        return [{row[0]: row for row in tree.decisions.tolist()} for tree in self.trees]

    def _pass_runs(
        self,
        level: int,
        jobs: Iterator[tuple[range, Singles]],
        works: Iterator[list[Work]],
        reach: Singles,
        how: Pass,
    ) -> None:
        own, river = next(works), self.streets[-1]
        for run, values in jobs:
            above = Link(reach, values)
            if level == len(self.streets) - 1:
                pass_rivers(river, run.start, run.stop, above, own[-1], how)
                continue
            turn, board = self.streets[level], run.start
            first, last = river.boards.first_board[board : board + 2].tolist()
            descend(turn, board, above, own[level], how)
            pass_rivers(river, first, last, own[level].below, own[-1], how)
            ascend(turn, board, above, own[level], how)

    def _runs(self, level: int, board: int) -> list[range]:
        """The boards that follow one, as jobs for threads."""
        if level + 1 == len(self.dealings):
            return []
        if level == 0:
            first, count = 0, len(self.dealings[1].cards)
        else:
            first, last = self.streets[level + 1].boards.first_board[board : board + 2].tolist()
            count = last - first
        runs = min(count, _RUNS) if level + 2 == len(self.dealings) else count
        cuts = [first + count * number // runs for number in range(runs + 1)]
        return [range(*pair) for pair in pairwise(cuts)]

    @cached_property
    def _works(self) -> list[list[Work]]:
        """By thread and street."""
        return [[work_for(tree, self._width) for tree in self.trees] for _ in range(self._threads)]

    @cached_property
    def _root(self) -> list[Link]:
        """By the player whose pass it is. The rows are the combinations, and one spare."""
        links = [Link(*zero_lanes(2, COUNT + 1, 1)) for _ in range(2)]
        for player, link in enumerate(links):
            link.reach[:COUNT, 0, 0] = self.weights[1 - player]
        return links


def street_of(tree: Tree, boards: Boards) -> StreetArrays:
    blocks = _stored_blocks(tree, boards.sizes)
    start = blocks.cumsum().reshape(blocks.shape) - blocks
    return StreetArrays(tree, boards, start, *(zero_lanes(int(blocks.sum())) for _ in range(2)))


def unblocked(weights: Floats) -> Floats:
    """By combination: the sum of the weights of those that share no card with it."""
    by_card = np.bincount(HIGH, weights, 52) + np.bincount(LOW, weights, 52)
    return np.asarray(np.maximum(weights.sum() - by_card[HIGH] - by_card[LOW] + weights, 0))


def _stored_blocks(tree: Tree, sizes: Places) -> Ints:
    return np.asarray(blocks_for(sizes).astype(np.int64) * tree.rows)
