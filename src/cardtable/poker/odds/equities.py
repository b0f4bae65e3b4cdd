"""Each player's share of the pot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardtable.errors import InputError
from cardtable.poker.hands.variant_names import named_variant
from cardtable.poker.odds.results import Cards, Effort, Equity
from cardtable.poker.ranges.range import Range

if TYPE_CHECKING:
    from cardtable.poker.odds.of_hands.method import HandCalculation
    from cardtable.poker.odds.of_ranges.method import RangeCalculation


def equity(
    ranges: Sequence[Range | Cards],
    board: Cards = "",
    *,
    variant: str = "holdem",
    dead: Cards = "",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> Equity:
    """Exact if that takes under about two seconds, and otherwise sampled to an error of 0.0002.

    `exact` forces either way, and giving `trials` forces sampling. Seven or more ranges that often
    need the same cards may stop at a greater error, which is each player's `stderr`.
    """
    calculation = prepare(ranges, board, dead, variant, Effort(exact, trials, seed, workers))
    calculation.run()
    return calculation.result()


def prepare(
    ranges: Sequence[Range | Cards], board: Cards, dead: Cards, variant: str, effort: Effort
) -> RangeCalculation | HandCalculation:
    """The question, checked and ready to run. Only its own variant's kernels are loaded."""
    game = named_variant(variant)
    if game.variant.has_draws:
        raise InputError(
            f"there is no equity in {game.title}, since it depends on how the players draw; "
            "hand compares the finished hands"
        )
    if game.has_ranges:
        from cardtable.poker.odds.of_ranges.method import RangeCalculation
        from cardtable.poker.odds.question import read_question

        return RangeCalculation(read_question(ranges, board, dead, game), effort)
    from cardtable.poker.odds.of_hands.unknowns import read_hands

    question = read_hands(ranges, board, dead, game)
    from cardtable.poker.odds.of_hands.method import HandCalculation

    return HandCalculation(question, effort)
