"""The tables behind every poker kernel, generated from the readable rankings.

A hand is two sums over its cards, a key and a mask.

The key holds the two numbers of `rank_hash`, from bit 0 and from bit 48. Bits 32 to 47 count the
suits, starting at 3 so that a fifth card sets a counter's top bit. The mask has a bit for each
card, 16 bits to a suit. With a flush, seven cards can hold nothing better in other suits, so the
suit's 13 bits index `flushes`.

A ranking's distinct hands are numbered from 1, the worst. Cards that make no hand are worth 0.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.cards import CARDS, Card, Rank
from cardtable.poker.hands.categories import Category, five_card_values, lowest_values
from cardtable.poker.hands.rank_hash import HIGH_PLACE, LOW_START, PLACES, rank_keys
from cardtable.poker.hands.rankings import NO_HAND, High, Ranking
from cardtable.poker.hands.variants import HOLDEM, Variant
from cardtable.support.kernels.arrays import Bits, BitsArray, Bytes, Shorts
from cardtable.support.kernels.compiled import count_bits, inlined

u64 = np.uint64

NO_CARDS = u64(0x3333 << 32)
FIFTH_OF_A_SUIT = u64(0x8888 << 32)
ONE_SUIT = u64(0x1FFF)
RANK_KEYS = np.array(rank_keys(high_shift=48), u64)
VALUES = 7463  # No ranking has more, counting 0.

_Fives = Mapping[tuple[tuple[Rank, ...], bool], int]  # Values by ranks, and whether suited.


class Lookup(NamedTuple):
    keys: BitsArray  # By card number. Both are 0 from 52 to 255, so that any byte is safe.
    masks: BitsArray
    low_start: NDArray[np.uint32]
    high_place: Shorts
    plain: Shorts
    flushes: Shorts
    categories: Bytes  # By value. A low ranking leaves them all 0.


class CardSums(NamedTuple):
    key: Bits
    mask: Bits


def card_sums(cards: Sequence[Card]) -> CardSums:
    """Of a board, to which the sums of a player's cards are added."""
    numbers, tables = [int(card) for card in cards], lookup()
    return CardSums(NO_CARDS + tables.keys[numbers].sum(), tables.masks[numbers].sum())


@inlined
def plain_place(tables: Lookup, key: Bits) -> Bits:
    return u64(tables.low_start[np.uint32(key)]) + u64(tables.high_place[key >> u64(48)])


@inlined
def plain_value(tables: Lookup, key: Bits) -> Bits:
    return u64(tables.plain[plain_place(tables, key)])


@inlined
def hand_value(tables: Lookup, key: Bits, mask: Bits) -> Bits:
    fifth = key & FIFTH_OF_A_SUIT
    if fifth:
        shift = (count_bits(fifth - u64(1)) - u64(35)) * u64(4)
        return u64(tables.flushes[mask >> shift & ONE_SUIT])
    return plain_value(tables, key)


@cache
def lookup(variant: Variant = HOLDEM, half: int = 0) -> Lookup:
    """For the best of any five cards, by one of the variant's rankings."""
    return _tables(replace(variant.rankings[half], from_hand=None), variant.deck)


@cache
def _tables(ranking: Ranking, deck: tuple[Card, ...]) -> Lookup:
    keys, masks = np.zeros((2, 256), u64)
    keys[:52] = [RANK_KEYS[card.rank - 2] + u64(1 << 32 + 4 * card.suit) for card in CARDS]
    masks[:52] = [1 << 16 * card.suit + card.rank - 2 for card in CARDS]

    fives, categories = _numbered(ranking, deck)
    low_start, high_place = np.array(LOW_START, np.uint32), np.array(HIGH_PLACE, np.uint16)
    plain, flushes = np.zeros(PLACES, np.uint16), np.zeros(8192, np.uint16)
    for counts, values in _hands(fives, suited=False):
        key = counts @ RANK_KEYS.astype(np.int64)
        np.maximum.at(plain, low_start[key & 0x1FFFF] + high_place[key >> 48], values)
    for counts, values in _hands(fives, suited=True):
        np.maximum.at(flushes, counts @ (1 << np.arange(13)), values)
    return Lookup(keys, masks, low_start, high_place, plain, flushes, categories)


def _numbered(ranking: Ranking, deck: tuple[Card, ...]) -> tuple[_Fives, Bytes]:
    """The value of each distinct five cards, and the category of each value."""
    if ranking == High():  # Numbered already, which makes every hold'em command start sooner.
        categories = np.searchsorted(lowest_values()[1:], np.arange(VALUES), "right")
        return five_card_values(), categories.astype(np.uint8)
    lowest = min(deck).rank
    hands = {five: _example(*five) for five in five_card_values() if five[0][0] >= lowest}
    values = {five: ranking.value(cards) for five, cards in hands.items()}
    numbers = {value: number for number, value in enumerate(sorted({NO_HAND, *values.values()}))}
    kinds = np.zeros(VALUES, np.uint8)
    if not ranking.is_low:
        for five, cards in hands.items():
            kinds[numbers[values[five]]] = Category[ranking.category(cards).upper()]
    return {five: numbers[value] for five, value in values.items()}, kinds


def _example(ranks: Sequence[Rank], suited: bool) -> list[Card]:
    return [
        CARDS[4 * (rank - 2) + (0 if suited else place % 4)] for place, rank in enumerate(ranks)
    ]


def _hands(every: _Fives, suited: bool) -> Iterator[tuple[NDArray[np.int8], Shorts]]:
    """Rows of rank counts for 5 to 7 cards, each with the value of some five of them."""
    fives = {ranks: value for (ranks, suit), value in every.items() if suit == suited}
    one_card = np.eye(13, dtype=np.int8)
    counts = one_card[np.array(list(fives)) - 2].sum(axis=1, dtype=np.int8)
    values = np.array(list(fives.values()), np.uint16)
    for size in range(3):
        for extra in combinations_with_replacement(range(13), size):
            grown = counts + one_card[list(extra)].sum(axis=0, dtype=np.int8)
            possible = (grown[:, extra] <= (1 if suited else 4)).all(axis=1)
            yield grown[possible], values[possible]
