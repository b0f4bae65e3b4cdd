"""Solving heads-up hold'em. NumPy is loaded only when that begins."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cardtable.poker.odds.results import Cards
from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.sizes import USUAL_BETS, USUAL_RAISES, SizesText

if TYPE_CHECKING:
    from cardtable.poker.solver.push_fold import PushFold
    from cardtable.poker.solver.solution import Solution

USUAL_ACCURACY = 0.005


def solve_spot(
    ranges: Sequence[Range | Cards],
    board: Cards,
    *,
    pot: int,
    stack: int,
    bets: SizesText = USUAL_BETS,
    raises: SizesText = USUAL_RAISES,
    rake: float = 0.0,
    rake_cap: float | None = None,
    accuracy: float = USUAL_ACCURACY,
    workers: int | None = None,
) -> Solution:
    """Both players' strategies, solved until they can be exploited for only `accuracy` of the pot.

    The first range acts first. `rake` is a share of the final pot, and `rake_cap` is in chips.
    """
    from cardtable.poker.solver.solution import Solution
    from cardtable.poker.solver.spot import Attempt, read_spot

    spot = read_spot(ranges, board, pot, stack, bets, raises, rake, rake_cap)
    attempt = Attempt(spot, accuracy, workers)
    attempt.run()
    return Solution(attempt.solved())


def open_solution(path: str | os.PathLike[str], *, workers: int | None = None) -> Solution:
    """A solution that was saved."""
    from cardtable.poker.solver.saving import read_solved
    from cardtable.poker.solver.solution import Solution

    return Solution(read_solved(Path(path), workers))


def solve_push_fold(stack: float, *, ante: float = 0.0) -> PushFold:
    """The small blind goes all in or folds. Amounts are big blinds, before any is posted."""
    from cardtable.poker.solver.push_fold import push_or_fold

    return push_or_fold(stack, ante)
