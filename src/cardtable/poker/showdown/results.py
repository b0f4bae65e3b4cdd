"""What an equity calculation gives."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardtable.cards import Card

Cards = str | Iterable[Card | str]


@dataclass(frozen=True)
class PlayerEquity:
    """`win` is the chance of taking the pot alone, and `tie` of sharing it.

    `categories`, the chance of ending in each, is empty before the flop.
    """

    range: str
    equity: float
    win: float
    tie: float
    stderr: float
    categories: dict[str, float]


@dataclass(frozen=True)
class Equity:
    """`grid` is the first player's equity with each class that it can hold, such as AKs."""

    exact: bool
    trials: int | None
    seed: int | None
    players: list[PlayerEquity]
    grid: dict[str, float]
