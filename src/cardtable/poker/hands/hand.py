"""A poker hand that can be named, compared and explained."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from cardtable.cards import Card, Rank, spell
from cardtable.poker.hands.categories import Category, strength
from cardtable.poker.hands.evaluator import evaluate, five_to_seven

# How each category is said, and what its tie-breaking ranks are called, most telling first.
_KICKERS = ("kicker", "second kicker", "third kicker")
_CARDS = ("highest card", "second card", "third card", "fourth card", "fifth card")
_WORDS = {
    Category.HIGH_CARD: ("high card, {all}", _CARDS),
    Category.ONE_PAIR: ("one pair, {many[0]}, {rest} kickers", ("pair", *_KICKERS)),
    Category.TWO_PAIR: (
        "two pair, {many[0]} and {many[1]}, {one[2]} kicker",
        ("top pair", "second pair", "kicker"),
    ),
    Category.THREE_OF_A_KIND: (
        "three of a kind, {many[0]}, {rest} kickers",
        ("three of a kind", *_KICKERS),
    ),
    Category.STRAIGHT: ("straight, {one[0]} high", _CARDS),
    Category.FLUSH: ("flush, {all}", _CARDS),
    Category.FULL_HOUSE: ("full house, {many[0]} full of {many[1]}", ("three of a kind", "pair")),
    Category.FOUR_OF_A_KIND: (
        "four of a kind, {many[0]}, {one[1]} kicker",
        ("four of a kind", "kicker"),
    ),
    Category.STRAIGHT_FLUSH: ("straight flush, {one[0]} high", _CARDS),
    Category.ROYAL_FLUSH: ("royal flush", _CARDS),
}


@dataclass(frozen=True, order=True, init=False, repr=False)
class PokerHand:
    """The best five of 5 to 7 cards. Hands are ordered, equal and hashed by strength alone."""

    value: int
    category: Category = field(compare=False)
    tiebreak: tuple[Rank, ...] = field(compare=False)
    cards: tuple[Card, ...] = field(compare=False)
    dropped: tuple[Card, ...] = field(compare=False)

    def __init__(self, cards: str | Iterable[Card | str]) -> None:
        held = five_to_seven(cards)
        best = max(combinations(held, 5), key=strength)
        category, tiebreak = strength(best)
        ranks = [card.rank for card in best]

        def weight(card: Card) -> tuple[int, int]:
            is_low_ace = card.rank is Rank.ACE and tiebreak == (Rank.FIVE,)
            return ranks.count(card.rank), 1 if is_low_ace else card.rank

        vars(self).update(
            value=evaluate(best),
            category=category,
            tiebreak=tiebreak,
            cards=tuple(sorted(best, key=weight, reverse=True)),
            dropped=tuple(card for card in held if card not in best),
        )

    def compare(self, other: PokerHand) -> int:
        """1 if this hand wins, -1 if the other does, and 0 for a tie."""
        return (self > other) - (self < other)

    def is_high_card(self) -> bool:
        return self.category is Category.HIGH_CARD

    def is_one_pair(self) -> bool:
        return self.category is Category.ONE_PAIR

    def is_two_pair(self) -> bool:
        return self.category is Category.TWO_PAIR

    def is_three_of_a_kind(self) -> bool:
        return self.category is Category.THREE_OF_A_KIND

    def is_straight(self) -> bool:
        return self.category is Category.STRAIGHT

    def is_flush(self) -> bool:
        return self.category is Category.FLUSH

    def is_full_house(self) -> bool:
        return self.category is Category.FULL_HOUSE

    def is_four_of_a_kind(self) -> bool:
        return self.category is Category.FOUR_OF_A_KIND

    def is_straight_flush(self) -> bool:
        return self.category is Category.STRAIGHT_FLUSH

    def is_royal_flush(self) -> bool:
        return self.category is Category.ROYAL_FLUSH

    def __str__(self) -> str:
        one = [rank.name.lower() for rank in self.tiebreak]
        many = [_plural(rank) for rank in self.tiebreak]
        wording = _WORDS[self.category][0]
        return wording.format(one=one, many=many, all="-".join(one), rest="-".join(one[1:]))

    def __repr__(self) -> str:
        return f"PokerHand('{spell(self.cards + self.dropped)}')"


def what_decides(category: Category, wins: Sequence[Rank], loses: Sequence[Rank], word: str) -> str:
    """The first difference in the telling ranks of two hands. A low hand's `word` is "under"."""
    parts = zip(_WORDS[category][1], wins, loses, strict=False)
    part, better, worse = next(part for part in parts if part[1] != part[2])
    if part.endswith(("card", "kicker")):
        return f"the {part} decides, {better.name.lower()} {word} {worse.name.lower()}"
    return f"the {part} decides, {_plural(better)} {word} {_plural(worse)}"


def _plural(rank: Rank) -> str:
    return "sixes" if rank is Rank.SIX else f"{rank.name.lower()}s"
