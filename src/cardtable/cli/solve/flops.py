"""`cardtable solve flops`"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, paint, print_json, progress_bar, table
from cardtable.cli.solve.terms import SpotCommand, terms_flags
from cardtable.display.figures import percent
from cardtable.errors import printable
from cardtable.poker.solver.entry import USUAL_FLOPS, solve_flops
from cardtable.poker.solver.tree.betting import PLAYERS
from cardtable.support.files.outputs import FileKind, check_outputs
from cardtable.support.files.text import write_csv
from cardtable.support.words import counted

if TYPE_CHECKING:
    from cardtable.poker.solver.flops.report import FlopResult, FlopsReport, TextureResult

_FLOPS_CSV = FileKind("a table of flops", rb"\A.{0,3}board,suits,pairs,")
_FLOPS_RUN = FileKind("a run of flops", rb"\ASQLite format 3.{53}CTFL")


def _how_many(context: click.Context, flag: click.Parameter, text: str) -> int | str:
    return "all" if text.lower() == "all" else int(flags.COUNT.convert(text, flag, context))


@click.command(cls=SpotCommand)
@click.argument("ranges", metavar="[RANGE RANGE]", nargs=-1)
@click.option(
    "--flops",
    default=str(USUAL_FLOPS),
    show_default=True,
    metavar="N|all",
    callback=_how_many,
    help="A weighted sample of so many, or all 1,755.",
)
@terms_flags
@click.option(
    "--line", default="", metavar="STEPS", help='Report on the point after these, like "check".'
)
@click.option("--out", type=flags.FILE, metavar="FILE", help="Keep the flops, for later runs too.")
@click.option("--csv", type=flags.FILE, metavar="FILE", help="Write the tables for a spreadsheet.")
@click.option("--scheduler", metavar="ADDRESS", help="Solve on this Dask cluster.")
@flags.workers_flag
@flags.json_flag
def flops(ranges: Sequence[str], csv: Path | None, as_json: bool, **given: Any) -> None:
    """One spot over many flops, by flop and by texture.

    It takes the flags of 'solve spot'. If it is stopped, the same command goes on from there.

    \b
    Example: cardtable solve flops QQ+,AK JJ-99,AQs --pot 20 --stack 30 --bets all-in --flops 5
    """
    from cardtable.poker.solver.flops.run import FlopsStopped

    check_outputs((given["out"], _FLOPS_RUN), (csv, _FLOPS_CSV))
    try:
        with progress_bar("Solving flops") as progress:
            report = solve_flops(ranges, **given, progress=progress)
    except FlopsStopped as stopped:
        if stopped.so_far.flops:
            (print_json if as_json else _print)(stopped.so_far)
        done = f"{len(stopped.so_far.flops):,} of {counted(stopped.so_far.asked, 'flop')}"
        notice(f"Stopped after {done}. The same command goes on from there.")
        raise
    (print_json if as_json else _print)(report)
    if csv:
        write_csv(csv, report.rows())
        notice(f"Wrote {printable(str(csv))}.")


def _print(report: FlopsReport) -> None:
    from cardtable.cli.solve.points import realised

    player, first = report.player or 0, report.flops[0]
    places = 2 if max(abs(each.ev) for each in first.players) > 1 else 4

    def row(name: str, result: FlopResult | TextureResult) -> list[str]:
        own = result.players[player]
        figures = f"{own.ev:z,.{places}f}", percent(own.equity, 1), realised(own.realisation)
        plays = [percent(each.frequency, 1) for each in result.actions]
        return [name, percent(result.weight), *figures, *plays]

    seat = PLAYERS[player].upper()
    after = f", after {', '.join(report.line)}" if report.line else ""
    headings = ["Weight", "EV", "Equity", "Realised", *(each.action for each in first.actions)]
    align = "<" + ">" * len(headings)
    print(f"{seat} on {counted(len(report.flops), 'flop')}{after}\n")
    rows = [row(flop.board, flop) for flop in report.flops]
    print(paint(table([["Flop", *headings], *rows], align)), end="\n\n")
    rows = [row(f"{each.texture.capitalize()} ({each.flops:,})", each) for each in report.textures]
    print(table([["Texture", *headings], *rows], align), end="\n\n")
    worst = max(flop.exploitability for flop in report.flops)
    print(f"Exploitability: at most {percent(worst, 3)} of the pot.")
