"""The tables behind every poker kernel, generated from the readable ranking.

A hand is two sums over its cards, a key and a mask.

The key holds the two numbers of `rank_hash`, from bit 0 and from bit 48. Bits 32 to 47 count the
suits, starting at 3 so that a fifth card sets a counter's top bit. The mask has a bit for each
card, 16 bits to a suit. With a flush, seven cards can hold nothing better in other suits, so the
suit's 13 bits index `flushes`.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.cards import CARDS
from cardtable.poker.categories import five_card_values, lowest_values
from cardtable.poker.rank_hash import HIGH_PLACE, LOW_START, PLACES, rank_keys
from cardtable.support.compiled import count_bits, inlined

u64 = np.uint64

NO_CARDS = u64(0x3333 << 32)
FIFTH_OF_A_SUIT = u64(0x8888 << 32)

_RANK_KEYS = rank_keys(high_shift=48)


class Lookup(NamedTuple):
    keys: NDArray[np.uint64]  # By card number. Both are 0 from 52 to 255, so that any byte is safe.
    masks: NDArray[np.uint64]
    low_start: NDArray[np.uint32]
    high_place: NDArray[np.uint16]
    plain: NDArray[np.uint16]
    flushes: NDArray[np.uint16]
    categories: NDArray[np.uint8]  # By value.


@inlined
def plain_value(tables: Lookup, key: Any) -> Any:
    start = u64(tables.low_start[np.uint32(key)])
    return tables.plain[start + u64(tables.high_place[key >> u64(48)])]


@inlined
def hand_value(tables: Lookup, key: Any, mask: Any) -> Any:
    fifth = key & FIFTH_OF_A_SUIT
    if fifth:
        shift = (count_bits(fifth - u64(1)) - u64(35)) * u64(4)
        return tables.flushes[mask >> shift & u64(0x1FFF)]
    return plain_value(tables, key)


@cache
def lookup() -> Lookup:
    keys, masks = np.zeros((2, 256), u64)
    keys[:52] = [_RANK_KEYS[card.rank - 2] + (1 << 32 + 4 * card.suit) for card in CARDS]
    masks[:52] = [1 << 16 * card.suit + card.rank - 2 for card in CARDS]

    low_start, high_place = np.array(LOW_START, np.uint32), np.array(HIGH_PLACE, np.uint16)
    plain, flushes = np.zeros(PLACES, np.uint16), np.zeros(8192, np.uint16)
    for counts, values in _hands(suited=False):
        key = counts @ _RANK_KEYS
        np.maximum.at(plain, low_start[key & 0x1FFFF] + high_place[key >> 48], values)
    for counts, values in _hands(suited=True):
        np.maximum.at(flushes, counts @ (1 << np.arange(13)), values)
    categories = np.searchsorted(lowest_values()[1:], np.arange(7463), "right").astype(np.uint8)
    return Lookup(keys, masks, low_start, high_place, plain, flushes, categories)


def _hands(suited: bool) -> Iterator[tuple[NDArray[np.int8], NDArray[np.uint16]]]:
    """Rows of rank counts for 5 to 7 cards, each with the value of some five of them."""
    fives = {ranks: value for (ranks, suit), value in five_card_values().items() if suit == suited}
    one_card = np.eye(13, dtype=np.int8)
    counts = one_card[np.array(list(fives)) - 2].sum(axis=1, dtype=np.int8)
    values = np.array(list(fives.values()), np.uint16)
    for size in range(3):
        for extra in combinations_with_replacement(range(13), size):
            grown = counts + one_card[list(extra)].sum(axis=0, dtype=np.int8)
            possible = (grown[:, extra] <= (1 if suited else 4)).all(axis=1)
            yield grown[possible], values[possible]
