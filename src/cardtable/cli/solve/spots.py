"""`cardtable solve spot` and `cardtable solve open`"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice
from cardtable.cli.solve.progress import solving
from cardtable.cli.solve.terms import SpotCommand, hands_flag, line_flag, lock_flag, terms_flags
from cardtable.display.figures import percent
from cardtable.errors import InputError, printable
from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.entry import open_solution, solve_spot
from cardtable.support.files.outputs import PAGE, FileKind, check_outputs
from cardtable.support.files.text import write_text

if TYPE_CHECKING:
    from cardtable.poker.solver.solution.points import Solution

SAVED_SOLUTION = FileKind("a saved solution", rb"\APK.{28}solution\.json")


class _Wanted(NamedTuple):
    """What is to be done with the solution."""

    out: Path | None
    whole: bool
    hands: Range | None
    report: Path | None
    as_json: bool

    def check(self, *inputs: Path) -> None:
        if self.whole and not self.out:
            raise InputError("--whole says how to save the solution: give --out FILE too")
        check_outputs((self.out, SAVED_SOLUTION), (self.report, PAGE), inputs=inputs)

    def deliver(self, point: Solution) -> None:
        from cardtable.cli.solve.points import print_point, print_point_as_json

        try:
            if self.out:
                point.save(self.out, whole=self.whole)
                notice(f"Saved it in {printable(str(self.out))}.")
        finally:  # A full disk should not cost the answer too.
            (print_point_as_json if self.as_json else print_point)(point, self.hands)
        if self.report:
            from cardtable.web.study.saved import solution_page

            write_text(self.report, solution_page(point))
            notice(f"Wrote {printable(str(self.report))}.")

    @contextmanager
    def even_if_stopped(self, accuracy: float) -> Iterator[Callable[[int, float], None]]:
        from cardtable.poker.solver.solution.points import SolvingStopped

        try:
            with solving(percent, accuracy) as progress:
                yield progress
        except SolvingStopped as stopped:
            self.deliver(stopped.so_far)
            raise


def _showing_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    out = click.option("--out", type=flags.FILE, metavar="FILE", help="Save it, for 'solve open'.")
    whole = click.option("--whole", is_flag=True, help="Save every river too, however large.")
    report = click.option(
        "--report", type=flags.FILE, metavar="FILE.html", help="Write a page to walk the tree on."
    )
    return out(whole(line_flag(hands_flag(report(flags.workers_flag(flags.json_flag(command)))))))


@click.command(cls=SpotCommand)
@click.argument("ranges", metavar="[RANGE RANGE]", nargs=-1)
@click.option("--board", required=True, metavar="CARDS", help="A flop, a turn or a river.")
@terms_flags
@_showing_flags
def spot(ranges: Sequence[str], board: str, **given: Any) -> None:
    """Heads-up hold'em from a flop, turn or river.

    The first RANGE is out of position (oop), and acts first. A size is a share of the pot (50%), an
    amount (100c), geometric (2e), all-in, or for a raise a multiple of the bet (3x). Repeat --bets
    or --raises for one street or player, as in --bets "river: 75%,150%" --bets "oop flop: none".

    \b
    Example: cardtable solve spot AA,33 QQ --board Kd8s7h2c2d --pot 100 --stack 100
    """
    wanted = _Wanted(*map(given.pop, _Wanted._fields))
    wanted.check()
    with wanted.even_if_stopped(given["accuracy"]) as progress:
        point = solve_spot(ranges, board, **given, progress=progress)
    wanted.deliver(point)


@click.command("open")
@click.argument("path", type=flags.FILE, metavar="FILE")
@lock_flag
@_showing_flags
def open_saved(
    path: Path, locks: Sequence[str], line: str, workers: int | None, **given: Any
) -> None:
    """Look at a spot that was saved, or solve it again with locks.

    \b
    Example: cardtable solve open spot.solution --line "check, bet 50"
    """
    wanted = _Wanted(**given)
    wanted.check(path)
    point = open_solution(path, workers=workers).after(line)
    if locks:
        with wanted.even_if_stopped(point.accuracy) as progress:
            point = point.locked(locks, progress=progress)
    wanted.deliver(point)
