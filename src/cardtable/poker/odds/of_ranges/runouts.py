"""Every runout of given hands, without visiting each.

Runouts are first counted by their ranks alone, as if nobody made a flush. A board can give flushes
in only one suit, so each suit is then corrected for on its own: its cards in the runout are
listed, and the few others again count only by rank.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate, combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import (
    ONE_SUIT,
    RANK_KEYS,
    CardSums,
    Lookup,
    card_sums,
    lookup,
    plain_value,
    u64,
)
from cardtable.poker.odds import combos
from cardtable.poker.odds.question import EquityQuestion, Showdowns, pot_shares
from cardtable.support.kernels.arrays import Bits, BitsArray, Bytes, Floats, Ints, Rows, Shorts
from cardtable.support.kernels.compiled import count_bits, inlined, kernel

ORDERS = 120  # Each runout counts this many times, so that no count needs dividing.
_NO_CARD = 65
_HELD = np.dtype([("key", u64), ("flush", u64)])  # A player's cards so far, and its flush or 0.


class SuitPatterns(NamedTuple):
    """Lists of ranks in order of size. Those of size n are from `starts[n]` to `starts[n + 1]`."""

    starts: Ints
    keys: BitsArray
    copies: Bytes  # For each card, 5 * its rank + how many of that rank came before it.
    orders: Ints
    suited_starts: Ints
    suited_keys: BitsArray
    suited_masks: BitsArray


class _Given(NamedTuple):
    """What is the same in every deal."""

    board: CardSums
    to_come: int
    gone: Bits
    keys: BitsArray  # By combination.
    masks: BitsArray
    cells: Bytes
    first_shares: Floats  # The first player's share of the pot, by the set of winners.


@cache
def _patterns(most: int) -> SuitPatterns:
    rank_keys = RANK_KEYS.tolist()

    def listed(
        choose: Callable[[range, int], Iterable[tuple[int, ...]]],
    ) -> tuple[list[tuple[int, ...]], Ints, BitsArray]:
        by_size = [list(choose(range(13), size)) for size in range(most + 1)]
        every = [ranks for same_size in by_size for ranks in same_size]
        keys = np.array([sum(map(rank_keys.__getitem__, ranks)) for ranks in every], u64)
        return every, np.array([*accumulate(map(len, by_size), initial=0)]), keys

    plain, starts, keys = listed(combinations_with_replacement)
    suited, suited_starts, suited_keys = listed(combinations)
    ranks = np.array([(*each, *[13] * (5 - len(each))) for each in plain])
    earlier = np.tril(ranks[:, :, None] == ranks[:, None], -1).sum(axis=2) * (ranks < 13)
    masks = np.array([sum(1 << rank for rank in each) for each in suited], u64)
    copies, orders = (5 * ranks + earlier).astype(np.uint8), ORDERS // (earlier + 1).prod(axis=1)
    return SuitPatterns(starts, keys, copies, orders, suited_starts, suited_keys, masks)


def tally_deals(question: EquityQuestion, deals: Shorts, weights: Floats) -> Showdowns:
    """`deals` has a row of combinations for each weight."""
    tally, tables = Showdowns.empty(question.players), lookup(question.variant)
    given = _Given(
        card_sums(question.board),
        question.to_come,
        question.gone,
        tables.keys[combos.HIGH] + tables.keys[combos.LOW],
        combos.MASKS,
        combos.CELL,
        pot_shares(question.players)[0],
    )
    _tally_deals(tables, _patterns(question.to_come), given, deals, weights, tally)
    return tally


@inlined
def _count_left(left: Ints, deck: Bits) -> None:
    for rank in range(13):
        cards = int(np.int64(count_bits(deck >> u64(rank) & u64(0x0001000100010001))))
        for earlier in range(5):
            left[5 * rank + earlier] = max(cards - earlier, 0)
    left[_NO_CARD] = 1


@inlined
def _ways(patterns: SuitPatterns, pattern: Bits, left: Ints) -> int:
    ways: int = patterns.orders[pattern]
    for card in range(5):
        ways *= left[patterns.copies[pattern, card]]
    return ways


@inlined
def _showdown(tables: Lookup, seats: Rows, key: Bits, ways: int, counts: Ints, kinds: Ints) -> None:
    """With no `kinds`, categories are not counted."""
    best = winners = u64(0)
    for player in range(len(seats)):
        value = max(plain_value(tables, seats[player]["key"] + key), seats[player]["flush"])
        winners = u64(0) if value > best else winners
        winners |= u64(value >= best) << u64(player)
        best = max(best, value)
        if len(kinds):
            kinds[player, tables.categories[value]] += ways
    counts[winners] += ways


@kernel
def _tally_deals(
    tables: Lookup,
    patterns: SuitPatterns,
    given: _Given,
    deals: Shorts,
    weights: Floats,
    tally: Showdowns,
) -> None:
    (board_key, board_mask), to_come, gone, keys, masks, cells, first_shares = given
    (winners, categories, grid), players = tally, deals.shape[1]
    plain, flushed = np.zeros(players, _HELD), np.zeros(players, _HELD)
    counts, left = np.zeros(len(winners), np.int64), np.zeros(_NO_CARD + 1, np.int64)
    kinds = np.zeros((players if to_come < 5 else 0, 10), np.int64)
    for deal in range(len(deals)):
        deck = ~gone
        for player in range(players):
            plain[player]["key"] = flushed[player]["key"] = board_key + keys[deals[deal, player]]
            deck &= ~masks[deals[deal, player]]
        _count_left(left, deck)
        for pattern in range(patterns.starts[to_come], patterns.starts[to_come + 1]):
            ways = _ways(patterns, u64(pattern), left)
            if ways:
                _showdown(tables, plain, patterns.keys[u64(pattern)], ways, counts, kinds)

        for suit in range(4):
            shift, needed = u64(16 * suit), 5
            for player in range(players):
                held = (board_mask | masks[deals[deal, player]]) >> shift & ONE_SUIT
                needed = min(needed, max(0, 5 - int(np.int64(count_bits(held)))))
            if needed <= to_come:
                _count_left(left, deck & ~(ONE_SUIT << shift))
            for size in range(needed, to_come + 1):
                others = range(patterns.starts[to_come - size], patterns.starts[to_come - size + 1])
                for suited in range(patterns.suited_starts[size], patterns.suited_starts[size + 1]):
                    if patterns.suited_masks[suited] & ~deck >> shift:
                        continue
                    for player in range(players):
                        held = (board_mask | masks[deals[deal, player]]) >> shift & ONE_SUIT
                        held |= patterns.suited_masks[suited]
                        flushed[player]["flush"] = tables.flushes[held]
                    for pattern in others:
                        ways = _ways(patterns, u64(pattern), left)
                        if ways:
                            key = patterns.suited_keys[suited] + patterns.keys[u64(pattern)]
                            _showdown(tables, plain, key, -ways, counts, kinds)
                            _showdown(tables, flushed, key, ways, counts, kinds)

        weight, cell = weights[deal], cells[deals[deal, 0]]
        for won in range(len(counts)):
            winners[won] += weight * counts[won]
            grid[cell, 0] += weight * counts[won] * first_shares[won]
            grid[cell, 1] += weight * counts[won]
            counts[won] = 0
        for player in range(len(kinds)):
            for category in range(10):
                categories[player, category] += weight * kinds[player, category]
                kinds[player, category] = 0
