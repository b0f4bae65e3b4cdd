"""Which hands the blueprint plays alike. Changing this needs a new blueprint.

Before the flop each class of hand is a bucket. Later a hand goes by its strength, the share of all
hands that it will beat on the river, and by its chance of ending among the best tenth.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from cardtable.poker.hands.lookup import VALUES
from cardtable.poker.odds.combos import CELL, COUNT
from cardtable.poker.solver.traversal.boards import BLOCKED, strengths
from cardtable.support.kernels.arrays import Floats, Ints, Shorts
from cardtable.support.kernels.compiled import kernel

_STRENGTHS = np.array([15, 22, 29, 36, 43, 50, 57, 64, 70, 76, 81, 85, 88.5, 91.5, 94.5, 97]) / 100
_DRAWS = np.array([0.07, 0.15, 0.26])
_ON_THE_RIVER = 1 - np.linspace(1, 0, 31, endpoint=False)[1:] ** 1.5  # Finer among the best.
_NEAR_THE_NUTS = 0.9

_WITH_DRAWS = (len(_STRENGTHS) + 1) * (len(_DRAWS) + 1)
_KINDS_OF_FLOP = 12

# By street: how many buckets it has.
BUCKETS = (169, _KINDS_OF_FLOP * _WITH_DRAWS, _WITH_DRAWS, len(_ON_THE_RIVER) + 1)


def buckets(board: Sequence[int]) -> Ints:
    """By combination."""
    if not board:
        return CELL.astype(np.int64)
    runouts = combinations(sorted({*range(52)} - {*board}), 5 - len(board))
    values = strengths(np.array([(*board, *runout) for runout in runouts]), np.arange(COUNT))
    strength, draws = _prospects(values)
    if len(board) == 5:
        return np.searchsorted(_ON_THE_RIVER, strength)
    own = np.searchsorted(_STRENGTHS, strength) * (len(_DRAWS) + 1) + np.searchsorted(_DRAWS, draws)
    return own + (_kind_of_flop(board) * _WITH_DRAWS if len(board) == 3 else 0)


def _kind_of_flop(flop: Sequence[int]) -> int:
    """By its top card, and by whether it is paired, or allows a straight or a flush, or neither."""
    low, middle, high = sorted(card // 4 for card in flop)
    is_wet = high - low <= 4 or len({card % 4 for card in flop}) == 1 or (high == 12 and middle < 4)
    texture = 0 if middle in (low, high) else 1 if is_wet else 2
    return 3 * sum(high >= rank for rank in (8, 10, 12)) + texture  # A ten, a queen and an ace.


@kernel
def _prospects(values: Shorts) -> tuple[Floats, Floats]:
    """`values` are by river and combination."""
    strength, draws, rivers = np.zeros(COUNT), np.zeros(COUNT), np.full(COUNT, 1e-9)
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
                draws[hand] += share > _NEAR_THE_NUTS
                rivers[hand] += 1
    return strength / rivers, draws / rivers
