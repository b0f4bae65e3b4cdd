"""`cardtable stats`"""

from __future__ import annotations

import difflib
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtable.catalog.games import named_game
from cardtable.cli.common import flags
from cardtable.cli.common.output import notice, print_json, progress_bar
from cardtable.cli.records.findings import Findings
from cardtable.errors import InputError, quoted
from cardtable.records.finding import files_to_judge
from cardtable.records.judging import judge
from cardtable.support.files.outputs import PAGE, FileKind, check_outputs
from cardtable.support.files.text import write_csv
from cardtable.support.words import counted, listed
from cardtable.support.workers import worker_count

if TYPE_CHECKING:
    from cardtable.tracker.players import PlayerStats, Split, Tracker

SHEET = FileKind("a sheet that stats wrote", rb"\A(\xef\xbb\xbf)?name,money,")
MOST_PROBLEMS = 20  # Listed for one file.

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
    from cardtable.tracker.facts import HandFilter
    from cardtable.tracker.players import Tracker

    if since and until and since > until:
        raise InputError("--since is later than --until")
    question = HandFilter(
        frozenset(name.casefold() for name in names),
        frozenset(named_game(game).name for game in games),
        since.date().isoformat() if since else "",
        until.date().isoformat() if until else "",
        with_records=bool(report),
    )
    splits = [*dict.fromkeys(splits)]
    files = files_to_judge(paths)
    _check_targets(files, report, sheet)
    findings, players = Findings(MOST_PROBLEMS), Tracker(question, splits, merged)
    with progress_bar("Reading") as progress:
        results = judge(files, question.facts_of, workers=worker_count(workers), progress=progress)
        for judged in findings.note(results):
            if judged.digest:
                players.add(judged.digest, judged.location if report else "")
    chosen = _chosen(players, names, merged, findings)
    for text in findings.notices():
        notice(f"notice: {text}")
    for problem in () if as_json else findings.problems:
        notice(str(problem))
    for warning in (warnings := [*stats_output.left_out(players, findings)]):
        notice(warning)
    if as_json:
        data = [stats_output.as_data(player, splits) for player in chosen]
        print_json(
            {"hands": players.hands, "players": data, "problems": findings.problems_as_data()}
        )
    else:
        print(
            "\n\n".join(stats_output.in_words(chosen, splits, [] if names else players.home_game()))
        )
    if sheet:
        write_csv(sheet, stats_output.csv_rows(chosen, splits))
    if report:
        stats_output.write_report(report, chosen, bool(names), players.home_game(), warnings)
    return not findings.problems


def _check_targets(files: Sequence[Path], report: Path | None, sheet: Path | None) -> None:
    """Refused before the work is done, not after it."""
    for target, suffixes in (report, (".html", ".htm")), (sheet, (".csv",)):
        if target and target.suffix.lower() not in suffixes:
            raise InputError(f"cannot write {target}: end its name in {suffixes[0]}")
    check_outputs((report, PAGE), (sheet, SHEET), inputs=files)


def _chosen(
    players: Tracker, names: Sequence[str], merged: Sequence[str], findings: Findings
) -> list[PlayerStats]:
    if not players.hands:
        if players.filtered:
            hands = counted(players.filtered, "hand")
            raise InputError(f"--game, --since and --until leave none of the {hands}")
        if findings.problems:
            raise findings.refusal()
        reason = ": " + findings.notices()[0] if findings.notices() else ""
        raise InputError(f"there is no finished hand of poker to count{reason}")
    for name in *names, *merged:
        if not players.named(name):
            mend = _mend(name, players.names())
            raise InputError(f"{quoted(name)} played none of these hands; {mend}")
    return [
        *dict.fromkeys(p for name in names for p in players.named(name))
    ] or players.by_default()


def _mend(name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name[:100], known, n=1)
    return f"did you mean {close[0]}?" if close else f"some who did are {listed(known[:5])}"
