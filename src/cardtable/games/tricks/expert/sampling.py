"""Three or more players: each card is tried in the same sampled deals."""

from typing import NamedTuple

import numpy as np

from cardtable.games.tricks.bits import NONE, ONE, u64
from cardtable.games.tricks.expert.moves import (
    TRICK_WORTH,
    Position,
    Trick,
    add_playout,
    after,
    distinct,
    share_of,
)
from cardtable.games.tricks.expert.playouts import Opponents, draw_styles, play_out
from cardtable.support.kernels.arrays import Bits, BitsArray, Floats, Ints, Rows
from cardtable.support.kernels.compiled import count_bits, inlined, kernel, lowest_bit
from cardtable.support.kernels.generator import below, next_bits

ENDING = 10  # With no more cards than this left, a deal is solved and not played out.


class _Branch(NamedTuple):
    """A choice on the way to the end of a solved deal."""

    trick: Trick
    untried: Bits
    card: Bits  # The one being tried.
    best: float  # The most that any card has been worth so far.


@kernel
def redeal(state: Bits, seats: BitsArray, cards: BitsArray, odds: Floats, deals: BitsArray) -> None:
    """Fill `deals` with hands by seat, each deal as likely as the product of its `odds`.

    This is a Metropolis walk from a possible deal. It turns three cards round at a time, or two if
    a place is drawn twice, since swaps alone cannot reach every deal when suits are lacking.
    """
    count = len(cards)
    for deal in range(-20, len(deals)):  # The first few only leave the starting deal behind.
        for step in range(count):
            state, bits = next_bits(state)
            bits, b = below(bits, count)
            bits, c = below(bits, count)
            a, c = u64(step), c if step % 4 == 0 and c != u64(step) else b
            old = odds[seats[a], cards[a]] * odds[seats[b], cards[b]]
            new = odds[seats[a], cards[b]] * odds[seats[c], cards[a]]
            if b != c:
                old *= odds[seats[c], cards[c]]
                new *= odds[seats[b], cards[c]]
            if a != b and new * 2.0**32 > old * (bits >> u64(32)):
                first = cards[a]
                cards[a] = cards[b]
                cards[b] = cards[c]
                cards[c] = first
        if deal >= 0:
            for place in range(count):
                deals[deal, seats[place]] |= ONE << cards[place]


@inlined
def _worth(won: Ints, seat: int) -> float:
    return share_of(won, seat) + TRICK_WORTH * int(won[seat])


@inlined
def _solve(hands: BitsArray, won: Ints, left: Bits, trick: Trick, trumps: Bits, ends: Ints) -> None:
    """Finish the game as it goes if all see every card and each plays for their own share."""
    players = len(hands)
    path = [_Branch(trick, distinct(hands[trick.turn], left, trick), NONE, -1.0)]
    while True:
        trick, untried, card, best = path[-1]
        if untried:
            card = lowest_bit(untried)
            path[-1] = _Branch(trick, untried ^ ONE << card, card, best)
            hands[trick.turn] ^= ONE << card
            left ^= ONE << card
            trick = after(trick, card, players, trumps)
            won[trick.turn] += trick.waiting == players
            path.append(_Branch(trick, distinct(hands[trick.turn], left, trick), NONE, -1.0))
            continue
        path.pop()
        depth = len(path)
        if not left:
            _copy(won, ends[depth])
        if not depth:
            _copy(ends[0], won)
            return
        won[trick.turn] -= trick.waiting == players
        trick, untried, card, best = path[-1]
        hands[trick.turn] |= ONE << card
        left |= ONE << card
        worth = _worth(ends[depth], trick.turn)
        if worth > best:
            path[-1] = _Branch(trick, untried, card, worth)
            _copy(ends[depth], ends[depth - 1])


@inlined
def _copy(source: Ints, target: Ints) -> None:
    for place in range(len(source)):
        target[place] = source[place]


@kernel
def try_cards(
    state: Bits,
    deals: BitsArray,
    position: Position,
    opponents: Opponents,
    cards: BitsArray,
    totals: Rows,
) -> None:
    """Add to `totals[card]` a deal, a share of the win and the tricks taken, for each deal."""
    won, left, trick, trumps = position
    patience, weights = opponents
    me, players = trick.turn, len(won)
    hands, tricks = np.empty(players, np.uint64), np.empty(players, np.int64)
    ends = np.empty((ENDING + 1, players), np.int64)
    for deal in range(len(deals)):
        state, style = draw_styles(state, patience)
        state, luck = next_bits(state)  # The same for each card, so that it cancels.
        for card in cards:
            for seat in range(players):
                hands[seat], tricks[seat] = deals[deal, seat], won[seat]
            hands[me] ^= ONE << card
            rest, following = left ^ ONE << card, after(trick, card, players, trumps)
            tricks[following.turn] += following.waiting == players
            if count_bits(rest) <= ENDING:
                _solve(hands, tricks, rest, following, trumps, ends)
            else:
                play_out(luck, hands, tricks, rest, following, trumps, style, weights)
            add_playout(totals, card, tricks, me)
