"""The tables behind every poker kernel, generated from the readable ranking.

A hand is two sums over its cards, a key and a mask.

The key counts ranks in base 5: the seven low ranks in bits 0 to 16, and the six high ranks from
bit 48. Bits 32 to 47 count the suits, starting at 3 so that a fifth card sets a counter's top bit.
The mask has a bit for each card, 16 bits to a suit.

Without a flush, the value is `plain[low_start[low] + high_place[high]]`. High parts are numbered
in order of their size, so each low part needs only a run of those that leave at most seven cards.
That is a perfect hash without gaps, and `plain` takes 150 KB. With a flush, seven cards can hold
nothing better in other suits, so the suit's 13 bits index `flushes`.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.cards import CARDS
from cardtable.compiled import count_bits, inlined
from cardtable.poker.ranking import five_card_values

u64 = np.uint64

NO_CARDS = u64(0x3333 << 32)
FIFTH_OF_A_SUIT = u64(0x8888 << 32)

_LOW_RANKS, _HIGH_RANKS = 7, 6
_RANK_KEYS = [5**i for i in range(_LOW_RANKS)] + [5**i << 48 for i in range(_HIGH_RANKS)]


class Lookup(NamedTuple):
    keys: NDArray[np.uint64]  # By card number. Both are 0 from 52 to 255, so that any byte is safe.
    masks: NDArray[np.uint64]
    low_start: NDArray[np.uint32]
    high_place: NDArray[np.uint16]
    plain: NDArray[np.uint16]
    flushes: NDArray[np.uint16]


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

    low_sizes, high_sizes = _digit_sums(_LOW_RANKS), _digit_sums(_HIGH_RANKS)
    high_place = np.argsort(np.argsort(high_sizes, kind="stable")).astype(np.uint16)
    at_most = np.cumsum(np.bincount(high_sizes))
    runs = np.where(low_sizes <= 7, at_most[np.maximum(7 - low_sizes, 0)], 0)
    low_start = (np.cumsum(runs) - runs).astype(np.uint32)

    plain, flushes = np.zeros(runs.sum(), np.uint16), np.zeros(8192, np.uint16)
    for counts, values in _hands(suited=False):
        key = counts @ _RANK_KEYS
        np.maximum.at(plain, low_start[key & 0x1FFFF] + high_place[key >> 48], values)
    for counts, values in _hands(suited=True):
        np.maximum.at(flushes, counts @ (1 << np.arange(13)), values)
    return Lookup(keys, masks, low_start, high_place, plain, flushes)


def _digit_sums(digits: int) -> NDArray[np.int64]:
    """How many cards each base-5 number of so many digits stands for."""
    sums = np.zeros(1, np.int64)
    for _ in range(digits):
        sums = np.add.outer(np.arange(5), sums).ravel()
    return sums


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
