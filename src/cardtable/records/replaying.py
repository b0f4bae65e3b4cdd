"""What `replay` does: judge files again, and pass on the games that agree."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from cardtable.engine.record import Record
from cardtable.errors import InputError, printable
from cardtable.records.finding import files_to_judge
from cardtable.records.findings import Findings
from cardtable.records.judging import Digest, Judged, judge, record_of
from cardtable.support.progress import Progress


def verdicts_on(
    files: Sequence[Path],
    digest: Digest | None,
    *,
    only: int | None,
    workers: int,
    progress: Progress,
) -> Iterator[Judged]:
    """`only` is a game's number."""
    if only is None:
        yield from judge(files, digest, workers=workers, progress=progress)
        return
    if not (picked := [each for file in files for each in _picked(file, only, digest)]):
        where = printable(str(files[0])) if len(files) == 1 else "any of these files"
        raise InputError(f"there is no game {only} in {where}")
    yield from picked


def agreeing_games(results: Iterable[Judged], findings: Findings) -> Iterator[Judged]:
    """Those with a digest. All verdicts go into `findings`."""
    yield from (judged for judged in findings.note(results) if judged.digest)
    if findings.counts.keys() == {"unreadable"}:
        raise findings.refusal()


def one_record(path: Path, only: int | None) -> Record:
    """The game of that number, or else the only one that is there."""
    files = files_to_judge([path])
    picked = (each for file in files for each in _picked(file, only or 0, record_of))
    found = list(islice(judge(files, record_of) if only is None else picked, 2))
    if not found:
        raise InputError(f"there is no game{'' if only is None else f' {only}'} in {path}")
    if found[1:]:
        raise InputError(f"{path} holds several games: choose one with --only, in one file")
    if not isinstance(record := found[0].digest, Record):
        raise InputError(f"{found[0].location}: {found[0].verdict.message}")
    return record


def _picked(file: Path, number: int, digest: Digest | None) -> Iterator[Judged]:
    def is_picked(judged: Judged) -> bool:
        if judged.place:
            return judged.verdict.place.rpartition(" ")[2] == str(number)
        return number == 1 or judged.verdict.status == "unreadable"  # It is about the whole file.

    return islice(filter(is_picked, judge([file], digest)), 1)
