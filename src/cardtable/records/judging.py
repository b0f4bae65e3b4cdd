"""Judging files of games again, in any format that a game knows."""

import os
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from cardtable.catalog.games import has_added_games
from cardtable.engine.record import Record
from cardtable.errors import InputError, printable, quoted
from cardtable.histories.format import BATCH_SIZE, Verdict
from cardtable.records.finding import files_to_judge, format_of, unpacked, unpacked_size
from cardtable.records.formats import formats_by_suffix
from cardtable.support.files.text import MEGABYTE, File, replacing
from cardtable.support.processes import in_processes
from cardtable.support.words import listed

_WORTH_SHARING = 2 * MEGABYTE  # Less is judged in about the time that workers take to start.
_JOBS_AHEAD = 10  # So that workers go on while a block of hands is counted or written.

_EMPTY = "there are no games or hands in it"
_REPEATED = "the hand has come before, and counts once"

Digest = Callable[[Verdict], Any]
_Results = tuple[str, int, Iterable[tuple[Verdict, Any]] | None]  # Of a part.


class Judged(NamedTuple):
    """`digest` is what was asked for of a game that agrees. It `is_first` in its file, or not."""

    file: str
    verdict: Verdict
    digest: Any = None
    is_first: bool = False

    @property
    def place(self) -> str:
        line = self.verdict.line
        return ", ".join(filter(None, [self.verdict.place, f"line {line}" if line else ""]))

    @property
    def location(self) -> str:
        return location_of(self.file, self.place, self.verdict.action)

    def __str__(self) -> str:
        return in_a_line(self.file, self.location, self.verdict.message)


def location_of(file: str, place: str, action: int | None) -> str:
    return printable(", ".join(filter(None, [file, place, f"action {action}" if action else ""])))


def in_a_line(file: str, location: str, message: str) -> str:
    names_file = message.startswith((f"{file} is ", f"{file} holds ", f"cannot read {file}:"))
    return printable(message if names_file else f"{location}: {message}")


class _Part(NamedTuple):
    file: str
    size: int
    judge: Callable[[], Iterable[Verdict]] | None  # `None` marks the end of the file.


def record_of(verdict: Verdict) -> Record | None:
    return verdict.record() if verdict.record else None


def judge(
    files: Iterable[File],
    digest: Digest | None = None,
    *,
    workers: int = 1,
    progress: Callable[[float], None] | None = None,
    size: int | None = None,
) -> Iterator[Judged]:
    """The verdicts in order, and at least one for each file: an empty one is never quietly fine.

    A real hand that has agreed before is `repeated`. The `digest` is made where the game is
    judged, which may be in another process. `progress` is told the share that is done. Files
    whose `size` in all is given are taken only as they are needed.
    """
    if (total := size) is None:
        files = [*files]
        total = sum(map(unpacked_size, files)) if progress or workers > 1 else 0
    is_shared = workers > 1 and total > _WORTH_SHARING and not has_added_games()
    parts = chain.from_iterable(map(_parts, files))
    seen: set[int] = set()
    done, is_empty = 0, True
    with closing(
        _shared(parts, digest, workers) if is_shared else _alone(parts, digest)
    ) as results:
        for file, length, verdicts in results:
            for verdict, made in verdicts or ():
                if verdict.identity in seen:
                    verdict, made = Verdict("repeated", verdict.place, _REPEATED), None
                elif verdict.identity:
                    seen.add(verdict.identity)
                yield Judged(file, verdict, made, is_empty)
                is_empty = False
            if verdicts is None:
                if is_empty:
                    yield Judged(file, Verdict("unreadable", message=_EMPTY), is_first=True)
                is_empty = True
            if progress and total:
                progress(min(1, (done := done + length) / total))


def read_records(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The games in a file, folder or zip of any kind that `cardtable replay` reads, one by one.

    Each is checked against the rules, and one that is broken raises an `InputError`. Hands of
    a poker variant that we do not play are left out with a warning. A site's hand comes once,
    however many files hold it.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"read_records takes the path of a file or a folder, not {quoted(path)}")
    return _records_in(files_to_judge([Path(path)]))


def export(records: Iterator[Record], path: Path) -> int:
    """Write records, if there are any, in the format that the suffix names, and count them.

    A refusal leaves `path` as it was.
    """
    suffix = path.suffix.lower()
    if suffix not in formats_by_suffix():
        raise InputError(
            f"cannot export to {path}: end its name in {listed(formats_by_suffix(), 'or')}"
        )
    if (first := next(records, None)) is None:
        return 0
    written = 0
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for text in formats_by_suffix()[suffix].write(chain([first], records), suffix):
            file.write(text)
            written += 1
    return written


def _records_in(files: Sequence[Path]) -> Iterator[Record]:
    for judged in judge(files, record_of):
        if judged.digest:
            yield judged.digest
        elif judged.verdict.status == "skipped":
            warnings.warn(f"{printable(judged.file)}: {judged.verdict.message}", stacklevel=2)
        elif judged.verdict.status != "repeated":
            raise InputError(str(judged))


def _parts(path: File) -> Iterator[_Part]:
    def refusal(file: object, error: InputError) -> _Part:
        return _Part(str(file), 0, partial(list, [Verdict("unreadable", message=str(error))]))

    try:
        for file in unpacked(path):
            try:
                yield from (_Part(str(file), *batch) for batch in format_of(file).batches(file))
            except InputError as error:
                yield refusal(file, error)
            yield _Part(str(file), 0, None)
    except InputError as error:
        yield from (refusal(path, error), _Part(str(path), 0, None))


def _alone(parts: Iterable[_Part], digest: Digest | None) -> Generator[_Results, None, None]:
    def digested(verdicts: Iterable[Verdict]) -> Iterator[tuple[Verdict, Any]]:
        for verdict in verdicts:
            yield verdict, digest(verdict) if digest and verdict.status == "agreed" else None

    for file, size, verdicts in parts:
        yield file, size, digested(verdicts()) if verdicts else None


def _shared(
    parts: Iterable[_Part], digest: Digest | None, workers: int
) -> Generator[_Results, None, None]:
    def jobs() -> Iterator[Callable[[], list[_Results]]]:
        job: list[_Part] = []
        size = 0
        for part in parts:
            job.append(part)
            if (size := size + part.size) >= BATCH_SIZE:  # Small files travel together.
                yield partial(_to_send, job, digest)
                job, size = [], 0
        yield partial(_to_send, job, digest)

    with closing(in_processes(jobs(), workers, _JOBS_AHEAD)) as answers:
        for answer in answers:
            yield from answer


def bare(verdict: Verdict) -> Verdict:
    """Without its game, which is too much to send or to keep."""
    verdict.record, verdict.game, verdict.events = None, None, ()
    return verdict


def _to_send(parts: list[_Part], digest: Digest | None) -> list[_Results]:
    return [
        (file, size, verdicts and [(bare(verdict), made) for verdict, made in verdicts])
        for file, size, verdicts in _alone(parts, digest)
    ]
