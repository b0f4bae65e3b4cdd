"""The variants that `hand` and `equity` know by name, and the cards that each allows."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardtable.cards import Card
from cardtable.errors import InputError, quoted
from cardtable.poker.hands import variants
from cardtable.poker.hands.variants import Variant
from cardtable.support.words import suggestion

SHORT_DECK_RULE = "short deck is played with sixes to aces"


class NamedVariant(NamedTuple):
    title: str
    variant: Variant
    rule: str  # How many cards make a hand, for a message.
    sizes: Sequence[tuple[int, int]]  # A player's own cards and the board's, when they make one.

    @property
    def is_omaha(self) -> bool:
        return self.variant.rankings[0].from_hand is not None

    @property
    def has_ranges(self) -> bool:
        return self.variant.hand_size == 2

    @property
    def is_hi_lo(self) -> bool:
        return len(self.variant.rankings) == 2

    def check_deck(self, cards: Iterable[Card]) -> None:
        for card in cards:
            if card not in self.variant.deck:
                raise InputError(f"there is no {card}: {SHORT_DECK_RULE}")


def _omaha(title: str, hi_lo: bool) -> NamedVariant:
    rule = "a player holds 4, 5 or 6 cards, and plays exactly two with three from the board"
    sizes = [(own, shared) for own in (4, 5, 6) for shared in (3, 4, 5)]
    return NamedVariant(title, variants.omaha(4, hi_lo), rule, sizes)


def _stud(title: str, variant: Variant) -> NamedVariant:
    rule = "a hand is the best five of 5 to 7 cards, of which at most one is shared"
    sizes = [(total - shared, shared) for total in (5, 6, 7) for shared in (0, 1)]
    return NamedVariant(title, variant, rule, sizes)


_ANY_FIVE = [(own, total - own) for total in (5, 6, 7) for own in range(total + 1)]
NAMED = {
    "holdem": NamedVariant("hold'em", variants.HOLDEM, "a hand has 5 to 7 cards", _ANY_FIVE),
    "omaha": _omaha("Omaha", hi_lo=False),
    "omaha-hi-lo": _omaha("Omaha hi-lo", hi_lo=True),
    "short-deck": NamedVariant(
        "short deck",
        variants.SHORT_DECK,
        "a hand is the best five of a player's two cards and a board of 3 to 5",
        [size for total in (5, 6, 7) for size in ((2, total - 2), (total, 0))],
    ),
    "stud": _stud("stud", variants.STUD),
    "stud-hi-lo": _stud("stud hi-lo", variants.STUD_HI_LO),
    "razz": _stud("razz", variants.RAZZ),
    "deuce-seven": NamedVariant(
        "deuce-seven", variants.SINGLE_DRAW, "a hand has five cards and there is no board", [(5, 0)]
    ),
    "badugi": NamedVariant(
        "badugi", variants.BADUGI, "a hand has four cards and there is no board", [(4, 0)]
    ),
}


def named_variant(name: str) -> NamedVariant:
    if not isinstance(name, str) or name.lower() not in NAMED:
        raise InputError(f"there is no variant {quoted(name)}: {suggestion(str(name), NAMED)}")
    return NAMED[name.lower()]
