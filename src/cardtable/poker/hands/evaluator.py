"""The value of a hand, from 1 to 7462, quickly.

Each card has a key, and a hand's key is their sum. From the low end it holds the two numbers of
`rank_hash`, a four-bit counter for each suit, and a bit for each card. The suit counters start at
3, so that a fifth card sets the counter's top bit. A repeated card carries, which leaves fewer
card bits than cards. Each value is worked out when it is first needed.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from itertools import combinations
from typing import Any

from cardtable.cards import CARDS, Card, Rank, parse_cards
from cardtable.errors import InputError
from cardtable.poker.hands.categories import five_card_values
from cardtable.poker.hands.rank_hash import HIGH_PLACE, LOW_START, PLACES, rank_keys

_RANK_KEYS = rank_keys(high_shift=17)
_PLAIN = array("H", bytes(2 * PLACES))
_FLUSHES = array("H", bytes(2 << 13))

for _card in CARDS:
    _key = _RANK_KEYS[_card.rank - 2] + (1 << 31 + 4 * _card.suit) + (1 << 47 + int(_card))
    object.__setattr__(_card, "poker_key", _key)


def evaluate(cards: str | Iterable[Card | str]) -> int:
    """The value of the best five of 5 to 7 cards: 1 is the worst, and 7462 a royal flush."""
    hand: Any = cards
    try:
        count = len(hand)
        if count == 7:  # Spelled out, since a loop would take a third longer.
            a, b, c, d, e, f, g = hand
            key = a.poker_key + b.poker_key + c.poker_key + d.poker_key
            key += e.poker_key + f.poker_key + g.poker_key + (0x3333 << 31)
        else:
            key = sum([card.poker_key for card in hand], 0x3333 << 31)
    except (AttributeError, TypeError):
        return evaluate(five_to_seven(cards))
    if not 5 <= (key >> 47).bit_count() == count <= 7:
        return evaluate(five_to_seven(cards))  # This raises, naming the cause.
    if key & 0x8888 << 31:
        return _flush(hand, suit=((key & 0x8888 << 31).bit_length() - 35) // 4)
    place = LOW_START[key & 0x1FFFF] + HIGH_PLACE[key >> 17 & 0x3FFF]
    return _PLAIN[place] or _work_out(_PLAIN, place, [card.rank for card in hand])


def _flush(hand: Iterable[Card], suit: int) -> int:
    """Seven cards that hold a flush can hold nothing better in other suits."""
    place = sum([1 << card.rank - 2 for card in hand if card.suit == suit])
    return _FLUSHES[place] or _work_out(_FLUSHES, place, [r for r in Rank if place >> r - 2 & 1])


def _work_out(table: array[int], place: int, ranks: list[Rank]) -> int:
    values, suited = five_card_values(), table is _FLUSHES
    table[place] = max([values[five, suited] for five in combinations(sorted(ranks), 5)])
    return table[place]


def five_to_seven(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    hand = parse_cards(cards)
    if not 5 <= len(hand) <= 7:
        raise InputError(f"a poker hand has 5 to 7 cards, not {len(hand)}")
    return hand
