"""`cardtable solve spot` and `cardtable solve open`"""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardtable.cards import spell
from cardtable.cli.common import flags
from cardtable.cli.common.charts import drawn_chart
from cardtable.cli.common.output import notice, paint, print_json, table
from cardtable.cli.solve.progress import solving
from cardtable.display.figures import percent
from cardtable.errors import printable
from cardtable.poker.solver.entry import USUAL_ACCURACY, open_solution
from cardtable.poker.solver.sizes import PLAYERS, USUAL_BETS, USUAL_RAISES
from cardtable.support.files.outputs import PAGE, FileKind, check_outputs
from cardtable.support.words import counted, in_megabytes

if TYPE_CHECKING:
    from cardtable.poker.solver.solution import Solution

SAVED_SOLUTION = FileKind("a saved solution", rb"\APK.{28}solution\.json")
_RARELY = 0.001


def _showing_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    line = click.option(
        "--line",
        default="",
        metavar="STEPS",
        help='Show the point after these, like "check, bet 50, call, 5d".',
    )
    report = click.option(
        "--report", type=flags.FILE, metavar="FILE.html", help="Write a page to walk the tree on."
    )
    return line(report(flags.workers_flag(flags.json_flag(command))))


@click.command()
@click.argument("ranges", metavar="RANGE RANGE", nargs=-1, required=True)
@click.option("--board", required=True, metavar="CARDS", help="A flop, a turn or a river.")
@click.option("--pot", type=flags.COUNT, required=True, help="In whole chips.")
@click.option("--stack", type=flags.COUNT, required=True, help="The shorter one.")
@click.option("--bets", multiple=True, metavar="SIZES", help=f"By default {USUAL_BETS}.")
@click.option("--raises", multiple=True, metavar="SIZES", help=f"By default {USUAL_RAISES}.")
@click.option("--rake", type=flags.MEASURE, default=0.0, help="A share of the final pot, like 5%.")
@click.option("--rake-cap", type=flags.AMOUNT, metavar="CHIPS", help="The most that is raked.")
@click.option(
    "--accuracy",
    type=flags.MEASURE,
    default=USUAL_ACCURACY,
    show_default=True,
    help="The exploitability to reach, as a share of the pot.",
)
@click.option("--out", type=flags.FILE, metavar="FILE", help="Save it, for 'solve open'.")
@_showing_flags
def spot(
    ranges: Sequence[str],
    board: str,
    pot: int,
    stack: int,
    bets: Sequence[str],
    raises: Sequence[str],
    rake: float,
    rake_cap: float | None,
    accuracy: float,
    out: Path | None,
    line: str,
    report: Path | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Heads-up hold'em from a flop, turn or river.

    The first RANGE is out of position (oop), and acts first. A size is a share of the pot, all-in,
    or for a raise a multiple of the bet. Repeat --bets or --raises for one street or player, as in
    --bets "river: 75%,150%" --bets "oop flop: none".

    \b
    Example: cardtable solve spot AA,33 QQ --board Kd8s7h2c2d --pot 100 --stack 100
    """
    from cardtable.poker.solver.solution import Solution
    from cardtable.poker.solver.spot import Attempt, SolvedSpot, read_spot

    sizes = bets or USUAL_BETS, raises or USUAL_RAISES
    asked = read_spot(ranges, board, pot, stack, *sizes, rake, rake_cap)
    attempt = Attempt(asked, accuracy, workers)
    # Whatever is wrong should be said before a long wait.
    Solution(SolvedSpot(asked, attempt.solver, 1)).after(line)
    check_outputs((out, SAVED_SOLUTION), (report, PAGE))
    notice(f"The tree takes {in_megabytes(attempt.solver.memory())} of memory.")
    try:
        with solving(lambda share: f"{percent(share)} of the pot") as progress:
            attempt.run(progress)
    finally:
        if attempt.solver.iterations:
            solution = Solution(attempt.solved())
            if out:
                solution.save(out)
                notice(f"Saved it in {printable(str(out))}.")
            _show(solution.after(line), report, as_json)


@click.command("open")
@click.argument("path", type=flags.FILE, metavar="FILE")
@_showing_flags
def open_saved(
    path: Path, line: str, report: Path | None, workers: int | None, as_json: bool
) -> None:
    """Look at a spot that was saved.

    \b
    Example: cardtable solve open spot.solution --line "check, bet 50"
    """
    check_outputs((report, PAGE), inputs=[path])
    _show(open_solution(path, workers=workers).after(line), report, as_json)


def _show(point: Solution, report: Path | None, as_json: bool) -> None:
    from cardtable.display.solutions import write_report

    (_print_json if as_json else _print)(point)
    if point.frequency < _RARELY:
        notice("notice: the solution hardly ever plays this line, so what follows it is rough")
    if report:
        write_report(report, point)
        notice(f"Wrote {printable(str(report))}.")


def _print_json(point: Solution) -> None:
    figures = "exploitability", "iterations", "line", "frequency", "pot", "player"
    lists = "players", "actions", "hands"
    print_json(
        {name: getattr(point, name) for name in figures}
        | {"board": spell(point.board)}
        | {name: [*map(dataclasses.asdict, getattr(point, name))] for name in lists}
    )


def _print(point: Solution) -> None:
    from cardtable.display.solutions import chart_of

    after = f", after {', '.join(point.line)}" if point.line else ""
    print(paint(f"Board {spell(point.board)}, pot {point.pot:,}{after}\n"))
    rows = [["", "Range", "EV", "Equity"]]
    for seat, player in zip(PLAYERS, point.players, strict=True):
        figures = f"{player.ev:z,.2f}", percent(player.equity)
        rows.append([seat.upper(), printable(player.range, 36), *figures])
    print(table(rows, "<<>>"), end="\n\n")
    if point.player is not None:
        plays = ", ".join(f"{each.action} {percent(each.frequency, 1)}" for each in point.actions)
        print(f"{PLAYERS[point.player].upper()} to act: {plays}\n{drawn_chart(chart_of(point))}\n")
    else:
        print("A card comes next.\n" if point.cards else "The hand is over.\n")
    iterations = counted(point.iterations, "iteration")
    print(f"Exploitability: {percent(point.exploitability, 3)} of the pot, after {iterations}.")
