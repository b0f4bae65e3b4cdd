"""Each hand's share of the pot against each other hand, if nobody bets again."""

from collections.abc import Sequence
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from cardtable.poker.odds.combos import MASKS
from cardtable.poker.solver.traversal.boards import BLOCKED, strengths
from cardtable.support.kernels.arrays import Floats, Shorts, Singles
from cardtable.support.kernels.compiled import lean_kernel


def meetings(own: Shorts, other: Shorts) -> Singles:
    """By a combination of each list: 1 if they share no card."""
    return np.asarray(MASKS[own, None] & MASKS[other] == 0, np.float32)


def shares(board: Sequence[int], own: Shorts, other: Shorts) -> Singles:
    """By a combination of each list, or 0 if they share a card. None may be on the board."""
    to_come = 5 - len(board)
    runouts = combinations(sorted({*range(52)} - {*board}), to_come)
    cards = np.array([(*board, *runout) for runout in runouts])
    halves = np.zeros((len(own), len(other)), np.int16)
    _count_halves(strengths(cards, own), strengths(cards, other), halves)
    return halves * meetings(own, other) / np.float32(2 * comb(48 - len(board), to_come))


def equities_against(board: Sequence[int], own: Shorts, weights: Floats) -> Floats:
    """By a combination of the list. `weights` are the other range's, by combination."""
    held = np.flatnonzero(weights).astype(np.uint16)
    met = meetings(own, held) @ weights[held]
    return np.asarray(shares(board, own, held) @ weights[held] / np.where(met > 0, met, 1))


@lean_kernel
def _count_halves(own: Shorts, other: Shorts, halves: NDArray[np.int16]) -> None:
    for runout in range(len(own)):
        for hand in range(own.shape[1]):
            strength = own[runout, hand]
            if strength != BLOCKED:  # And a blocked rival is too strong to be beaten or tied.
                for rival in range(other.shape[1]):
                    theirs = other[runout, rival]
                    halves[hand, rival] += int(strength > theirs) + int(strength >= theirs)
