"""What each hand wins at folds and showdowns, in time linear in the number of hands.

A lane is one end of the betting. All the ends on a board have the same hands in the same order of
strength, so one sweep from the weakest hand to the strongest serves sixteen of them. It keeps the
sum of the other player's reach so far, and the part of that sum that holds each card. Taking off
the parts for a hand's two cards removes the hands that it blocks (Johanson, Waugh, Bowling and
Zinkevich, "Accelerating Best Response Calculation in Large Extensive Games", 2011).
"""

import numpy as np

from cardtable.support.kernels.arrays import Rows, Singles
from cardtable.support.kernels.compiled import inlined
from cardtable.support.kernels.lanes import Lanes, in_every_lane, load, store


@inlined
def pay_folds(
    own: Rows, other: Rows, reach: Singles, least: Lanes, by_card: Singles, values: Singles
) -> None:
    """Each hand gets `least` from every hand that it does not block."""
    total = _clear(by_card)
    for place in range(len(other)):
        total = total + _count(other, place, reach, by_card)
    for place in range(len(own)):
        store(values, place, _met(own, place, total, reach, by_card) * least)


@inlined
def pay_showdowns(
    own: Rows,
    other: Rows,
    reach: Singles,
    least: Lanes,
    for_wins: Lanes,
    for_ties: Lanes,
    by_card: Singles,
    values: Singles,
) -> None:
    """Add `for_wins` for each weaker hand, and `for_ties` for each that is no stronger."""
    total, counted, start = _clear(by_card), 0, 0
    while start < len(own):
        strength, end = _strength(own, start), start
        while counted < len(other) and _strength(other, counted) < strength:
            total = total + _count(other, counted, reach, by_card)
            counted += 1
        while end < len(own) and _strength(own, end) == strength:
            store(values, end, _unblocked(own, end, total, by_card) * for_wins)
            end += 1
        while counted < len(other) and _strength(other, counted) == strength:
            total = total + _count(other, counted, reach, by_card)
            counted += 1
        for place in range(start, end):
            tied = _met(own, place, total, reach, by_card) * for_ties
            store(values, place, load(values, place) + tied)
        start = end
    for place in range(counted, len(other)):
        total = total + _count(other, place, reach, by_card)
    for place in range(len(own)):
        sure = _met(own, place, total, reach, by_card) * least
        store(values, place, sure + load(values, place))


@inlined
def _strength(hands: Rows, place: int) -> int:
    """Places are made unsigned here and below, or each look would allow for a negative one."""
    return int(hands[np.uint64(place)].strength)


@inlined
def _clear(by_card: Singles) -> Lanes:
    for card in range(52):
        store(by_card, card, in_every_lane(0))
    return in_every_lane(0)


@inlined
def _count(hands: Rows, place: int, reach: Singles, by_card: Singles) -> Lanes:
    weight, hand = load(reach, place), hands[np.uint64(place)]
    high, low = hand.high, hand.low
    with_high, with_low = load(by_card, high) + weight, load(by_card, low) + weight
    store(by_card, high, with_high)
    store(by_card, low, with_low)
    return weight


@inlined
def _unblocked(hands: Rows, place: int, total: Lanes, by_card: Singles) -> Lanes:
    hand = hands[np.uint64(place)]
    return total - load(by_card, hand.high) - load(by_card, hand.low)


@inlined
def _met(hands: Rows, place: int, total: Lanes, reach: Singles, by_card: Singles) -> Lanes:
    """Once the hand's twin is counted. That holds both of its cards, and is taken off twice."""
    twin = hands[np.uint64(place)].twin
    return _unblocked(hands, place, total, by_card) + load(reach, twin)
