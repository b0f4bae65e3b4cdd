"""The expert's kernels: how good each hand is on a board, and showdowns against ranges."""

from typing import Any

import numpy as np

from cardtable.poker.lookup import NO_CARDS, Lookup, hand_value, u64
from cardtable.support.compiled import inlined, kernel
from cardtable.support.generator import below, next_bits

_TRIES = 50  # To draw from a range a hand that nobody else holds. After that any will do.


@inlined
def _add_cards(state: Any, tables: Lookup, key: Any, mask: Any, used: Any, count: Any) -> Any:
    """A hand's key and mask with `count` more cards, drawn from those not `used`."""
    while count:
        state, bits = next_bits(state)
        card = below(bits, 52)[1]
        if not tables.masks[card] & (used | mask):
            key, mask, count = key + tables.keys[card], mask | tables.masks[card], count - 1
    return state, key, mask


@kernel
def rate_hands(
    state: Any, tables: Lookup, combos: Any, board: Any, more: int, runouts: int, ratings: Any
) -> None:
    """Rate each hand by the share of hands that it beats once `more` cards have come.

    The mean is of squares, which favours a draw over a hand that will always be middling.
    """
    values, seen = np.zeros(len(ratings), np.uint16), np.zeros(len(ratings))
    beaten = np.zeros(7464, np.int32)
    for _ in range(runouts):
        state, key, mask = _add_cards(state, tables, NO_CARDS + board[0], board[1], u64(0), more)
        beaten[:] = 0
        for hand in range(len(values)):
            values[hand] = 0
            if not combos[hand, 1] & mask:
                values[hand] = hand_value(tables, key + combos[hand, 0], mask | combos[hand, 1])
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
    state: Any, tables: Lookup, combos: Any, board: Any, more: int, ranges: Any, deals: Any
) -> None:
    """Fill `deals[hand or value, player, deal]`, from ranges given as running totals up to 1."""
    players = len(ranges)
    for deal in range(deals.shape[2]):
        used = board[1]
        for player in range(players):
            tries = 0
            while True:
                state, bits = next_bits(state)
                lot = (bits >> u64(11)) * 2.0**-53
                hand, high = 0, len(combos) - 1
                while hand < high:
                    middle = (hand + high) // 2
                    bound = ranges[player, middle] if tries < _TRIES else (middle + 1) / len(combos)
                    hand, high = (hand, middle) if lot < bound else (middle + 1, high)
                if not combos[hand, 1] & used:
                    break
                tries += 1
            deals[0, player, deal] = hand
            used |= combos[hand, 1]
        state, key, mask = _add_cards(state, tables, NO_CARDS + board[0], board[1], used, more)
        for player in range(players):
            hand = deals[0, player, deal]
            value = hand_value(tables, key + combos[hand, 0], mask | combos[hand, 1])
            deals[1, player, deal] = value
