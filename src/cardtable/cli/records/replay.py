"""`cardtable replay`"""

import os
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import click

from cardtable.cli.common.flags import FILE, INDEX, game_files_flag, json_flag, workers_flag
from cardtable.cli.common.narration import distinct
from cardtable.cli.common.output import notice, paint, print_json, progress_bar
from cardtable.cli.records.findings import Findings
from cardtable.cli.records.review import Reviewer
from cardtable.engine.record import Record
from cardtable.errors import InputError, printable
from cardtable.records.finding import files_to_judge
from cardtable.records.judging import Digest, Judged, export, judge, record_of
from cardtable.records.wording import wording_of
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
    report = _Report(reviewer, only, as_json)
    records = report.judge(files, show, bool(show or target or reviewer), worker_count(workers))
    written = export(records, target) if target else 0
    for _ in records:
        pass
    report.print()
    if written:
        notice(f"Wrote {counted(written, 'game')} to {printable(str(target))}.")
    elif target:
        notice("Nothing was exported, since no game agrees.")
    return not report.problems


class _Report(Findings):
    def __init__(self, reviewer: Reviewer | None, only: int | None, as_json: bool) -> None:
        super().__init__(MOST_PROBLEMS_IN_JSON if as_json else MOST_PROBLEMS)
        self._reviewer = reviewer
        self._only = only
        self._as_json = as_json

    def judge(
        self, files: Sequence[Path], show: bool, wanted: bool, workers: int
    ) -> Iterator[Record]:
        """Take note of every verdict, and yield the records that agree if they are `wanted`."""
        talks = show or bool(self._reviewer and not self._as_json)
        digest = record_of if wanted else None
        with progress_bar("Judging", hidden=talks) as progress:
            if self._only is None:
                results = judge(files, digest, workers=workers, progress=progress)
            else:
                results = (each for file in files for each in _picked(file, self._only, digest))
            for judged in self.note(results):
                if record := judged.digest:
                    if show:
                        _show(judged.location, record)
                    if self._reviewer:
                        self._reviewer.take(judged.file, judged.verdict.place, record)
                    yield record
        if not self.counts:
            where = printable(str(files[0])) if len(files) == 1 else "any of these files"
            raise InputError(f"there is no game {self._only} in {where}")
        if self.counts.keys() == {"unreadable"}:
            raise self.refusal()
        if self._reviewer:
            self._reviewer.finish()

    def print(self) -> None:
        notices = self.notices()
        if self.counts.keys() == {"skipped"}:
            self._print_totals()
            raise InputError(f"nothing was judged, since every game was skipped: {notices[0]}")
        for text in notices:
            notice(f"notice: {text}")
        self._print_totals()

    def _print_totals(self) -> None:
        agreed, broken, skipped = (self.counts[s] for s in ("agreed", "broken", "skipped"))
        if self._as_json:
            totals = {"games": agreed + broken, "agreed": agreed, "skipped": skipped}
            reviews = {"reviews": self._reviewer.entries} if self._reviewer else {}
            print_json(totals | {"problems": self.problems_as_data()} | reviews)
            return
        for problem in self.problems:
            print(problem)
        print(
            f"{counted(agreed + broken, 'game')}: {agreed:,} agreed, {skipped:,} skipped, "
            f"{counted(broken + self.counts['unreadable'], 'problem')}."
        )


def _picked(file: Path, number: int, digest: Digest | None) -> Iterator[Judged]:
    def is_picked(judged: Judged) -> bool:
        if judged.place:
            return judged.verdict.place.rpartition(" ")[2] == str(number)
        return number == 1 or judged.verdict.status == "unreadable"  # It is about the whole file.

    return islice(filter(is_picked, judge([file], digest)), 1)


def _show(where: str, record: Record) -> None:
    wording = wording_of(record)
    names = distinct([printable(name, 60) for name in record.players])
    print(f"== {where}: {record.game}")
    for line in (*wording.preface(), *wording.story(names)):
        print(paint(line))
    for fault in record.faults:
        print(f"Fault in seat {fault.seat} ({fault.kind}): {printable(fault.message, 400)}")
    if not all(fault.action for fault in record.faults):
        print("The record does not say from which move the referee took over.")
    print("" if record.result else "The game is unfinished.\n")
