"""Each player's share of the pot."""

from collections.abc import Sequence

from cardtable.poker.ranges import Range
from cardtable.poker.showdown.results import Cards, Equity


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
