"""The 1,326 combinations as arrays, by their place in `COMBINATIONS`."""

from collections.abc import Sequence
from itertools import permutations

import numpy as np

from cardtable.cards import CARDS, Card
from cardtable.poker.ranges.starting_hands import CHART, COMBINATIONS, class_of

COUNT = len(COMBINATIONS)
CARD_MASKS = np.array([1 << 16 * card.suit + card.rank - 2 for card in CARDS], np.uint64)

HIGH, LOW = np.array([[int(card) for card in hand] for hand in COMBINATIONS], np.uint8).T.copy()
MASKS = CARD_MASKS[HIGH] | CARD_MASKS[LOW]
NUMBER = np.zeros((52, 52), np.uint16)  # Of the combination of two cards, in either order.
NUMBER[HIGH, LOW] = NUMBER[LOW, HIGH] = np.arange(COUNT)

_CELLS = {name: cell for cell, name in enumerate(CHART)}
CELL = np.array([_CELLS[class_of(hand)] for hand in COMBINATIONS], np.uint8)

# What each card and each combination becomes under each of the 24 renamings of the suits.
RENAMED_CARDS = np.array(
    [[c - c % 4 + to[c % 4] for c in range(52)] for to in permutations(range(4))]
)
RENAMED = np.ascontiguousarray(NUMBER[RENAMED_CARDS[:, HIGH], RENAMED_CARDS[:, LOW]])


def number_of(hand: Sequence[Card]) -> int:
    return int(NUMBER[int(hand[0]), int(hand[1])])
