"""Hands of which only some cards are known, as players write them: AsKs**, AAxx, A23."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cardtable.cards import Card, Rank, parse_cards, spell
from cardtable.errors import InputError, quoted

_NO_RANGES = "Ranges are for hold'em and short deck"
_RANKS = {rank.letter: rank for rank in Rank} | {"10": Rank.TEN, "1": Rank.ACE}
_PIECE = re.compile(r"(10|[1-9TJQKA])([CDHS♣♦♥♠♧♢♡♤]?)|[*X]")
_BETWEEN = re.compile(r"""[\s,;\[\](){}'"\ufe0e\ufe0f]+""")


class PartialHand(NamedTuple):
    """Any hand that has these cards, and others of at least these ranks, is equally likely."""

    text: str
    cards: tuple[Card, ...] = ()
    ranks: tuple[Rank, ...] = ()  # Of cards whose suit is not known.
    unknown: int = 0

    @property
    def size(self) -> int:
        """The number of cards written, which is 0 for `random`."""
        return len(self.cards) + len(self.ranks) + self.unknown


def read_partial_hand(given: str | Iterable[Card | str]) -> PartialHand:
    if not isinstance(given, str):
        given = spell(parse_cards(given), "")
    text = " ".join(given.split())
    if text.lower() in ("random", "any", "*"):
        return PartialHand(text)
    letters = _BETWEEN.sub("", text).upper()
    if not letters:
        raise InputError("a hand is empty: write its cards, or random")
    pieces = list(_PIECE.finditer(letters))
    if sum(len(piece[0]) for piece in pieces) < len(letters):
        return PartialHand(text, _whole_cards(text))
    cards = parse_cards([piece[1] + piece[2].lower() for piece in pieces if piece[2]])
    ranks = tuple(_RANKS[piece[1]] for piece in pieces if piece[1] and not piece[2])
    if ranks and re.search(r"[2-9TJQKA]{2}[SO]? ?[,;]", text.upper()):
        raise InputError(f"{quoted(text)} looks like a list of hands; give one. {_NO_RANGES}")
    return PartialHand(text, cards, ranks, len(pieces) - len(cards) - len(ranks))


def _whole_cards(text: str) -> tuple[Card, ...]:
    """For the other spellings, such as H10."""
    try:
        return parse_cards(text)
    except InputError as error:
        if not text.isascii() or "is not a card" not in str(error):
            raise
    raise InputError(
        f"{quoted(text)} is not a hand: write each card as As, as A if its suit is not known, "
        f"or as x if nothing is. {_NO_RANGES}"
    )
