"""The expert's kernels: how good each hand is on a board, and showdowns against ranges."""

from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import VALUES, CardSums, Lookup, hand_value, u64
from cardtable.support.kernels.arrays import Bits, BitsArray, Floats, Ints
from cardtable.support.kernels.compiled import inlined, kernel
from cardtable.support.kernels.generator import below, next_bits

_TRIES = 50  # To draw from a range a hand that nobody else holds. After that any will do.


class Holdings(NamedTuple):
    """The sums of each two-card combination."""

    keys: BitsArray
    masks: BitsArray


class Imagined(NamedTuple):
    """By player and deal."""

    hands: Ints
    values: Ints


@inlined
def _add_cards(
    state: Bits, tables: Lookup, board: CardSums, used: Bits, count: int
) -> tuple[Bits, Bits, Bits]:
    """The next state, and the board's key and mask with `count` more cards that are not `used`."""
    key, mask = board
    while count:
        state, bits = next_bits(state)
        card = below(bits, 52)[1]
        if not tables.masks[card] & (used | mask):
            key, mask, count = key + tables.keys[card], mask | tables.masks[card], count - 1
    return state, key, mask


@kernel
def rate_hands(
    state: Bits,
    tables: Lookup,
    combos: Holdings,
    board: CardSums,
    more: int,
    runouts: int,
    ratings: Floats,
) -> None:
    """Rate each hand by the share of hands that it beats once `more` cards have come.

    The mean is of squares, which favours a draw over a hand that will always be middling.
    """
    values, seen = np.zeros(len(ratings), np.uint16), np.zeros(len(ratings))
    beaten = np.zeros(VALUES, np.int32)
    for _ in range(runouts):
        state, key, mask = _add_cards(state, tables, board, u64(0), more)
        beaten[:] = 0
        for hand in range(len(values)):
            values[hand] = 0
            if not combos.masks[hand] & mask:
                values[hand] = hand_value(
                    tables, key + combos.keys[hand], mask | combos.masks[hand]
                )
                beaten[values[hand]] += 1
        for value in range(1, len(beaten)):
            beaten[value] += beaten[value - 1]
        for hand in range(len(values)):
            if values[hand]:
                share = (beaten[values[hand] - 1] + beaten[values[hand]]) / (2 * beaten[-1])
                seen[hand] += 1
                ratings[hand] += (share * share - ratings[hand]) / seen[hand]


@kernel
def deal_showdowns(
    state: Bits,
    tables: Lookup,
    combos: Holdings,
    board: CardSums,
    more: int,
    ranges: Floats,
    dealt: Imagined,
) -> None:
    """Fill `dealt` from ranges given as running totals up to 1."""
    players, size = ranges.shape
    for deal in range(dealt.hands.shape[1]):
        used = board.mask
        for player in range(players):
            tries = 0
            while True:
                state, bits = next_bits(state)
                lot = (bits >> u64(11)) * 2.0**-53
                hand, high = 0, size - 1
                while hand < high:
                    middle = (hand + high) // 2
                    bound = ranges[player, middle] if tries < _TRIES else (middle + 1) / size
                    hand, high = (hand, middle) if lot < bound else (middle + 1, high)
                if not combos.masks[hand] & used:
                    break
                tries += 1
            dealt.hands[player, deal] = hand
            used |= combos.masks[hand]
        state, key, mask = _add_cards(state, tables, board, used, more)
        for player in range(players):
            hand = dealt.hands[player, deal]
            value = hand_value(tables, key + combos.keys[hand], mask | combos.masks[hand])
            dealt.values[player, deal] = value
