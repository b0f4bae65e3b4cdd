"""A few turns and rivers that stand for all of them, for a flop that must be solved quickly."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.poker.solver.traversal.boards import DealtBoards, NextCard
from cardtable.support.kernels.arrays import Floats

_RANKS, _SUITS = np.divmod(np.arange(52), 4)
# By two cards: how much it spoils a sample to have both. Flushes matter more than any one rank.
_ALIKE = 2.0 * (_RANKS[:, None] == _RANKS) + 3.0 * (_SUITS[:, None] == _SUITS)
_ALIKE += np.maximum(1 - abs(_RANKS[:, None] - _RANKS) / 3, 0) + 1e6 * np.eye(52)


class FewRunouts(NamedTuple):
    turns: int
    rivers: int  # After each turn.
    seed: int = 0

    def dealings(self, flop: Sequence[int]) -> list[DealtBoards]:
        """Each street's cards are spread over ranks and suits, and so are all rivers together."""
        rng, closed = np.random.default_rng([self.seed, *flop]), np.zeros(52)
        closed[list(flop)] = np.inf
        turns = _spread(closed + rng.random(52) / 2, self.turns)
        pairs, rivers = np.zeros((52, 52)), []
        for turn in turns:
            used = pairs.sum(axis=0)
            same_ranks = pairs[_RANKS[turn] == _RANKS].sum(axis=0) @ (_RANKS[:, None] == _RANKS)
            prices = closed + 0.7 * used + same_ranks + 2 * pairs[:, turn] + rng.random(52) / 2
            prices[turn] = np.inf
            rivers.append(_spread(prices, self.rivers))
            pairs[turn, rivers[-1]] = 1
        root = DealtBoards([tuple(flop)], [NextCard(0, -1, 0, 0)])
        second = _following(root, [turns])
        return [root, second, _following(second, rivers)]


def _spread(prices: Floats, count: int) -> list[int]:
    cards: list[int] = []
    for _ in range(count):
        cards.append(int(prices.argmin()))
        prices = prices + _ALIKE[cards[-1]]
    return sorted(cards)


def _following(before: DealtBoards, by_board: Sequence[Sequence[int]]) -> DealtBoards:
    pairs = [(parent, card) for parent, cards in enumerate(by_board) for card in cards]
    return DealtBoards(
        [(*before.cards[parent], card) for parent, card in pairs],
        [NextCard(parent, card, number, 0) for number, (parent, card) in enumerate(pairs)],
    )
