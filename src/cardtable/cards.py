"""Cards, the deck, and the ways people write them."""

from __future__ import annotations

import random
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from functools import total_ordering
from typing import NoReturn, SupportsIndex

from cardtable.errors import InputError, quoted, whole_number


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def letter(self) -> str:
        return "23456789TJQKA"[self - 2]


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "cdhs"[self]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]

    def __bool__(self) -> bool:
        return True  # Or `if view.trump:` would miss clubs.

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


@total_ordering
class Card:
    """One of the 52 cards, numbered `4 * (rank - 2) + suit`, or one of the two `JOKERS`.

    There is one object for each card, so equal cards are identical. A joker's `rank` and `suit`
    are `None`.
    """

    __slots__ = ("_number", "_text", "poker_key", "rank", "suit")
    rank: Rank
    suit: Suit
    _number: int
    poker_key: int  # Set by the evaluator, for which a look-up would take a fifth of its time.
    _text: str

    def __new__(cls, number: SupportsIndex) -> Card:
        return CARDS[whole_number("a card's number", number, 0, 51)]

    @staticmethod
    def parse(text: str) -> Card:
        """Read one card: `Th`, `10h`, `H10` and `T♥` are all the ten of hearts."""
        if not isinstance(text, str):
            raise InputError(f"{quoted(text)} is not the text of a card")
        if text in _BY_SPELLING:
            return _BY_SPELLING[text]
        if joker := _JOKER_SPELLINGS.get(" ".join(text.lower().split())):
            return joker
        cards = parse_cards(text)
        if len(cards) != 1:
            raise InputError(f"{quoted(text)} is not one card: write it like Ah or 10c")
        return cards[0]

    @property
    def is_joker(self) -> bool:
        return self._number >= len(CARDS)

    def __int__(self) -> int:
        return self._number

    def __hash__(self) -> int:
        return self._number  # Not the address, so that a set of cards has one order in every run.

    def __lt__(self, other: Card) -> bool:
        return self._number < other._number if isinstance(other, Card) else NotImplemented

    def __str__(self) -> str:
        return self._text

    def __format__(self, spec: str) -> str:
        return format(self._text, spec)

    def __repr__(self) -> str:
        return self._text  # So that a hand prints as (Ah, Kd).

    def __reduce__(self) -> tuple[Callable[[int], Card], tuple[int]]:
        return numbered, (self._number,)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a card cannot be changed")


def _make_card(number: int, text: str, rank: Rank | None = None, suit: Suit | None = None) -> Card:
    card = object.__new__(Card)
    values = number, text, 0, rank, suit
    for name, value in zip(Card.__slots__, values, strict=True):
        object.__setattr__(card, name, value)
    return card


CARDS = tuple(_make_card(4 * (r - 2) + s, r.letter + s.letter, r, s) for r in Rank for s in Suit)
JOKERS = _make_card(52, "Xb"), _make_card(53, "Xr")  # The black and the red.
EVERY_CARD = CARDS + JOKERS
UNKNOWN = "??"  # How records and hand histories write a card that nobody saw.


def numbered(number: int) -> Card:
    return EVERY_CARD[number]


class Deck:
    """A pile to deal from, top card first. By default it is all 52 cards, in order."""

    def __init__(self, cards: str | Iterable[Card | str] = CARDS) -> None:
        self._cards = list(parse_cards(cards))

    def shuffle(self, rng: random.Random | None = None) -> None:
        """Shuffle in place. A bot passes `self.rng`, so that a seed repeats its play."""
        (rng or random.SystemRandom()).shuffle(self._cards)

    def deal(self, count: int) -> tuple[Card, ...]:
        """Take cards from the top."""
        count = whole_number("the number of cards to deal", count, 0, len(self))
        dealt = tuple(self._cards[:count])
        del self._cards[:count]
        return dealt

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __repr__(self) -> str:
        return f"Deck('{spell(self)}')"


def _spellings(card: Card) -> Iterator[str]:
    ranks = [card.rank.letter, *{Rank.TEN: ["10"], Rank.ACE: ["1"]}.get(card.rank, [])]
    suits = [card.suit.letter, card.suit.symbol, "♧♢♡♤"[card.suit]]
    for rank in {*ranks, *map(str.lower, ranks)}:
        for suit in {*suits, *map(str.upper, suits)}:
            yield rank + suit
            yield suit + rank


_BY_SPELLING = {spelling: card for card in CARDS for spelling in _spellings(card)}
_JOKER_SPELLINGS = dict.fromkeys(["xb", "joker", "black joker"], JOKERS[0])
_JOKER_SPELLINGS |= dict.fromkeys(["xr", "red joker"], JOKERS[1])
_WORD = re.compile(r"""[^\s,;\[\](){}'"]+""")
_EMOJI_SELECTORS = dict.fromkeys([0xFE0E, 0xFE0F])


def parse_cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Read distinct cards, joined (`AhKd`) or parted by spaces, commas or line ends."""
    if isinstance(cards, str | Card):
        cards = [cards]
    elif not isinstance(cards, Iterable):
        raise InputError(f"{quoted(cards)} is not a list of cards")
    found: dict[Card, None] = {}
    for item in cards:
        for text, card in _read(item):
            if card in found:
                written = "" if text == str(card) else f" (as {quoted(text)})"
                raise InputError(f"{card} appears twice{written}")
            found[card] = None
    return tuple(found)


def _read(item: object) -> Iterator[tuple[str, Card]]:
    """The cards in one item of a list, each with the text that named it."""
    if isinstance(item, Card):
        if item.is_joker:
            raise InputError(f"{item} is a joker, and only the 52 cards can be used here")
        yield str(item), item
    elif isinstance(item, str):
        for word in _WORD.finditer(item.translate(_EMOJI_SELECTORS)):
            yield from _read_word(word[0])
    else:
        raise InputError(f"{quoted(item)} is not a card: give a Card, or text like Ah")


def _read_word(word: str) -> Iterator[tuple[str, Card]]:
    start = 0
    while start < len(word):
        text = word[start : start + 3]  # The longer reading first: H10 is not H1 and a 0.
        if text not in _BY_SPELLING:
            text = text[:2]
        if text not in _BY_SPELLING:
            raise InputError(_why_no_card(text, word))
        yield text, _BY_SPELLING[text]
        start += len(text)


def _why_no_card(text: str, word: str) -> str:
    where = quoted(text) if text == word else f"{quoted(text)} in {quoted(word)}"
    for char in text:
        if not char.isascii() and char not in "♣♦♥♠♧♢♡♤":
            name = unicodedata.name(char, f"U+{ord(char):04X}").lower()
            return f"{where} is not a card: {quoted(char)} is the {name}; use Latin letters"
    return f"{where} is not a card: write a rank (2-9, T, J, Q, K, A) and a suit (c, d, h, s)"


def spell(cards: Iterable[Card | None], separator: str = " ") -> str:
    """Cards as text; `None` is an unknown card."""
    return separator.join([card._text if card else UNKNOWN for card in cards])


def by_suit(card: Card) -> tuple[int, int]:
    """The sort key of a hand as people hold it, with any jokers last."""
    return (card.suit, card.rank) if card.suit else (len(Suit), int(card))
