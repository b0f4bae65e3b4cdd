"""How each hand stands on a board, so that a few hands can stand for a whole range."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from cardtable.cards import Card
from cardtable.poker.hands.lookup import VALUES
from cardtable.poker.odds.combos import COUNT
from cardtable.poker.solver.traversal.boards import BLOCKED, strengths
from cardtable.support.kernels.arrays import Floats, Ints, Shorts
from cardtable.support.kernels.compiled import kernel

_NEAR_THE_NUTS = 0.9
_DRAWS = 0.07, 0.15, 0.26  # Chances of ending near the nuts, which part the kinds of draw.
_EVERY = 3  # On the flop, one runout of so many is enough.


class Outlooks(NamedTuple):
    """By combination, over the rivers to come."""

    strength: Floats  # The share of all hands that it beats.
    nuts: Floats  # The chance that this is nine in ten.

    def nearest(self, among: Shorts) -> Ints:
        """By combination: the place in a list of the hand most like it, or of itself."""
        # The best hands differ most in what they can win, so the top of the scale is stretched.
        traits = np.array([self.strength, self.strength**12, self.nuts], np.float32)
        distances = (traits[:, among] ** 2).sum(axis=0) - 2 * traits.T @ traits[:, among]
        places = distances.argmin(axis=1)
        places[among] = range(len(among))
        return np.asarray(places)

    def thinned(self, weights: Floats, count: int) -> Floats:
        """The likeliest hands stay. Of the rest, one stands for several that are like it."""
        weights = weights / weights.max()
        if np.count_nonzero(weights) <= count:
            return np.asarray(weights)
        least = weights.sum() / count
        for _ in range(20):
            least *= np.minimum(weights / least, 1).sum() / count
        order = np.lexsort([self.strength, np.searchsorted(_DRAWS, self.nuts)])
        marks = np.floor(np.minimum(weights[order] / least, 1).cumsum() + 0.5)
        kept, thin = order[np.diff(marks, prepend=0) > 0], np.zeros(COUNT)
        thin[kept] = np.maximum(weights[kept], least)
        return np.asarray(thin / thin.max())


@lru_cache(maxsize=16)
def outlooks_on(board: Sequence[Card]) -> Outlooks:
    cards = [int(card) for card in board]
    runouts = list(combinations(sorted({*range(52)} - {*cards}), 5 - len(cards)))
    if len(cards) == 3:  # Every card, and every two suits, still come about as often.
        runouts = [pair for pair in runouts if sum(pair) % _EVERY == 0]
    boards = np.array([(*cards, *runout) for runout in runouts])
    return Outlooks(*_outlooks(strengths(boards, np.arange(COUNT))))


@kernel
def _outlooks(values: Shorts) -> tuple[Floats, Floats]:
    """`values` are by river and combination."""
    strength, nuts, rivers = np.zeros(COUNT), np.zeros(COUNT), np.full(COUNT, 1e-9)
    no_better = np.zeros(VALUES, np.int32)
    for river in values:
        no_better[:] = 0
        for value in river:
            if value != BLOCKED:
                no_better[value] += 1
        hands = 0
        for value in range(VALUES):
            hands += no_better[value]
            no_better[value] = hands
        for hand, value in enumerate(river):
            if value != BLOCKED:
                share = (no_better[value - 1] + no_better[value]) / (2 * hands)
                strength[hand] += share
                nuts[hand] += share > _NEAR_THE_NUTS
                rivers[hand] += 1
    return strength / rivers, nuts / rivers
