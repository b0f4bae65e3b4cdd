"""The kernel behind `simulate two-match`. It needs no piles, for the reason given in `odds`."""

import numpy as np

from cardtable.support.kernels.arrays import Bits, Bytes, Ints
from cardtable.support.kernels.compiled import count_bits, inlined, kernel
from cardtable.support.kernels.generator import below, draw, next_bits, u64

FAIR = -1


@inlined
def _fair_game(state: Bits, piles: Bits, deck: Bytes) -> tuple[Bits, int]:
    """Only the cards that are dealt get shuffled, and any order will do to start from."""
    odd_ranks = u64(0)
    for first in range(0, 52, 4):
        state, bits = next_bits(state)
        for place in range(first, first + 4):
            bits, card = draw(deck, place, 52, bits)
            odd_ranks ^= u64(1) << (u64(card) >> u64(2))
            if count_bits(odd_ranks) == piles:
                return state, place + 1
    return state, 52


@inlined
def _swapped_game(state: Bits, piles: Bits, swaps: int, deck: Bytes) -> tuple[Bits, int]:
    for place in range(52):
        deck[place] = place
    for _ in range(swaps):
        state, bits = next_bits(state)
        bits, one = below(bits, 52)
        bits, other = below(bits, 52)
        deck[one], deck[other] = deck[other], deck[one]
    odd_ranks = u64(0)
    for place in range(52):
        odd_ranks ^= u64(1) << (u64(deck[place]) >> u64(2))
        if count_bits(odd_ranks) == piles:
            return state, place + 1
    return state, 52


@kernel
def play_games(state: Bits, piles: int, swaps: int, deck: Bytes, dealt: Bytes) -> Ints:
    """Fill in the cards `dealt` in each game, and count them. The last game's `deck` is left."""
    counts = np.zeros(53, np.int64)
    for game in range(len(dealt)):
        if swaps == FAIR:
            state, cards = _fair_game(state, u64(piles), deck)
        else:
            state, cards = _swapped_game(state, u64(piles), swaps, deck)
        dealt[game] = cards
        counts[u64(cards)] += 1
    return counts
