"""The kernel that deals the unseen cards and plays on. Only suits matter.

A hand is one number, with three bits for the count of each suit.
"""

import numpy as np

from cardtable.support.kernels.arrays import Bits, Floats, Ints, Rows
from cardtable.support.kernels.compiled import inlined, kernel
from cardtable.support.kernels.generator import below, next_bits

HANDS = 1 << 12
_ROUNDS = 30  # A game that is not over by then counts as lost.
_HASTE = 0.98  # A win is worth this much less for each round, as the forecast grows less sure.
PLAN = np.dtype([("keep", int), ("give", int), ("share", float), ("worth", float)])


@inlined
def _count(hand: int, suit: int) -> int:
    return hand >> 3 * suit & 7


@inlined
def _one(suit: int) -> int:
    return 1 << 3 * suit


@inlined
def _likelihood(hand: int, given: Ints, received: Ints, passing: Floats) -> float:
    """How likely a player's passes were, latest first, if this is the hand that they left."""
    chance = 1.0
    for suit in range(4):
        if _count(hand, suit) == 7:
            chance = 1e-30  # It would have won. Not 0, so that the walk can start here and leave.
    for back in range(len(given)):
        hand += _one(given[back]) - _one(received[back])
        chance *= passing[hand, given[back]] / _count(hand, given[back])
    return chance


@inlined
def _pick(chances: Floats, hand: int, bits: Bits) -> int:
    lot = (bits >> np.uint64(11)) * 2.0**-53
    first = chances[hand, 0]
    second = first + chances[hand, 1]
    return int((lot >= first) + (lot >= second) + (lot >= 1.0 - chances[hand, 3]))


@inlined
def _spare_suit(hand: int, keep: int, next_hand: int) -> int:
    """What the expert passes later on: not its own suit, and little help to the next player."""
    best, least = keep, 99
    for suit in range(4):
        cost = _count(hand, suit) + _count(next_hand, suit)
        if suit != keep and _count(hand, suit) and cost < least:
            best, least = suit, cost
    return best


@inlined
def _play_out(state: Bits, hands: Ints, keep: int, give: int, passing: Floats) -> tuple[float, int]:
    """Seat 0's share of the win, and the rounds that it took."""
    for rounds in range(_ROUNDS):
        first = coming = _spare_suit(hands[0], keep, hands[1]) if rounds else give
        winners = 0
        for seat in range(1, len(hands)):
            state, bits = next_bits(state)
            going = _pick(passing, hands[seat], bits)
            hands[seat] += _one(coming) - _one(going)
            winners += _count(hands[seat], coming) == 7
            coming = going
        hands[0] += _one(coming) - _one(first)
        if _count(hands[0], coming) == 7:
            return 1.0 / (winners + 1), rounds
        if winners:
            break
    return 0.0, 0


@kernel
def deal_unseen(
    state: Bits, hands: Ints, seats: Ints, suits: Ints, passes: Ints, passing: Floats, deals: Ints
) -> None:
    """Fill `deals` by a Metropolis walk, so that each is as likely as it makes the passes.

    Each unseen card has one of `suits` and one of `seats`, which is 0 if it is out of play.
    """
    known = np.zeros((len(hands), HANDS))  # Likelihoods, worked out when first met.
    mine = hands[0]
    for deal in range(-10, len(deals)):
        for one in range(len(seats)):
            state, bits = next_bits(state)
            bits, other = below(bits, len(seats))
            a, b = seats[one], seats[other]
            if a == b or suits[one] == suits[other]:
                continue
            change, odds = _one(suits[other]) - _one(suits[one]), 1.0
            for seat, step in (a, change), (b, -change):
                if seat:
                    for hand in hands[seat], hands[seat] + step:
                        if not known[seat, hand]:
                            given, received = passes[seat], passes[seat - 1]
                            known[seat, hand] = _likelihood(hand, given, received, passing)
                    odds *= known[seat, hands[seat] + step] / known[seat, hands[seat]]
            if odds * 2.0**32 > bits >> np.uint64(32):
                hands[a] += change
                hands[b] -= change
                hands[0] = mine
                suits[one], suits[other] = suits[other], suits[one]
        for seat in range(len(hands)):
            deals[max(deal, 0), seat] = hands[seat]


@kernel
def try_plans(state: Bits, deals: Ints, plans: Rows, passing: Floats) -> None:
    """For each plan, a suit to keep and one to give now, add up its `share` and `worth`."""
    hands = np.empty(deals.shape[1], np.int64)
    for deal in range(len(deals)):
        state, luck = next_bits(state)  # The same for each plan, so that it cancels.
        for plan in plans:
            for seat in range(len(hands)):
                hands[seat] = deals[deal, seat]
            share, rounds = _play_out(luck, hands, plan["keep"], plan["give"], passing)
            plan["share"] += share
            plan["worth"] += share * _HASTE**rounds
