"""Two players: whether a number of tricks can be forced, against any defence."""

from typing import NamedTuple

import numpy as np

from cardtable.games.tricks.bits import ALL, CLUBS, NONE, ONE, tops, u64
from cardtable.games.tricks.expert.moves import Trick, after, distinct
from cardtable.support.kernels.arrays import Bits, Rows
from cardtable.support.kernels.compiled import count_bits, highest_bit, inlined, kernel, lowest_bit

NO, YES, UNKNOWN = 0, 1, -1
_SLOT_BITS = 15


class _Level(NamedTuple):
    hand: Bits  # Of whoever is to play.
    other: Bits
    trick: Trick
    need: int  # The tricks that the hand must still take.
    untried: Bits


def new_memory() -> Rows:
    """Each slot has a position's shape, and the least and the most that its leader can take."""
    return np.zeros(1 << _SLOT_BITS, [("shape", np.int64), ("least", np.int64), ("most", np.int64)])


@inlined
def _shape(leader: Bits, follower: Bits) -> np.int64:
    """Who holds the cards of each suit, in order. The ranks themselves do not matter."""
    shape = NONE
    for suit in range(4):
        cards, owners = (leader | follower) & CLUBS << u64(suit), ONE
        while cards:
            owners = owners << ONE | leader >> lowest_bit(cards) & ONE
            cards &= cards - ONE
        shape = shape << u64(14) | owners
    return np.int64(shape)


@inlined
def _cashable(leader: Bits, follower: Bits, trumps: Bits) -> np.int64:
    """Tricks that the leader can take from the top."""
    sure, total = tops(leader, follower), NONE
    for suit in range(4):
        cards = CLUBS << u64(suit)
        winners, against = count_bits(sure & cards), count_bits(follower & cards)
        if follower & trumps & ~cards:
            total += min(winners, against)
        else:
            total += count_bits(leader & cards) if winners >= against else winners
    return np.int64(total)


@inlined
def _recall(memory: Rows, leader: Bits, follower: Bits, trumps: Bits) -> Bits:
    """The position's slot, taken over if it held another."""
    shape = _shape(leader, follower)
    slot = u64(shape) * u64(0x9E3779B97F4A7C15) >> u64(64 - _SLOT_BITS)
    if memory[slot]["shape"] != shape:
        memory[slot]["shape"] = shape
        memory[slot]["least"] = _cashable(leader, follower, trumps)
        memory[slot]["most"] = count_bits(leader) - count_bits(tops(follower, leader) & trumps)
    return slot


@inlined
def _likeliest(untried: Bits, other: Bits, trick: Trick) -> Bits:
    if trick.waiting == 2:
        sure = tops(untried, other)
        return lowest_bit(sure) if sure else highest_bit(untried)
    return lowest_bit(untried & trick.better if untried & trick.better else untried)


@kernel
def can_force(
    hand: Bits,
    other: Bits,
    trick: Trick,
    trumps: Bits,
    card: Bits,
    need: int,
    memory: Rows,
    budget: int,
) -> tuple[int, int]:
    """Does playing `card` secure `need` more tricks? Returns the answer, and the budget left."""
    path = [_Level(hand, other, trick, need, ONE << card)]
    answer = UNKNOWN  # For the last level, once it is known.
    while budget > 0:
        hand, other, trick, need, untried = path[-1]
        if answer == YES or not untried:
            answer = YES if answer == YES else NO
            path.pop()
            if not path:
                return answer, budget
            if trick.led == ALL:
                slot = _recall(memory, hand, other, trumps)
                if answer == YES:
                    memory[slot]["least"] = need
                else:
                    memory[slot]["most"] = need - 1
            answer = answer if path[-1].trick.turn == trick.turn else 1 - answer
            continue
        budget -= 1
        card = _likeliest(untried, other, trick)
        path[-1] = _Level(hand, other, trick, need, untried ^ ONE << card)
        following = after(trick, card, 2, trumps)
        goes_on = following.turn == trick.turn
        if goes_on:
            hand, need = hand ^ ONE << card, need - 1
        else:  # The other must now take enough to leave this hand short.
            need = int(np.int64(count_bits(other))) - need + 1
            hand, other = other, hand ^ ONE << card
        answer = UNKNOWN
        if following.led == ALL:
            slot = _recall(memory, hand, other, trumps)
            if need <= memory[slot]["least"] or need > memory[slot]["most"]:
                answer = YES if (need <= memory[slot]["least"]) == goes_on else NO
                continue
        path.append(_Level(hand, other, following, need, distinct(hand, hand | other, following)))
    return UNKNOWN, 0
