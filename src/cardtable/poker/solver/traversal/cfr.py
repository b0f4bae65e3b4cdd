"""Counterfactual regret minimisation, over every hand of both ranges at once."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from cardtable.poker.odds.combos import COUNT, HIGH, LOW
from cardtable.poker.solver.traversal.boards import (
    HAND,
    DealtBoards,
    boards_of,
    dealings,
    hand_counts,
    symmetries_of,
    width_for,
)
from cardtable.poker.solver.traversal.crew import Crew, Visited
from cardtable.poker.solver.traversal.decisions import EXPLOIT, FOLLOW, LEARN, Pass
from cardtable.poker.solver.traversal.layout import (
    StreetArrays,
    Tree,
    stored_blocks,
    street_of,
    tree_of,
)
from cardtable.poker.solver.traversal.locked import LockedMix, in_stored_order, lock_arrays
from cardtable.poker.solver.traversal.runouts import FewRunouts
from cardtable.poker.solver.tree.betting import Branch
from cardtable.poker.solver.tree.payouts import SpotPayouts
from cardtable.support.kernels.arrays import Floats, Shorts, Singles
from cardtable.support.kernels.lanes import LANES, blocks_for, rounding_for, unpacked

BoardCards = tuple[int, ...]  # The cards that have come since the root.

_FORESIGHT = 0.5  # With none, or with twice as much, a solution takes more iterations.
_PACKED_FROM = 0.002  # A finer accuracy needs more digits than 16 bits have.


@dataclass(eq=False)
class Solver:
    """Nothing large is made until the first pass.

    `weights` are by player and combination, and `branches` by street. Cards that only a renaming
    among the `symmetries` tells apart are solved once. By default the board and the ranges decide.
    With a `few` runouts, a flop is solved as if no others could come.
    """

    board: Sequence[int]
    weights: Floats
    branches: Sequence[Sequence[Branch]]
    payouts: SpotPayouts
    accuracy: float = 0.005  # What will be asked of it, which decides how exactly it keeps sums.
    workers: int = 1
    symmetries: Sequence[int] = ()
    few: FewRunouts | None = None
    iterations: int = 0
    _locks: Mapping[tuple[BoardCards, int], LockedMix] = field(default_factory=dict)

    def memory(self) -> int:
        """Bytes for the regrets and sums, the lists of hands, and the threads' desks."""
        total, each = self._crew.memory(), 4 if self._is_packed else 8
        for tree, dealing in zip(self._trees, self.dealings, strict=True):
            total += each * LANES * stored_blocks(tree, hand_counts(dealing, self.weights)).sum()
            listed = len(dealing.cards) * (HAND.itemsize + 2) + len(dealing.deals) * 2
            total += 2 * listed * self._crew.width
        return int(total)

    def learn(self) -> list[Singles]:
        """One iteration, in which the players take turns to learn.

        It gives each player's values at the root against the other's latest mix, as `visit` does.
        """
        done = self.iterations
        keep = done**2 / (done**2 + 6), (done / (done + 1)) ** 4  # Of regrets, and of sums.
        manner = *keep, _FORESIGHT, self.accuracy / 10, rounding_for(done)
        visits = [self._pass((), Pass(player, LEARN, *manner)) for player in range(2)]
        self.iterations += 1
        return [visited.values[0] for visited in visits]

    def forget(self) -> None:
        for street in self._streets:
            street.regrets.fill(0)
            street.sums.fill(0)
        self.iterations = 0

    def reweigh(self, weights: Floats) -> None:
        """Other weights for the same hands. What was learnt stays."""
        self.weights = weights

    def lock(self, locks: Mapping[tuple[BoardCards, int], LockedMix]) -> None:
        """By board and node, in place of any locks so far."""
        self._locks = dict(locks)
        for level, street in enumerate(self._streets):
            own = {
                (self._numbers[cards], node): mix
                for (cards, node), mix in locks.items()
                if len(cards) == level
            }
            self._streets[level] = street._replace(locks=lock_arrays(street, own))

    def exploitability(self) -> float:
        """The mean of what the two best responses gain, as a share of the pot at the root."""
        best = sum(self.value(player, EXPLOIT) for player in range(2))
        is_plain = self.payouts.is_zero_sum
        usual = self.payouts.pot_worth((0, 0)) if is_plain else sum(map(self.value, range(2)))
        return max(0.0, (best - usual) / 2 / self._pot)

    def value(self, player: int, mode: int = FOLLOW) -> float:
        own = self.weights[player]
        total = own[self.hands((), player)] @ self._pass((), Pass(player, mode)).values[0]
        return float(total / (own @ unblocked(self.weights[1 - player])))

    def paying(self, payouts: SpotPayouts) -> Self:
        """The same strategies, to be valued by other payouts."""
        other = replace(self, payouts=payouts)
        pairs = zip(self._streets, other._trees, strict=True)
        vars(other)["_streets"] = [street._replace(tree=tree) for street, tree in pairs]
        return other

    def visit(self, cards: BoardCards, player: int, mode: int) -> Visited:
        """Values are counted from giving up before anything is paid, times the other's reach."""
        return self._pass(cards, Pass(player, mode), len(self.branches[len(cards)]))

    def hands(self, cards: BoardCards, player: int) -> Shorts:
        """The combination at each place."""
        boards, board = self._streets[len(cards)].boards, self._numbers[cards]
        return boards.combinations[board, player, : boards.sizes[board, player]]

    def mix(self, cards: BoardCards, node: int) -> Floats:
        """The average strategy so far, by action and place."""
        branch = self.branches[len(cards)][node]
        count, hands = len(branch.children), self.hands(cards, branch.position.player)
        stored = unpacked(self._sums(cards, node)).reshape(-1, count, LANES)
        sums = stored.swapaxes(0, 1).reshape(count, -1)[:, : len(hands)].astype(float)
        if not (lock := self._locks.get((cards, node))):
            return np.asarray(sums / sums.sum(axis=0))
        sums *= lock.free[:, None]
        free = sums / np.maximum(sums.sum(axis=0), 1e-30)
        return np.asarray(lock.fixed[:, hands] + lock.left[:, hands] * free)

    def strategy(self, cards: BoardCards, node: int) -> Floats:
        """The same by action and combination. Hands that are not held take each action alike."""
        mix, player = self.mix(cards, node), self.branches[len(cards)][node].position.player
        spread = np.full((len(mix), COUNT), 1 / len(mix))
        spread[:, self.hands(cards, player)] = mix
        return spread

    def adopt(self, cards: BoardCards, node: int, mix: Singles) -> None:
        """Take a strategy that was found before, by action and place."""
        assert not self._is_packed
        self._sums(cards, node)[:] = in_stored_order(mix)

    @property
    def has_decisions(self) -> bool:
        return any(len(tree.decisions) for tree in self._trees)

    @cached_property
    def renamings(self) -> Sequence[int]:
        """Rows of `RENAMED`."""
        return self.symmetries or symmetries_of(self.board, self.weights)

    @cached_property
    def dealings(self) -> list[DealtBoards]:
        """By street."""
        every = self.few.dealings(self.board) if self.few else dealings(self.board, self.renamings)
        return every[: len(self.branches)]

    def _pass(self, cards: BoardCards, how: Pass, nodes: int = 1) -> Visited:
        own, other = how.player, 1 - how.player
        boards = [self._numbers[cards[:end]] for end in range(len(cards) + 1)]
        values, reach = self._crew.visit(self._streets, boards, self.weights[other], how, nodes)
        return Visited(
            values[:, : len(self.hands(cards, own))] / np.float32(self._scale(len(cards))),
            reach[:, : len(self.hands(cards, other))],
        )

    def _sums(self, cards: BoardCards, node: int) -> Singles:
        street, board = self._streets[len(cards)], self._numbers[cards]
        _, player, _, count, row = self._decisions[len(cards)][node]
        chunks = blocks_for(int(street.boards.sizes[board, player]))
        start = street.start[board, player] + row * chunks
        return street.sums[start : start + chunks * count]

    def _scale(self, level: int) -> float:
        """The chance of a street's cards, given both hands. The kernels count in pots."""
        stands_for = math.perm(52 - len(self.board), level) / len(self.dealings[level].cards)
        each = 1 / math.perm(48 - len(self.board), level) / self._pot
        return each * stands_for if self.few else each

    @property
    def _is_packed(self) -> bool:
        return self.accuracy >= _PACKED_FROM

    @cached_property
    def _pot(self) -> float:
        return self.payouts.pot_worth(self.branches[0][0].position.paid)

    @cached_property
    def _trees(self) -> list[Tree]:
        by_level = enumerate(self.branches)
        return [tree_of(each, self.payouts, self._scale(level)) for level, each in by_level]

    @cached_property
    def _streets(self) -> list[StreetArrays]:
        streets: list[StreetArrays] = []
        for tree, dealing in zip(self._trees, self.dealings, strict=True):
            boards = boards_of(dealing, self.weights, streets[-1].boards if streets else None)
            streets.append(street_of(tree, boards, self._is_packed))
        return streets

    @cached_property
    def _crew(self) -> Crew:
        return Crew(self._trees, width_for(self.weights), self.workers)

    @cached_property
    def _numbers(self) -> dict[BoardCards, int]:
        """Of each board among those of its street."""
        return {
            cards[len(self.board) :]: number
            for dealing in self.dealings
            for number, cards in enumerate(dealing.cards)
        }

    @cached_property
    def _decisions(self) -> list[dict[int, tuple[int, ...]]]:
        return [{row[0]: row for row in tree.decisions.tolist()} for tree in self._trees]


def unblocked(weights: Floats) -> Floats:
    """By combination: the sum of the weights of those that share no card with it."""
    by_card = np.bincount(HIGH, weights, 52) + np.bincount(LOW, weights, 52)
    return np.asarray(np.maximum(weights.sum() - by_card[HIGH] - by_card[LOW] + weights, 0))
