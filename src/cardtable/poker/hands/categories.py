"""The readable definition of what beats what. Every faster evaluator is built from this one."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations, combinations_with_replacement

from cardtable.cards import Card, Rank


class Category(IntEnum):
    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


Strength = tuple[Category, tuple[Rank, ...]]  # The greater tuple is the better hand.

_WHEEL = (Rank.ACE, Rank.FIVE, Rank.FOUR, Rank.THREE, Rank.TWO)
_BY_GROUPS = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.ONE_PAIR,
}


def strength(five: Sequence[Card]) -> Strength:
    """The category of five cards, and the ranks that break a tie within it."""
    return strength_of([card.rank for card in five], len({card.suit for card in five}) == 1)


def strength_of(five: Sequence[Rank], suited: bool) -> Strength:
    groups, ranks = zip(*sorted({(five.count(r), r) for r in five}, reverse=True), strict=True)
    if groups in _BY_GROUPS:
        return _BY_GROUPS[groups], ranks
    if ranks != _WHEEL and ranks[0] - ranks[4] != 4:
        return (Category.FLUSH if suited else Category.HIGH_CARD), ranks
    top = Rank.FIVE if ranks == _WHEEL else ranks[0]
    if not suited:
        return Category.STRAIGHT, (top,)
    return (Category.ROYAL_FLUSH if top is Rank.ACE else Category.STRAIGHT_FLUSH), (top,)


@cache
def five_card_values() -> dict[tuple[tuple[Rank, ...], bool], int]:
    """Each distinct hand, as its rising ranks and whether it is suited, numbered from 1."""
    hands = [(five, True) for five in combinations(Rank, 5)]
    hands += [(five, False) for five in combinations_with_replacement(Rank, 5) if five[0] < five[4]]
    hands.sort(key=lambda hand: strength_of(*hand))
    return {hand: value for value, hand in enumerate(hands, 1)}


def category_of(value: int) -> Category:
    return Category(bisect_right(lowest_values(), value) - 1)


@cache
def lowest_values() -> list[int]:
    """The value at which each category begins."""
    hands = list(five_card_values())
    return [bisect_left(hands, c, key=lambda hand: strength_of(*hand)[0]) + 1 for c in Category]
