"""Dealing ranges by having each pick a hand, and all pick again if two hands share a card.

Picking again for only one of them would favour some deals.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.poker.odds.combos import MASKS
from cardtable.poker.odds.question import EquityQuestion
from cardtable.support.kernels.arrays import Bits, BitsArray, Ints, Shorts
from cardtable.support.kernels.compiled import kernel
from cardtable.support.kernels.generator import below, next_bits, u64


class _Aliases(NamedTuple):
    """Walker's alias method: a slot is drawn evenly, and gives its own hand or its alias."""

    sizes: Ints  # By player.
    hands: Shorts  # By player and slot: its own, and its alias.
    keep: BitsArray  # By player and slot: random bits below this give its own.


class Picking:
    def __init__(self, question: EquityQuestion, players: Sequence[int]) -> None:
        sizes = np.array([len(question.hands[player]) for player in players])
        slots = np.zeros((len(players), sizes.max(), 2), np.uint16)
        keep = np.zeros(slots.shape[:2], np.uint64)
        for row, player in enumerate(players):
            hands = question.hands[player]
            weights = [int(weight) * len(hands) for weight in question.weights[player, hands]]
            slot = sum(weights) // len(hands)
            slots[row, : len(hands)] = hands[:, None]
            small = [place for place, weight in enumerate(weights) if weight < slot]
            large = [place for place, weight in enumerate(weights) if weight >= slot]
            while small:
                place, donor = small.pop(), large[-1]
                keep[row, place] = (weights[place] << 64) // slot
                slots[row, place, 1] = hands[donor]
                weights[donor] -= slot - weights[place]
                if weights[donor] < slot:
                    small.append(large.pop())
        self._aliases = _Aliases(sizes, slots, keep)

    def deal(self, state: Bits, deals: Shorts, tries: int) -> tuple[Bits, int]:
        """Fill rows of `deals`. Returns the generator's state, and how many were filled."""
        return _pick(state, deals, tries, self._aliases, MASKS)


@kernel
def _pick(
    state: Bits, deals: Shorts, tries: int, aliases: _Aliases, masks: BitsArray
) -> tuple[Bits, int]:
    count = 0
    while tries and count < len(deals):
        tries -= 1
        used = collisions = u64(0)
        for row in range(len(aliases.sizes)):
            state, bits = next_bits(state)
            bits, slot = below(bits, aliases.sizes[row])
            hand = aliases.hands[row, slot, u64(bits >= aliases.keep[row, slot])]
            deals[count, row] = hand
            collisions |= used & masks[hand]
            used |= masks[hand]
        count += collisions == 0
    return state, count
