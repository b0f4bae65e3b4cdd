"""What players call a flop's texture."""

from collections.abc import Sequence

from cardtable.cards import Card, Rank
from cardtable.poker.ranges.holdings import STRAIGHTS

_SUITS = ("monotone", "two-tone", "rainbow")
_PAIRS = ("trips", "paired", "unpaired")
_HIGH = {rank: f"{rank.name.lower()}-high" for rank in sorted(Rank, reverse=True)[:5]}
_LOW, _CONNECTED, _DRY = "nine-high or lower", "straight possible", "no straight possible"

TEXTURES = ("all", *_SUITS[::-1], *_PAIRS[::-1], _CONNECTED, _DRY, *_HIGH.values(), _LOW)


def textures_of(flop: Sequence[Card]) -> tuple[str, str, str, str]:
    """Its suits, its pairs, whether it is connected, and its highest card."""
    ranks = {card.rank for card in flop}
    return (
        _SUITS[len({card.suit for card in flop}) - 1],
        _PAIRS[len(ranks) - 1],
        _CONNECTED if straights_on(flop) else _DRY,
        _HIGH.get(max(ranks), _LOW),
    )


def straights_on(flop: Sequence[Card]) -> int:
    """How many different straights two cards could make."""
    ranks = {card.rank for card in flop}
    return sum(len(straight & ranks) == 3 for straight in STRAIGHTS)
