"""Tricks inside kernels. A set of cards is 52 bits, numbered as `int(card)`."""

import numpy as np

from cardtable.support.kernels.arrays import Bits
from cardtable.support.kernels.compiled import count_bits, highest_bit, inlined, lowest_bit

u64 = np.uint64

CLUBS = u64(0x1111111111111)
NONE, ONE, ALL = u64(0), u64(1), u64(2**52 - 1)


@inlined
def suit_of(card: Bits) -> Bits:
    """All the cards of this card's suit."""
    return CLUBS << (card & u64(3))


@inlined
def beating(best: Bits, trumps: Bits) -> Bits:
    """The cards that would take the trick from `best`."""
    suit = suit_of(best)
    return suit & ~((u64(2) << best) - ONE) | trumps & ~suit


@inlined
def tops(hand: Bits, others: Bits) -> Bits:
    """The cards of a hand with none of `others` above them in their suit."""
    others |= others >> u64(4)
    others |= others >> u64(8)
    others |= others >> u64(16)
    return hand & ~(others | others >> u64(32))


@inlined
def cheapest(cards: Bits, trumps: Bits) -> Bits:
    plain = cards & ~trumps
    return lowest_bit(plain if plain else cards)


@inlined
def longest_suit(hand: Bits) -> Bits:
    longest = hand & CLUBS
    for suit in range(1, 4):
        cards = hand & CLUBS << u64(suit)
        longest = cards if count_bits(cards) > count_bits(longest) else longest
    return longest


@inlined
def heuristic_lead(hand: Bits, others: Bits) -> Bits:
    """With `heuristic_follow`, the twin of `bots.Heuristic`."""
    sure = tops(hand, others)
    return highest_bit(sure) if sure else lowest_bit(longest_suit(hand))


@inlined
def heuristic_follow(
    hand: Bits, others: Bits, led: Bits, better: Bits, trumps: Bits, last: bool
) -> Bits:
    choices = hand & led if hand & led else hand
    takers = choices & better & (ALL if last else tops(hand, others) | ~led)
    return cheapest(takers if takers else choices, trumps)
