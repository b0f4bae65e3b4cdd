"""`cardtable replay`"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import click

from cardtable.cli.narration import distinct
from cardtable.cli.output import notice, paint, print_json, progress_bar
from cardtable.cli.review import Reviewer
from cardtable.cli.shared import FILE, game_files_flag, json_flag
from cardtable.engine.record import Record
from cardtable.errors import InputError, printable
from cardtable.histories.judging import described, export, files_to_judge, judge, location
from cardtable.histories.wording import wording_of
from cardtable.kit.formats import Verdict
from cardtable.support.words import counted

MOST_NOTICES = 10
MOST_PROBLEMS = 100  # Listed for one file. The rest are counted.
MOST_PROBLEMS_IN_JSON = 1000


@click.command()
@click.argument("paths", metavar="PATH...", type=FILE, nargs=-1, required=True)
@click.option("--show", is_flag=True, help="Tell each game, move by move.")
@click.option(
    "--only",
    type=click.IntRange(0),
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
    metavar="PLAYER",
    help="Point out the costliest decisions of this player: a name, or a seat counted from 0.",
)
@game_files_flag
@json_flag
def replay(
    paths: Sequence[Path],
    show: bool,
    only: int | None,
    target: Path | None,
    player: str | None,
    as_json: bool,
) -> bool:
    """Judge recorded games and poker hands again.

    A PATH is a file of records, a PHH file (.phh, .phhs), or a folder of them. The exit status
    is 1 if a game breaks the rules or does not come out as recorded.
    """
    if show and as_json:
        raise InputError("--show writes text, so it cannot go with --json")
    reviewer = None if player is None else Reviewer(player, as_json)
    files = files_to_judge(paths)
    if target and target.exists() and any(target.samefile(file) for file in files):
        raise InputError(f"{target} is being read: export to another file")
    report = _Report(reviewer, only, as_json)
    records = report.judge(files, show, wanted=bool(show or target or reviewer))
    is_exported = bool(target and export(records, target))
    for _ in records:
        pass
    report.print()
    if is_exported:
        notice(f"Wrote {counted(report.counts['agreed'], 'game')} to {printable(str(target))}.")
    elif target:
        notice("Nothing was exported, since no game agrees.")
    return not report.problems


class _Report:
    def __init__(self, reviewer: Reviewer | None, only: int | None, as_json: bool) -> None:
        self._reviewer = reviewer
        self._only = only
        self._as_json = as_json
        self.counts: Counter[str] = Counter()
        self.problems: list[tuple[Path, Verdict]] = []  # Those that are listed.
        self._notices: dict[str, tuple[str, int]] = {}  # Where each was first due, and how often.

    def judge(self, files: Sequence[Path], show: bool, wanted: bool) -> Iterator[Record]:
        """Take note of every verdict, and yield the records that agree if they are `wanted`."""
        talks = show or bool(self._reviewer and not self._as_json)
        with progress_bar(len(files), "Judging", hidden=talks) as progress:
            for file in files:
                for verdict in self._noted(file):
                    if wanted and verdict.record:
                        record = verdict.record()
                        if show:
                            _show(location(file, verdict), record)
                        if self._reviewer:
                            self._reviewer.take(str(file), verdict.place, record)
                        yield record
                progress(1)
        if not self.counts:
            where = printable(str(files[0])) if len(files) == 1 else "any of these files"
            raise InputError(f"there is no game {self._only} in {where}")
        if self.counts.keys() == {"unreadable"}:
            others = self.counts["unreadable"] - 1
            more = f" (and {counted(others, 'more problem')})" if others else ""
            raise InputError(described(*self.problems[0]) + more)
        if self._reviewer:
            self._reviewer.finish()

    def print(self) -> None:
        notices = [
            f"{where}{f' and {count - 1:,} more' if count > 1 else ''}: {message}"
            for message, (where, count) in self._notices.items()
        ]
        if self.counts.keys() == {"skipped"}:
            self._print_totals()
            raise InputError(f"nothing was judged, since every game was skipped: {notices[0]}")
        for text in notices:
            notice(f"notice: {text}")
        self._print_totals()

    def _print_totals(self) -> None:
        agreed, broken, skipped = (self.counts[s] for s in ("agreed", "broken", "skipped"))
        if self._as_json:
            problems = [
                {"file": str(file), "place": v.place, "action": v.action, "message": v.message}
                for file, v in self.problems
            ]
            totals = {"games": agreed + broken, "agreed": agreed, "skipped": skipped}
            reviews = {"reviews": self._reviewer.entries} if self._reviewer else {}
            print_json(totals | {"problems": problems} | reviews)
            return
        for problem in self.problems:
            print(described(*problem))
        print(
            f"{counted(agreed + broken, 'game')}: {agreed:,} agreed, {skipped:,} skipped, "
            f"{counted(broken + self.counts['unreadable'], 'problem')}."
        )

    def _noted(self, file: Path) -> Iterator[Verdict]:
        most = MOST_PROBLEMS_IN_JSON if self._as_json else MOST_PROBLEMS
        problems = 0
        for verdict in judge(file) if self._only is None else _picked(file, self._only):
            self.counts[verdict.status] += 1
            if verdict.status in ("broken", "unreadable"):
                problems += 1
                if problems <= most:
                    self.problems.append((file, verdict))
            elif verdict.message in self._notices:
                where, count = self._notices[verdict.message]
                self._notices[verdict.message] = where, count + 1
            elif verdict.message and len(self._notices) < MOST_NOTICES:
                self._notices[verdict.message] = location(file, verdict), 1
            yield verdict
        if problems > most:
            rest = f"{counted(problems - most, 'more problem')}, not listed"
            self.problems.append((file, Verdict("broken", message=rest)))


def _picked(file: Path, number: int) -> Iterator[Verdict]:
    def is_picked(verdict: Verdict) -> bool:
        if verdict.place:
            return verdict.place.rpartition(" ")[2] == str(number)
        return number == 1 or verdict.status == "unreadable"  # It is about the whole file.

    return islice(filter(is_picked, judge(file)), 1)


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
