"""Locked decisions, as the kernels read them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from cardtable.poker.solver.traversal.layout import FREE, LockArrays, StreetArrays
from cardtable.support.kernels.arrays import Flags, Floats, Singles
from cardtable.support.kernels.lanes import LANES, blocks_for

_NOTHING = 1e-6  # Less than this of a hand is left only by rounding.


class LockedMix(NamedTuple):
    """What is not `fixed` of a hand goes to the actions that are `free`, as the solver sees fit."""

    fixed: Floats  # By action and combination.
    free: Flags  # By action.

    @property
    def left(self) -> Floats:
        """By action and combination, with 0 for the actions that are not free."""
        rest = 1 - self.fixed.sum(axis=0)
        return np.asarray(self.free[:, None] * np.where(rest > _NOTHING, rest, 0))


def lock_arrays(street: StreetArrays, mixes: Mapping[tuple[int, int], LockedMix]) -> LockArrays:
    """`mixes` are by board and node."""
    decisions, boards = street.tree.decisions, street.boards
    locked = sorted({board for board, _ in mixes})
    row_of = np.zeros(len(boards.sizes), np.int32)
    row_of[locked] = np.arange(len(locked)) + 1
    start = np.full((len(locked) + 1, len(decisions)), FREE, np.int32)
    fixed, left = [street.locks.fixed[:0]], [street.locks.left[:0]]
    for (board, node), mix in mixes.items():
        number = decisions["node"].tolist().index(node)
        player = decisions["player"][number]
        hands = boards.combinations[board, player, : boards.sizes[board, player]]
        start[row_of[board], number] = sum(map(len, fixed))
        fixed.append(in_stored_order(mix.fixed[:, hands]))
        left.append(in_stored_order(mix.left[:, hands]))
    return LockArrays(row_of, start, np.concatenate(fixed), np.concatenate(left))


def in_stored_order(by_action: Floats | Singles) -> Singles:
    """From by action and place, to by block of hands and then action."""
    count, size = by_action.shape
    filled = np.zeros((count, blocks_for(size) * LANES), np.float32)
    filled[:, :size] = by_action
    return filled.reshape(count, -1, LANES).swapaxes(0, 1).reshape(-1, LANES)
