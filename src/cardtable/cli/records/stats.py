"""`cardtable stats`"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json, progress_bar
from cardtable.errors import InputError
from cardtable.records.finding import files_to_judge
from cardtable.support.files.outputs import PAGE, FileKind, check_outputs
from cardtable.support.files.text import write_csv

if TYPE_CHECKING:
    from cardtable.tracker.players import Split

SHEET = FileKind("a sheet that stats wrote", rb"\A(\xef\xbb\xbf)?name,money,")

_DAY = click.DateTime(["%Y-%m-%d", "%Y/%m/%d"])


@click.command()
@click.argument("paths", metavar="PATH...", type=flags.FILE, nargs=-1, required=True)
@click.option(
    "--player",
    "names",
    multiple=True,
    metavar="NAME",
    help="This player, and not the one whose history it is. May be repeated.",
)
@click.option(
    "--by",
    "splits",
    multiple=True,
    type=click.Choice(["position", "stake", "hand", "tournament"]),
    help="Split the results so. May be repeated.",
)
@click.option(
    "--merge",
    "merged",
    multiple=True,
    metavar="NAME",
    help="Count all PokerNow ids with this name as one person. May be repeated.",
)
@click.option(
    "--game", "games", multiple=True, metavar="GAME", help="Only this game, such as omaha."
)
@click.option("--since", type=_DAY, metavar="DAY", help="Only from this day on, as 2025-08-01.")
@click.option("--until", type=_DAY, metavar="DAY", help="Only up to the end of this day.")
@click.option("--report", type=flags.FILE, metavar="FILE", help="Write a page with graphs (.html).")
@click.option("--csv", "sheet", type=flags.FILE, metavar="FILE", help="Write the figures as CSV.")
@flags.workers_flag
@flags.json_flag
def stats(
    paths: Sequence[Path],
    names: Sequence[str],
    splits: Sequence[Split],
    merged: Sequence[str],
    games: Sequence[str],
    since: datetime | None,
    until: datetime | None,
    report: Path | None,
    sheet: Path | None,
    workers: int | None,
    as_json: bool,
) -> bool:
    """Add up poker players' results and habits.

    A PATH is anything that 'replay' reads, such as a folder or a zip from a poker site. Every hand
    is checked first. One that fails is named and left out, and the exit status is then 1.

    \b
    Example: cardtable stats hands.zip --by position --report me.html
    """
    from cardtable.cli.records import stats_output
    from cardtable.tracker.counting import StatsQuery, count_hands
    from cardtable.tracker.sheets import csv_rows

    files = files_to_judge(paths)
    _check_targets(files, report, sheet)
    query = StatsQuery(names, splits, merged, games, since, until, for_report=bool(report))
    with progress_bar("Reading") as progress:
        count = count_hands(files, query, workers, progress)
    chosen, home_game, warnings = count.chosen, count.tracker.home_game(), [*count.left_out()]
    for text in count.findings.notices():
        notice(f"notice: {text}")
    for problem in () if as_json else count.findings.problems:
        notice(str(problem))
    for warning in warnings:
        notice(warning)
    if as_json:
        print_json(msgspec.to_builtins(count.figures()))
    else:
        print("\n\n".join(stats_output.in_words(chosen, count.splits, [] if names else home_game)))
    if sheet:
        write_csv(sheet, csv_rows(chosen, count.splits))
    if report:
        stats_output.write_report(report, chosen, bool(names), home_game, warnings)
    return not count.findings.problems


def _check_targets(files: Sequence[Path], report: Path | None, sheet: Path | None) -> None:
    """Refused before the work is done, not after it."""
    for target, suffixes in (report, (".html", ".htm")), (sheet, (".csv",)):
        if target and target.suffix.lower() not in suffixes:
            raise InputError(f"cannot write {target}: end its name in {suffixes[0]}")
    check_outputs((report, PAGE), (sheet, SHEET), inputs=files)
