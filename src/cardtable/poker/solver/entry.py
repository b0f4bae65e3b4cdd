"""Solving hold'em. NumPy is loaded only when that begins."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardtable.poker.odds.results import Cards
from cardtable.poker.ranges.range import Range
from cardtable.poker.ranges.starting_hands import Combination
from cardtable.poker.solver.preflop.betting import PreflopState
from cardtable.poker.solver.preflop.reading import is_line, plays_in, read_table, settings_in
from cardtable.poker.solver.spots.terms import USUAL_ACCURACY, Chips, Locks, SpotTerms
from cardtable.poker.solver.tree.lines import words_of
from cardtable.poker.solver.tree.sizes import SizesText
from cardtable.support.progress import Progress, no_progress

if TYPE_CHECKING:
    from cardtable.poker.solver.flops.report import FlopsReport
    from cardtable.poker.solver.preflop.points import PreflopSolution
    from cardtable.poker.solver.push_fold.solving import PushFold
    from cardtable.poker.solver.solution.points import Solution

USUAL_FLOPS = 49


def solve_spot(
    ranges: Sequence[Range | Cards] = (),
    board: Cards = "",
    *,
    preflop: str = "",
    pot: Chips | None = None,
    stack: Chips | None = None,
    bets: SizesText | None = None,
    raises: SizesText | None = None,
    leads: SizesText | None = None,
    raise_cap: int | None = None,
    all_in_under: float = 0.0,
    merge: float = 0.0,
    rake: float = 0.0,
    rake_cap: Chips | None = None,
    stacks: Sequence[Chips] = (),
    prizes: Sequence[float] = (),
    locks: Locks = (),
    accuracy: float = USUAL_ACCURACY,
    line: str = "",
    workers: int | None = None,
    progress: Callable[[int, float], None] | None = None,
) -> Solution:
    """Both players' strategies, solved until they can be exploited for only `accuracy` of the pot.

    The first range acts first. A `preflop` line gives the ranges, the pot and the stack in their
    place. The result is the point after the `line`. `progress` is told the iterations and the
    exploitability. The `KeyboardInterrupt` of Ctrl-C has the solution `so_far`.
    """
    from cardtable.poker.solver.solution.attempt import Attempt, unwatched
    from cardtable.poker.solver.solution.points import finished
    from cardtable.poker.solver.spots.reading import read_accuracy, read_spot

    sizes = bets, raises, leads, raise_cap, all_in_under, merge
    terms = SpotTerms(pot, stack, *sizes, rake, rake_cap, stacks, prizes, locks, preflop)
    spot = read_spot(ranges, board, terms)
    walked = spot.line
    for word in words_of([line]):  # Whatever is wrong should be said before a long wait.
        walked = walked.then(word)
    attempt = Attempt.at(spot, read_accuracy(accuracy), workers, progress or unwatched)
    return finished(attempt, workers, walked.steps)


def solve_flops(
    ranges: Sequence[Range | Cards] = (),
    *,
    preflop: str = "",
    pot: Chips | None = None,
    stack: Chips | None = None,
    flops: int | str = USUAL_FLOPS,
    bets: SizesText | None = None,
    raises: SizesText | None = None,
    leads: SizesText | None = None,
    raise_cap: int | None = None,
    all_in_under: float = 0.0,
    merge: float = 0.0,
    rake: float = 0.0,
    rake_cap: Chips | None = None,
    stacks: Sequence[Chips] = (),
    prizes: Sequence[float] = (),
    locks: Locks = (),
    accuracy: float = USUAL_ACCURACY,
    line: str = "",
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> FlopsReport:
    """One spot on a weighted sample of so many flops, or on "all", at the point after the `line`.

    A call that was stopped goes on when it is made again. `out` keeps the flops for later calls.
    """
    from cardtable.poker.solver.flops.run import run_flops
    from cardtable.poker.solver.spots.reading import read_accuracy, read_spot_for_any_flop

    sizes = bets, raises, leads, raise_cap, all_in_under, merge
    terms = SpotTerms(pot, stack, *sizes, rake, rake_cap, stacks, prizes, locks, preflop)
    spot, path = read_spot_for_any_flop(ranges, terms), Path(out) if out else None
    return run_flops(spot, read_accuracy(accuracy), line, flops, path, workers, scheduler, progress)


def open_solution(path: str | os.PathLike[str], *, workers: int | None = None) -> Solution:
    """A solution that was saved. Its boards are read as they are asked for."""
    from cardtable.poker.solver.solution.points import Solution
    from cardtable.poker.solver.solution.saving import read_solved

    return Solution.of(read_solved(Path(path), workers), workers)


def solve_preflop(
    players: int | None = None,
    stack: float | None = None,
    *,
    stacks: Sequence[float] = (),
    ante: float = 0.0,
    straddle: float = 0.0,
    rake: float = 0.0,
    rake_cap: float | None = None,
    sizes: str = "",
    line: str = "",
    progress: Progress = no_progress,
) -> PreflopSolution:
    """The decision that follows the `line`. By default six players have 100 big blinds each.

    Amounts are in big blinds, and `stacks` are in the order of the seats, the big blind's last.
    """
    from cardtable.poker.solver.preflop.points import PreflopSolution

    settings, line = settings_in(line)
    given: dict[str, Any] = {"players": players, "stack": stack, "stacks": stacks, "ante": ante}
    given |= {"straddle": straddle, "rake": rake, "rake_cap": rake_cap, "sizes": sizes}
    table = read_table(**given | settings)
    list(plays_in(PreflopState.at_start(table), [line]))  # What is wrong is said before the wait.
    return PreflopSolution.of(table, progress).after(line)


def solve_push_fold(
    stack: float | None = None,
    *,
    stacks: Sequence[float] = (),
    ante: float = 0.0,
    prizes: Sequence[float] = (),
    bounties: Sequence[float] = (),
    workers: int | None = None,
    progress: Progress = no_progress,
) -> PushFold:
    """Each player goes all in or folds. Give the `stack` of two, or the `stacks` of a table.

    They are in big blinds before any is posted, and in the order of acting.
    """
    from cardtable.poker.solver.push_fold.solving import push_or_fold

    return push_or_fold(stack, stacks, ante, prizes, bounties, workers, progress)


def range_named_by(text: str) -> dict[Combination, float] | None:
    """If the text is a line before the flop, the range of the player who acts last in it."""
    if not is_line(text):
        return None
    from cardtable.poker.solver.preflop.named import weights_by_line

    return weights_by_line(text)
