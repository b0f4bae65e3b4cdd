"""The value of a hand, from 1 to 7462, quickly.

Each card has a key, and a hand's key is their sum. From the low end it holds a four-bit counter
for each suit, a three-bit counter for each rank, and one bit for each card. The suit counters
start at 3, so that a fifth card sets the counter's top bit. A repeated card carries, which leaves
fewer card bits than cards.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from cardtable.cards import CARDS, Card, Rank, parse_cards
from cardtable.errors import InputError
from cardtable.poker.ranking import five_card_values

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_RANK_KEYS = {rank: 1 << 16 + 3 * (rank - 2) for rank in Rank}
_KEYS = tuple((1 << 4 * c.suit) + _RANK_KEYS[c.rank] + (1 << 55 + int(c)) for c in CARDS)


class _BestOfFive(dict[int, int]):
    """Values by rank counters, each worked out when it is first needed."""

    def __init__(self, suited: bool) -> None:
        self._suited = suited

    def __missing__(self, key: int) -> int:
        ranks = tuple(rank for rank, one in _RANK_KEYS.items() for _ in range(key // one % 8))
        if len(ranks) == 5:
            value = five_card_values()[ranks, self._suited]
        else:
            value = max(self[key - _RANK_KEYS[rank]] for rank in set(ranks))
        self[key] = value
        return value


_PLAIN = _BestOfFive(suited=False)
_FLUSHES = _BestOfFive(suited=True)


def evaluate(cards: str | Iterable[Card | str]) -> int:
    """The value of the best five of 5 to 7 cards: 1 is the worst, and 7462 a royal flush."""
    hand: Any = cards
    keys = _KEYS
    try:
        count = len(hand)
        if count == 7:  # Spelled out, since a loop would take a third longer.
            a, b, c, d, e, f, g = hand
            key = keys[a._number] + keys[b._number] + keys[c._number] + keys[d._number]
            key += keys[e._number] + keys[f._number] + keys[g._number] + 0x3333
        else:
            key = sum([keys[card._number] for card in hand], 0x3333)
    except (AttributeError, TypeError):
        return evaluate(five_to_seven(cards))
    if not 5 <= (key >> 55).bit_count() == count <= 7:
        return evaluate(five_to_seven(cards))  # This raises, naming the cause.
    if fifth := key & 0x8888:
        suit = fifth.bit_length() // 4 - 1
        return _FLUSHES[sum([_RANK_KEYS[card.rank] for card in hand if card.suit == suit])]
    return _PLAIN[key & 0x7FFFFFFFFF0000]


def evaluate_many(array: ArrayLike, *, workers: int | None = None) -> NDArray[np.uint16]:
    """The value of each row of an (n, 5 to 7) array of card numbers, in compiled code."""
    from cardtable.poker.bulk import evaluate_rows

    return evaluate_rows(array, workers)


def five_to_seven(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    hand = parse_cards(cards)
    if not 5 <= len(hand) <= 7:
        raise InputError(f"a poker hand has 5 to 7 cards, not {len(hand)}")
    return hand
