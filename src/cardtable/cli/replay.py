"""`cardtable replay`"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from cardtable.cli.narration import distinct
from cardtable.cli.output import notice, paint, print_json, progress_bar
from cardtable.cli.review import Reviewer
from cardtable.cli.shared import FILE, game_files_flag, json_flag
from cardtable.display.sentences import sentence
from cardtable.engine.record import Record
from cardtable.engine.replay import replay_record
from cardtable.errors import InputError, printable, quoted
from cardtable.histories.judging import export, files_to_judge, judge
from cardtable.histories.records import game_of
from cardtable.kit.formats import Verdict
from cardtable.support.words import counted

MOST_NOTICES = 10


@click.command()
@click.argument("paths", metavar="PATH...", type=FILE, nargs=-1, required=True)
@click.option("--show", is_flag=True, help="Tell each game, move by move.")
@click.option(
    "--export",
    "target",
    type=FILE,
    metavar="FILE",
    help="Write the games that agree as records (.jsonl) or as PHH (.phh, .phhs).",
)
@click.option(
    "--review",
    "seat",
    metavar="SEAT",
    help="Point out the decisions of this seat, counted from 0, that cost most.",
)
@game_files_flag
@json_flag
def replay(
    paths: Sequence[Path], show: bool, target: Path | None, seat: str | None, as_json: bool
) -> bool:
    """Judge recorded games and poker hands again.

    A PATH is a file of records, a PHH file (.phh, .phhs), or a folder of them. The exit status
    is 1 if a game breaks the rules or does not come out as recorded.
    """
    if show and as_json:
        raise InputError("--show writes text, so it cannot go with --json")
    reviewer = None if seat is None else Reviewer(_seat_number(seat), as_json)
    files = files_to_judge(paths)
    if target and target.exists() and any(target.samefile(file) for file in files):
        raise InputError(f"{target} is being read: export to another file")
    report = _Report(reviewer, as_json)
    records = report.judge(files, show, wanted=bool(show or target or reviewer))
    if target:
        if not export(records, target):
            target = None
            notice("Nothing was exported, since no game agrees.")
    else:
        for _ in records:
            pass
    report.print()
    if target:
        notice(f"Wrote {counted(report.counts['agreed'], 'game')} to {printable(str(target))}.")
    return not report.problems


def _seat_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", text.strip()):
        raise InputError(f"--review takes the number of a seat, counted from 0, not {quoted(text)}")
    return int(text)


class _Report:
    def __init__(self, reviewer: Reviewer | None, as_json: bool) -> None:
        self._reviewer = reviewer
        self._as_json = as_json
        self.counts: Counter[str] = Counter()
        self.problems: list[tuple[Path, Verdict]] = []
        self._notices: dict[str, tuple[str, int]] = {}  # Where each was first due, and how often.

    def judge(self, files: Sequence[Path], show: bool, wanted: bool) -> Iterator[Record]:
        """Take note of every verdict, and yield the records that agree if they are `wanted`."""
        talks = show or bool(self._reviewer and not self._as_json)
        with progress_bar(len(files), "Judging", hidden=talks) as progress:
            for file in files:
                for verdict in judge(file):
                    self._note(file, verdict)
                    if wanted and verdict.record:
                        record = verdict.record()
                        if show:
                            _show(_where(file, verdict), record)
                        if self._reviewer:
                            self._reviewer.take(str(file), verdict.place, record)
                        yield record
                progress(1)
        if self.counts.keys() == {"unreadable"}:
            others = len(self.problems) - 1
            more = f" (and {counted(others, 'more problem')})" if others else ""
            raise InputError(_described(*self.problems[0]) + more)
        if self._reviewer:
            self._reviewer.finish()

    def print(self) -> None:
        for message, (where, count) in self._notices.items():
            notice(f"notice: {where}{f' and {count - 1:,} more' if count > 1 else ''}: {message}")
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
            print(_described(*problem))
        print(
            f"{counted(agreed + broken, 'game')}: {agreed:,} agreed, {skipped:,} skipped, "
            f"{counted(len(self.problems), 'problem')}."
        )

    def _note(self, file: Path, verdict: Verdict) -> None:
        self.counts[verdict.status] += 1
        if verdict.status in ("broken", "unreadable"):
            self.problems.append((file, verdict))
        elif verdict.message in self._notices:
            where, count = self._notices[verdict.message]
            self._notices[verdict.message] = where, count + 1
        elif verdict.message and len(self._notices) < MOST_NOTICES:
            self._notices[verdict.message] = _where(file, verdict), 1


def _where(file: Path, verdict: Verdict) -> str:
    parts = [str(file), verdict.place, f"action {verdict.action}" if verdict.action else ""]
    return printable(", ".join(filter(None, parts)))


def _described(file: Path, verdict: Verdict) -> str:
    names_file = verdict.message.startswith((f"{file} is ", f"cannot read {file}:"))
    return printable(
        verdict.message if names_file else f"{_where(file, verdict)}: {verdict.message}"
    )


def _show(where: str, record: Record) -> None:
    game = game_of(record)
    names = distinct([printable(name, 60) for name in record.players])
    print(f"== {where}: {record.game}")
    if record.unit != "1":
        print(f"A chip is worth {printable(record.unit, 20)}.")
    for event in replay_record(game, record):
        if line := sentence(game, event, names):
            print(paint(line))
    for fault in record.faults:
        print(f"Fault in seat {fault.seat} ({fault.kind}): {printable(fault.message, 400)}")
    print("" if record.result else "The game is unfinished.\n")
