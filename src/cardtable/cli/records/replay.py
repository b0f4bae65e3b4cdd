"""`cardtable replay`"""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from cardtable.cli.common.flags import FILE, INDEX, game_files_flag, json_flag, workers_flag
from cardtable.cli.common.output import notice, print_json, progress_bar
from cardtable.cli.common.telling import told
from cardtable.cli.records.review import Reviewer
from cardtable.engine.record import Record
from cardtable.errors import InputError, printable
from cardtable.records.finding import files_to_judge
from cardtable.records.findings import Findings
from cardtable.records.judging import Judged, export, record_of
from cardtable.records.replaying import agreeing_games
from cardtable.support.files.outputs import FileKind, check_outputs
from cardtable.support.words import counted
from cardtable.support.workers import worker_count

EXPORTED = FileKind("a file of records or PHH", rb'\A\{"format":|(\A|\n)variant = ')
MOST_PROBLEMS = 100  # Listed for one file. The rest are counted.
MOST_PROBLEMS_IN_JSON = 1000


@click.command()
@click.argument("paths", metavar="PATH...", type=FILE, nargs=-1)
@click.option("--show", is_flag=True, help="Tell each game, move by move.")
@click.option(
    "--only",
    type=INDEX,
    metavar="N",
    help="Take only this game of a file: the N in a report's game N, line N or hand N.",
)
@click.option(
    "--export",
    "target",
    type=FILE,
    metavar="FILE",
    help="Write the games that agree as records (.jsonl) or as PHH (.phh, .phhs).",
)
@click.option(
    "--review",
    "player",
    metavar="[PLAYER]",
    is_flag=False,
    flag_value="",
    help="Point out a player's costliest decisions: give a name, or a seat counted from 0, "
    "unless it is the one whose history this is.",
)
@game_files_flag
@workers_flag
@json_flag
def replay(
    paths: Sequence[Path],
    show: bool,
    only: int | None,
    target: Path | None,
    player: str | None,
    workers: int | None,
    as_json: bool,
) -> bool:
    """Judge recorded games and poker hands again.

    A PATH is a file of records, a PHH file (.phh, .phhs), a poker site's hand history, or a folder
    or a zip of them. The exit status is 1 if a game breaks the rules or does not come out as
    recorded.
    """
    if not paths and player and os.path.lexists(player):  # As in: replay --review hands.txt
        paths, player = [Path(player)], ""
    if not paths:
        raise click.MissingParameter(param_type="argument", param_hint="'PATH...'")
    if show and as_json:
        raise InputError("--show writes text, so it cannot go with --json")
    reviewer = None if player is None else Reviewer(player, as_json)
    files = files_to_judge(paths)
    check_outputs((target, EXPORTED), inputs=files)
    findings = Findings(MOST_PROBLEMS_IN_JSON if as_json else MOST_PROBLEMS)
    digest = record_of if show or target or reviewer else None
    with progress_bar("Judging", hidden=show or bool(reviewer and not as_json)) as progress:
        games = agreeing_games(
            files, findings, digest, only=only, workers=worker_count(workers), progress=progress
        )
        records = _told(games, show, reviewer)
        written = export(records, target) if target else 0
        for _ in records:  # Without an export, nothing has asked for them yet.
            pass
    notices = findings.notices()
    if findings.counts.keys() == {"skipped"}:
        _print_totals(findings, reviewer, as_json)
        raise InputError(f"nothing was judged, since every game was skipped: {notices[0]}")
    for text in notices:
        notice(f"notice: {text}")
    _print_totals(findings, reviewer, as_json)
    if written:
        notice(f"Wrote {counted(written, 'game')} to {printable(str(target))}.")
    elif target:
        notice("Nothing was exported, since no game agrees.")
    return not findings.problems


def _told(games: Iterable[Judged], show: bool, reviewer: Reviewer | None) -> Iterator[Record]:
    for judged in games:
        if show:
            print(told(judged.location, judged.digest))
        if reviewer:
            reviewer.take(judged.file, judged.verdict.place, judged.digest)
        yield judged.digest
    if reviewer:
        reviewer.finish()


def _print_totals(findings: Findings, reviewer: Reviewer | None, as_json: bool) -> None:
    agreed, broken, skipped = (findings.counts[s] for s in ("agreed", "broken", "skipped"))
    if as_json:
        totals = {"games": agreed + broken, "agreed": agreed, "skipped": skipped}
        reviews = {"reviews": reviewer.entries} if reviewer else {}
        print_json(totals | {"problems": findings.problems_as_data()} | reviews)
        return
    for problem in findings.problems:
        print(problem)
    print(
        f"{counted(agreed + broken, 'game')}: {agreed:,} agreed, {skipped:,} skipped, "
        f"{counted(findings.problem_count, 'problem')}."
    )
