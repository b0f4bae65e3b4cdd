"""Compiled evaluators for whole showdowns in any variant, on the tables of `lookup`.

An evaluator's `rate` takes a block of deals as masks, 16 bits to a suit, by player and deal, with
the boards in the last row. It fills `values` in the same way. A kernel is compiled only for the
kind of evaluator that it is given.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import ONE_SUIT, RANK_KEYS, Lookup, lookup, plain_place, u64
from cardtable.poker.hands.rank_hash import PLACES
from cardtable.poker.hands.variants import Variant
from cardtable.support.kernels.arrays import Bits, BitsArray, Bytes, Ints, Shorts
from cardtable.support.kernels.compiled import count_bits, inlined, inlined_method, lowest_bit

_ONE = u64(1)
_RANK = u64(15)  # Of the number of a card's bit.
_PAIRS = np.array([*combinations_with_replacement(range(13), 2)])


@inlined
def _key(suit_keys: BitsArray, cards: Bits) -> Bits:
    key = suit_keys[cards & ONE_SUIT] + suit_keys[cards >> u64(16) & ONE_SUIT]
    return u64(key + suit_keys[cards >> u64(32) & ONE_SUIT] + suit_keys[cards >> u64(48)])


@inlined
def _flush_suit(board: Bits) -> Bits:
    """The first bit of the only suit that can have three on a board of five. If none has, 0."""
    shift = u64(0)
    for suit in range(1, 4):
        shift += u64(16 * suit) * u64(count_bits(board >> u64(16 * suit) & ONE_SUIT) > u64(2))
    return shift


@inlined
def _best_two(pair_numbers: Bytes, by_pair: Shorts, cards: Bits) -> np.uint16:
    best = np.uint16(0)
    while cards & cards - _ONE:
        first = (lowest_bit(cards) & _RANK) << u64(4)
        cards = others = cards & cards - _ONE
        while others:
            best = max(best, by_pair[pair_numbers[first | lowest_bit(others) & _RANK]])
            others &= others - _ONE
    return best


class AnyFive(NamedTuple):
    """The best five of up to seven cards, wherever they lie."""

    tables: Lookup
    suit_keys: BitsArray  # By the 13 bits of a suit: the ranks' part of their key.
    has_flushes: bool

    @inlined_method
    def rate(self, deals: BitsArray, count: int, values: Shorts) -> None:
        tables, boards = self.tables, deals[len(values)]
        for player in range(len(values)):
            for deal in range(count):
                cards = deals[player, deal] | boards[deal]
                value = tables.plain[plain_place(tables, _key(self.suit_keys, cards))]
                if self.has_flushes:
                    for suit in range(4):
                        value = max(value, tables.flushes[cards >> u64(16 * suit) & ONE_SUIT])
                values[player, deal] = value


class TwoAndThree(NamedTuple):
    """Omaha's two from the hand and three from a board of exactly five.

    The best three of every board are worked out beforehand for each of the 91 pairs of ranks, so
    a hand takes one look-up for each two of its cards.
    """

    tables: Lookup
    suit_keys: BitsArray
    has_flushes: bool
    board_numbers: Shorts  # By the place of the board's ranks.
    pair_numbers: Bytes  # By 16 * one rank + the other.
    plain: Shorts  # By board and pair.
    flushes: Shorts  # By the 13 bits of the board's suit, and pair.

    @inlined_method
    def rate(self, deals: BitsArray, count: int, values: Shorts) -> None:
        boards = deals[len(values)]
        for deal in range(count):  # The first player's value holds the board's number till needed.
            place = plain_place(self.tables, _key(self.suit_keys, boards[deal]))
            values[0, deal] = self.board_numbers[place]
        for player in range(len(values) - 1, -1, -1):
            hands, best = deals[player], values[player]
            for deal in range(count):
                best[deal] = _best_two(self.pair_numbers, self.plain[values[0, deal]], hands[deal])
        for deal in range(count if self.has_flushes else 0):
            shift = _flush_suit(boards[deal])
            if count_bits(boards[deal] >> shift & ONE_SUIT) > u64(2):
                by_pair = self.flushes[boards[deal] >> shift & ONE_SUIT]
                for player in range(len(values)):
                    suited = deals[player, deal] >> shift & ONE_SUIT
                    flush = _best_two(self.pair_numbers, by_pair, suited)
                    values[player, deal] = max(values[player, deal], flush)

    def for_hands(self, hands: Sequence[int]) -> "KnownHands":
        """A quicker evaluator for deals in which the players always hold these masks."""
        plain = np.zeros((len(self.plain), len(hands)), np.uint16)
        flushes = np.zeros((4, 8192, len(hands)), np.uint16)
        for player, hand in enumerate(hands):
            cards = [divmod(bit, 16) for bit in range(64) if hand >> bit & 1]
            for (suit, rank), (other_suit, other_rank) in combinations(cards, 2):
                pair = self.pair_numbers[16 * rank + other_rank]
                plain[:, player] = np.maximum(plain[:, player], self.plain[:, pair])
                if suit == other_suit:
                    so_far = flushes[suit, :, player]
                    np.maximum(so_far, self.flushes[:, pair], out=so_far)
        return KnownHands(self.tables, self.suit_keys, self.board_numbers, plain, flushes)


class KnownHands(NamedTuple):
    """`TwoAndThree` with each player's best two worked out too, so only the board is read."""

    tables: Lookup
    suit_keys: BitsArray
    board_numbers: Shorts
    plain: Shorts  # By board and player.
    flushes: Shorts  # By suit, its 13 bits on the board, and player. Under three bits give 0.

    @inlined_method
    def rate(self, deals: BitsArray, count: int, values: Shorts) -> None:
        for deal in range(count):
            board = deals[len(values), deal]
            number = self.board_numbers[plain_place(self.tables, _key(self.suit_keys, board))]
            shift = _flush_suit(board)
            flushes = self.flushes[shift >> u64(4), board >> shift & ONE_SUIT]
            for player in range(len(values)):
                values[player, deal] = max(self.plain[number, player], flushes[player])


