"""What an equity calculation takes and gives."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from cardtable.cards import Card

Cards = str | Iterable[Card | str]


class Effort(NamedTuple):
    """What the caller asked for, as `equity` takes it."""

    exact: bool | None
    trials: int | None
    seed: int | None
    workers: int | None


@dataclass(frozen=True)
class PlayerEquity:
    """`win` is the chance of taking the pot alone, and `tie` of sharing it.

    `categories`, the chance of ending in each, is empty before the flop and in razz.
    """

    range: str
    equity: float
    win: float
    tie: float
    stderr: float
    categories: dict[str, float]


@dataclass(frozen=True)
class HiLoEquity(PlayerEquity):
    """`scoop` is hi-lo's word for `win`. `high` and `low` count a half won alone or shared."""

    scoop: float
    high: float
    low: float


@dataclass(frozen=True)
class Equity:
    """`grid` is the first player's equity with each class that it can hold, such as AKs.

    It is empty in Omaha and stud.
    """

    exact: bool
    trials: int | None
    seed: int | None
    players: list[PlayerEquity]
    grid: dict[str, float]
