"""The 169 classes of starting hand, such as AA, AKs and AKo."""

from functools import cache
from itertools import combinations
from pathlib import Path

from cardtable.cards import CARDS, Card

Combination = tuple[Card, Card]  # The higher card first.

COMBINATIONS: tuple[Combination, ...] = tuple((high, low) for low, high in combinations(CARDS, 2))
DATA = Path(__file__).parents[1] / "data"
LETTERS = "AKQJT98765432"

# The usual chart, row by row: pairs on the diagonal, and suited hands above it.
CHART = tuple(
    a + b if a == b else f"{a}{b}s" if row < column else f"{b}{a}o"
    for row, a in enumerate(LETTERS)
    for column, b in enumerate(LETTERS)
)


def class_of(hand: Combination) -> str:
    high, low = hand
    kind = "" if high.rank is low.rank else "s" if high.suit is low.suit else "o"
    return high.rank.letter + low.rank.letter + kind


@cache
def classes() -> dict[str, list[Combination]]:
    members: dict[str, list[Combination]] = {name: [] for name in CHART}
    for hand in COMBINATIONS:
        members[class_of(hand)].append(hand)
    return members


@cache
def best_first(short_deck: bool = False) -> list[str]:
    """The classes by their equity against a random hand."""
    name = "short-deck-best-first.txt" if short_deck else "best-first.txt"
    return (DATA / name).read_text("ascii").split()
