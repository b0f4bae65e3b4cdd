"""Every runout of given hands, without visiting each.

Runouts are first counted by their ranks alone, as if nobody made a flush. A board can give flushes
in only one suit, so each suit is then corrected for on its own: its cards in the runout are
listed, and the few others again count only by rank.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, combinations, combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from cardtable.poker.lookup import NO_CARDS, Lookup, lookup, plain_value, u64
from cardtable.poker.showdown import combos
from cardtable.poker.showdown.question import Question, Showdowns, pot_shares
from cardtable.support.compiled import count_bits, inlined, kernel

ORDERS = 120  # Each runout counts this many times, so that no count needs dividing.
_NO_CARD = 65


class Patterns(NamedTuple):
    """Lists of ranks in order of size. Those of size n are from `starts[n]` to `starts[n + 1]`."""

    starts: Any
    keys: Any
    copies: Any  # For each card, 5 * its rank + how many of that rank came before it.
    orders: Any
    suited_starts: Any
    suited_keys: Any
    suited_masks: Any


@cache
def _patterns(most: int) -> Patterns:
    rank_keys = (lookup().keys[:52:4] & ~u64(0xFFFF << 32)).tolist()

    def listed(choose: Any) -> Iterator[Any]:
        by_size = [list(choose(range(13), size)) for size in range(most + 1)]
        every = [ranks for same_size in by_size for ranks in same_size]
        yield every
        yield np.array([*accumulate(map(len, by_size), initial=0)])
        yield np.array([sum(map(rank_keys.__getitem__, ranks)) for ranks in every], u64)

    plain, starts, keys = listed(combinations_with_replacement)
    suited, suited_starts, suited_keys = listed(combinations)
    ranks = np.array([(*each, *[13] * (5 - len(each))) for each in plain])
    earlier = np.tril(ranks[:, :, None] == ranks[:, None], -1).sum(axis=2) * (ranks < 13)
    masks = np.array([sum(1 << rank for rank in each) for each in suited], u64)
    copies, orders = (5 * ranks + earlier).astype(np.uint8), ORDERS // (earlier + 1).prod(axis=1)
    return Patterns(starts, keys, copies, orders, suited_starts, suited_keys, masks)


def tally_deals(question: Question, deals: Any, weights: Any) -> Showdowns:
    """`deals` has a row of combinations for each weight."""
    tally, tables = Showdowns.empty(question.players), lookup()
    board = (
        tables.keys[question.board_cards].sum() + NO_CARDS,
        tables.masks[question.board_cards].sum(),
    )
    hands = tables.keys[combos.HIGH] + tables.keys[combos.LOW], combos.MASKS, combos.CELL
    given = _patterns(question.to_come), question.to_come, *board, question.gone, *hands
    _tally_deals(tables, *given, deals, weights, pot_shares(question.players)[0], *tally)
    return tally


@inlined
def _count_left(left: Any, deck: Any) -> None:
    for rank in range(13):
        cards = np.int64(count_bits(deck >> u64(rank) & u64(0x0001000100010001)))
        for earlier in range(5):
            left[5 * rank + earlier] = max(cards - earlier, 0)
    left[_NO_CARD] = 1


@inlined
def _ways(patterns: Patterns, pattern: Any, left: Any) -> Any:
    ways = patterns.orders[pattern]
    for card in range(5):
        ways *= left[patterns.copies[pattern, card]]
    return ways


@inlined
def _showdown(tables: Lookup, seats: Any, key: Any, ways: int, counts: Any, kinds: Any) -> None:
    """`seats` holds each player's key and flush. With no `kinds`, categories are not counted."""
    best = winners = u64(0)
    for player in range(len(seats)):
        value = max(u64(plain_value(tables, seats[player, 0] + key)), seats[player, 1])
        winners = u64(0) if value > best else winners
        winners |= u64(value >= best) << u64(player)
        best = max(best, value)
        if len(kinds):
            kinds[player, tables.categories[value]] += ways
    counts[winners] += ways


@kernel
def _tally_deals(
    tables: Lookup,
    patterns: Patterns,
    to_come: int,
    board_key: Any,
    board_mask: Any,
    gone: Any,
    keys: Any,
    masks: Any,
    cells: Any,
    deals: Any,
    weights: Any,
    first_shares: Any,
    winners: Any,
    categories: Any,
    grid: Any,
) -> None:
    players = deals.shape[1]
    plain, flushed = np.zeros((players, 2), np.uint64), np.zeros((players, 2), np.uint64)
    counts, left = np.zeros(len(winners), np.int64), np.zeros(_NO_CARD + 1, np.int64)
    kinds = np.zeros((players if to_come < 5 else 0, 10), np.int64)
    for deal in range(len(deals)):
        deck = ~gone
        for player in range(players):
            plain[player, 0] = flushed[player, 0] = board_key + keys[deals[deal, player]]
            deck &= ~masks[deals[deal, player]]
        _count_left(left, deck)
        for pattern in range(patterns.starts[to_come], patterns.starts[to_come + 1]):
            ways = _ways(patterns, u64(pattern), left)
            if ways:
                _showdown(tables, plain, patterns.keys[u64(pattern)], ways, counts, kinds)

        for suit in range(4):
            shift, needed = u64(16 * suit), 5
            for player in range(players):
                held = (board_mask | masks[deals[deal, player]]) >> shift & u64(0x1FFF)
                needed = min(needed, max(0, 5 - int(np.int64(count_bits(held)))))
            if needed <= to_come:
                _count_left(left, deck & ~(u64(0x1FFF) << shift))
            for size in range(needed, to_come + 1):
                others = range(patterns.starts[to_come - size], patterns.starts[to_come - size + 1])
                for suited in range(patterns.suited_starts[size], patterns.suited_starts[size + 1]):
                    if patterns.suited_masks[suited] & ~deck >> shift:
                        continue
                    for player in range(players):
                        held = (board_mask | masks[deals[deal, player]]) >> shift & u64(0x1FFF)
                        flushed[player, 1] = tables.flushes[held | patterns.suited_masks[suited]]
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
