"""`cardtable replay`"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardtable.cli.common.flags import FILE, INDEX, json_flag, workers_flag
from cardtable.cli.common.output import notice, print_json, progress_bar
from cardtable.cli.common.telling import told
from cardtable.cli.records.filters import (
    filter_flags,
    keys_in,
    library_flag,
    library_instead,
    with_games_added,
)
from cardtable.cli.records.review import Reviewer
from cardtable.engine.record import Record
from cardtable.errors import InputError, printable
from cardtable.records.finding import files_to_judge
from cardtable.records.findings import Findings
from cardtable.records.judging import Judged, export, record_of
from cardtable.records.lines import judge_line
from cardtable.records.replaying import agreeing_games, verdicts_on
from cardtable.support.files.outputs import FileKind, check_outputs
from cardtable.support.progress import Progress
from cardtable.support.words import counted
from cardtable.support.workers import worker_count
from cardtable.tracker.filters.terms import HandFilter

if TYPE_CHECKING:
    from cardtable.records.review import Review
    from cardtable.tracker.library import Library

EXPORTED = FileKind("a file of records or PHH", rb'\A\{"format":|(\A|\n)variant = ')
MOST_PROBLEMS = 100  # Listed for one file. The rest are counted.
MOST_PROBLEMS_IN_JSON = 1000


@click.command()
@click.argument("paths", metavar="[PATH]...", type=FILE, nargs=-1)
@library_flag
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
    "reviewed",
    metavar="[PLAYER]",
    is_flag=False,
    flag_value="",
    help="Point out a player's costliest decisions: give a name, or a seat counted from 0, "
    "unless it is the one whose history this is.",
)
@click.option(
    "--range",
    "ranges",
    multiple=True,
    metavar="PLAYER=RANGE",
    help="In a review of hold'em, take this as what the player plays before the flop.",
)
@workers_flag
@json_flag
@filter_flags
def replay(
    paths: Sequence[Path],
    library: Path | None,
    wanted: HandFilter,
    show: bool,
    only: int | None,
    target: Path | None,
    reviewed: str | None,
    ranges: Sequence[str],
    workers: int | None,
    as_json: bool,
) -> bool:
    """Judge recorded games and poker hands again.

    A PATH is a file of records, a PHH file (.phh, .phhs), a poker site's hand history, or a folder
    or a zip of them. With no PATH, it reads the library that 'import' fills. The exit status is 1
    if a game breaks the rules or does not come out as recorded.

    The filters are those of 'stats'. --game PATH.py:CLASS adds a game from a file.
    """
    if not (paths or library) and reviewed and os.path.lexists(reviewed):
        paths, reviewed = [Path(reviewed)], ""  # As in: replay --review hands.txt
    if show and as_json:
        raise InputError("--show writes text, so it cannot go with --json")
    if ranges and reviewed is None:
        raise InputError("--range is for a review: give --review too")
    wanted = with_games_added(wanted)
    reviewer = None if reviewed is None else Reviewer(reviewed, as_json, ranges, workers)
    store, files = library_instead(paths, library), files_to_judge(paths)
    check_outputs((target, EXPORTED), inputs=[store.path] if store else files)
    findings = Findings(MOST_PROBLEMS_IN_JSON if as_json else MOST_PROBLEMS)
    with progress_bar("Judging", hidden=show) as progress:
        if store:
            keys, agreed = keys_in(store, wanted, only), list[int]()
            results = _from_library(store, keys, agreed, progress)
            if reviewer and not ranges:  # Ranges that were given are not the library's to assume.
                reviewer.keep = partial(_keep, store, agreed)
        else:
            needs_records, cores = bool(show or target or reviewer), worker_count(workers)
            results = _from_files(files, wanted, needs_records, only, cores, progress)
        games = agreeing_games(results, findings)
        records = _told(games, show, reviewer)
        written = export(records, target) if target else 0
        for _ in records:  # Without an export, nothing has asked for them yet.
            pass
    if not findings.counts:
        raise wanted.leaves_none("games")
    notices = findings.notices()
    if findings.counts.keys() == {"skipped"}:
        _print_totals(findings, reviewer, as_json)
        raise InputError(f"nothing was judged, since every game was skipped: {notices[0]}")
    for text in notices:
        notice(f"notice: {text}")
    try:
        if reviewer:
            reviewer.finish()
    except KeyboardInterrupt:
        _print_totals(findings, reviewer, as_json)
        raise
    _print_totals(findings, reviewer, as_json)
    if written:
        notice(f"Wrote {counted(written, 'game')} to {printable(str(target))}.")
    elif target:
        notice("Nothing was exported, since no game agrees.")
    return not findings.problems


def _from_files(
    files: Sequence[Path],
    wanted: HandFilter,
    needs_records: bool,
    only: int | None,
    workers: int,
    progress: Progress,
) -> Iterator[Judged]:
    results = partial(verdicts_on, files, only=only, workers=workers, progress=progress)
    if not wanted:
        return results(record_of if needs_records else None)
    from cardtable.tracker.filters.picking import Picker  # It loads NumPy.

    return Picker(wanted)(results(Picker.digest))


def _from_library(
    library: Library, keys: Sequence[int], agreed: list[int], progress: Progress
) -> Iterator[Judged]:
    """The keys of the hands that agree are added to `agreed`."""
    for done, hand in enumerate(library.records(keys)):
        progress(done / len(keys))
        verdict = judge_line(hand.record.to_json(), hand.place)
        if record := record_of(verdict):
            agreed.append(hand.key)
        yield Judged(hand.file, verdict, record)


def _keep(library: Library, keys: Sequence[int], place: int, record: Record, found: Review) -> None:
    from cardtable.tracker.library.reviews import keep_review

    keep_review(library, keys[place], record, found)


def _told(games: Iterable[Judged], show: bool, reviewer: Reviewer | None) -> Iterator[Record]:
    for judged in games:
        if show:
            print(told(judged.location, judged.digest))
        if reviewer:
            reviewer.take(judged.file, judged.verdict.place, judged.digest)
        yield judged.digest


def _print_totals(findings: Findings, reviewer: Reviewer | None, as_json: bool) -> None:
    agreed, broken, skipped = (findings.counts[s] for s in ("agreed", "broken", "skipped"))
    if as_json:
        totals = {"games": agreed + broken, "agreed": agreed, "skipped": skipped}
        reviews = {"reviews": reviewer.entries, "losses": reviewer.losses} if reviewer else {}
        print_json(totals | {"problems": findings.problems_as_data()} | reviews)
        return
    for problem in findings.problems:
        print(problem)
    print(
        f"{counted(agreed + broken, 'game')}: {agreed:,} agreed, {skipped:,} skipped, "
        f"{counted(findings.problem_count, 'problem')}."
    )