Evaluator = AnyFive | TwoAndThree | KnownHands


@cache
def evaluator(variant: Variant, half: int = 0) -> AnyFive | TwoAndThree:
    """For one of the variant's rankings. Where a flush counts, it must be a good thing."""
    tables, ranking = lookup(variant, half), variant.rankings[half]
    suit_keys = (np.arange(8192, dtype=u64)[:, None] >> np.arange(13, dtype=u64) & _ONE) @ RANK_KEYS
    if ranking.from_hand is None:
        return AnyFive(tables, suit_keys, not ranking.is_low)
    boards = np.array([*combinations_with_replacement(range(13), 5)])
    boards = boards[boards[:, 0] < boards[:, 4]]
    board_numbers, pair_numbers = np.zeros(PLACES, np.uint16), np.zeros((16, 16), np.uint8)
    board_numbers[_places(tables, RANK_KEYS[boards].sum(axis=1))] = np.arange(len(boards))
    pair_numbers[*_PAIRS.T] = pair_numbers[*_PAIRS.T[::-1]] = np.arange(len(_PAIRS))
    best = _best_plain(tables, boards), _best_flushes(tables)
    numbers = board_numbers, pair_numbers.ravel()
    return TwoAndThree(tables, suit_keys, not ranking.is_low, *numbers, *best)


def _places(tables: Lookup, keys: BitsArray) -> Ints:
    """Five of a rank, which no deal holds, may get any place."""
    low, high = (keys & u64(0x1FFFF)).astype(int), (keys >> u64(48)).astype(int)
    places = tables.low_start[low].astype(int) + tables.high_place.take(high, mode="clip")
    return np.asarray(places % PLACES)


def _best_plain(tables: Lookup, boards: Ints) -> Shorts:
    threes = RANK_KEYS[boards[:, [*combinations(range(5), 3)]]].sum(axis=2)
    keys, numbers = np.unique(threes, return_inverse=True)
    values = tables.plain[_places(tables, keys[:, None] + RANK_KEYS[_PAIRS].sum(axis=1))]
    return np.asarray(values[numbers.reshape(threes.shape)].max(axis=1))


def _best_flushes(tables: Lookup) -> Shorts:
    """Four or five cards of the board's suit are as good as the best of them less one."""
    best = np.zeros((8192, len(_PAIRS)), np.uint16)
    for size in (3, 4, 5):
        bits = 1 << np.array([*combinations(range(13), size)])
        suited = bits.sum(axis=1, keepdims=True)
        if size == 3:
            best[suited[:, 0]] = tables.flushes[suited | 1 << _PAIRS[:, 0] | 1 << _PAIRS[:, 1]]
        else:
            best[suited[:, 0]] = best[suited - bits].max(axis=1)
    return best
