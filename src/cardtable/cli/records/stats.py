"""`cardtable stats`"""

from collections.abc import Sequence
from pathlib import Path

import click
import msgspec

from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json, progress_bar
from cardtable.cli.records.filters import filter_flags, library_flag, library_instead
from cardtable.errors import InputError, printable
from cardtable.records.finding import files_to_judge
from cardtable.support.files.outputs import PAGE, FileKind, check_outputs
from cardtable.support.files.text import write_csv, write_text
from cardtable.tracker.filters.terms import HandFilter

SHEET = FileKind("a sheet that stats wrote", rb"\A(\xef\xbb\xbf)?name,money,")

_SPLITS = "position", "stake", "hand", "tournament", "session", "against", "pot-type", "site"


@click.command()
@click.argument("paths", metavar="[PATH]...", type=flags.FILE, nargs=-1)
@library_flag
@click.option(
    "--by",
    "splits",
    multiple=True,
    type=click.Choice(_SPLITS),
    help="Split the results so. May be repeated.",
)
@click.option("--habits", is_flag=True, help="Give every habit, by street and with its interval.")
@click.option("--leaks", is_flag=True, help="Rank the leaks in hold'em, beside the solver.")
@click.option(
    "--review",
    "to_review",
    type=flags.COUNT,
    metavar="N",
    help="As --leaks, after reviewing N more of the library's hands for those after the flop.",
)
@click.option("--list", "lists", is_flag=True, help="List the hands that are counted.")
@click.option(
    "--merge",
    "merged",
    multiple=True,
    metavar="NAME",
    help="Count all PokerNow ids with this name as one person. May be repeated.",
)
@click.option("--report", type=flags.FILE, metavar="FILE", help="Write a page with graphs (.html).")
@click.option("--csv", "sheet", type=flags.FILE, metavar="FILE", help="Write the figures as CSV.")
@flags.workers_flag
@flags.json_flag
@filter_flags
def stats(
    paths: Sequence[Path],
    library: Path | None,
    wanted: HandFilter,
    splits: Sequence[str],
    habits: bool,
    leaks: bool,
    to_review: int | None,
    lists: bool,
    merged: Sequence[str],
    report: Path | None,
    sheet: Path | None,
    workers: int | None,
    as_json: bool,
) -> bool:
    """Add up poker players' results and habits.

    A PATH is anything that 'replay' reads, such as a folder or a zip from a poker site. Every hand
    is checked first. One that fails is named and left out, and the exit status is then 1. With no
    PATH, it reads the library that 'import' fills.

    A hand must pass every filter. One that is repeated takes any of its values.

    \b
    Example: cardtable stats hands.zip --by position --report me.html
             cardtable stats --position BB --against BTN --turn facing-bet --list
    """
    from cardtable.cli.records import stats_output
    from cardtable.tracker.counting import count_hands, leaks_in, with_games_loaded
    from cardtable.tracker.queries import StatsQuery
    from cardtable.tracker.sheets import csv_rows

    wanted = with_games_loaded(wanted)
    query = StatsQuery(wanted, splits, merged, for_report=bool(report), lists=lists)
    store, files = library_instead(paths, library), files_to_judge(paths)
    if to_review and not store:
        raise InputError(
            "--review keeps its reviews in a library: import the hands, and give no PATH"
        )
    _check_targets([store.path] if store else files, report, sheet)
    with progress_bar("Reading", hidden=bool(store)) as progress:
        count = store.count(query) if store else count_hands(files, query, workers, progress)
    count.check()
    if store and to_review:
        from cardtable.tracker.leaks.finding import find_leaks
        from cardtable.tracker.leaks.reviewing import review_in_turn

        with progress_bar("Reviewing") as show:
            review_in_turn(store, find_leaks(store, wanted, merged), show, to_review, workers)
    if leaks or to_review:
        with progress_bar("Comparing", hidden=bool(store)) as progress:
            count.leaks = leaks_in(store or files, query, workers, progress)
    chosen, home_game, warnings = count.chosen, count.tracker.home_game(), [*count.left_out()]
    if not chosen and (sheet or report):
        raise InputError("--csv and --report are of hands, and here are only tournament summaries")
    for text in count.findings.notices():
        notice(f"notice: {text}")
    for problem in () if as_json else count.findings.problems:
        notice(str(problem))
    for warning in warnings:
        notice(warning)
    if as_json:
        print_json(msgspec.to_builtins(count.figures()))
    else:
        ledger = [] if "player" in wanted else home_game
        paragraphs = [
            *stats_output.in_words(chosen, query.splits, ledger, habits),
            *(stats_output.leaks_in_words(count.leaks) if count.leaks is not None else []),
            *stats_output.tournaments_in_words(count.tournaments, "tournament" in splits),
            *([stats_output.list_in_words(count.listed)] if count.listed else []),
        ]
        print("\n\n".join(paragraphs))
    if sheet:
        write_csv(sheet, csv_rows(chosen, query.splits))
    if report:
        from cardtable.web.study.saved import results_page

        write_text(report, results_page(count, wanted))
        notice(f"Report: {printable(str(report))}")
    return not count.findings.problems


def _check_targets(files: Sequence[Path], report: Path | None, sheet: Path | None) -> None:
    """Refused before the work is done, not after it."""
    for target, suffixes in (report, (".html", ".htm")), (sheet, (".csv",)):
        if target and target.suffix.lower() not in suffixes:
            raise InputError(f"cannot write {target}: end its name in {suffixes[0]}")
    check_outputs((report, PAGE), (sheet, SHEET), inputs=files)
