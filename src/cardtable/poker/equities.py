"""Each player's share of the pot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardtable.cards import Card
from cardtable.poker.ranges import Range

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


def equity(
    ranges: Sequence[Range | Cards],
    board: Cards = "",
    *,
    dead: Cards = "",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Equity:
    """Exact if that takes under about two seconds, and otherwise sampled to an error of 0.0002.

    `exact` forces either way, and giving `trials` forces sampling.
    """
    from cardtable.poker.showdown.calculation import Calculation

    calculation = Calculation(ranges, board, dead, exact, trials, seed, workers)
    calculation.run()
    return calculation.result()
