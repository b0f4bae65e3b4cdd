"""Files of our own records, one to a line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path
from typing import ClassVar, TextIO

from cardtable.catalog.games import game_class, game_of
from cardtable.engine.record import Record, read_record
from cardtable.engine.replay import replay_record
from cardtable.errors import BrokenGameError, InputError
from cardtable.games.poker.game import Poker
from cardtable.games.poker.sampling import with_draws_in_order
from cardtable.histories.format import Format, Parcel, Verdict, in_batches
from cardtable.histories.identity import identity_of
from cardtable.support.files.text import MEGABYTE, File, explained, open_text
from cardtable.support.words import counted

LINE_MEGABYTES = 8
_JUNK_LINES = 5  # Of a run of lines that are no records, this many are reported one by one.


class Records(Format):
    suffixes: ClassVar[tuple[str, ...]] = (".jsonl", ".ndjson")

    def recognises(self, head: str) -> bool:
        return head.lstrip().startswith("{")

    def batches(self, file: File) -> Iterator[Parcel]:
        return in_batches(_lines(file), lambda line: len(line[1] or " "), _judge_lines)

    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        return (record.to_json() + "\n" for record in records)


@contextmanager
def appending(path: Path) -> Iterator[Callable[[str], None]]:
    """A way to add records to a file. What the file holds already is never lost."""
    unfinished_line = False
    with explained(path, "write"):
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as old:
                if not old.read(256).removeprefix(b"\xef\xbb\xbf").startswith(b'{"'):
                    raise InputError(f"{path} exists and is not a UTF-8 file of records")
                old.seek(-1, 2)
                unfinished_line = old.read() != b"\n"
        file = path.open("ab", buffering=0)

    def keep(line: str) -> None:
        with explained(path, "write"):
            data = f"{line}\n".encode()
            while data:
                data = data[file.write(data) :]

    with file:
        if unfinished_line:
            keep("")
        yield keep


def _lines(file: File) -> Iterator[tuple[int, str | None]]:
    with open_text(file) as text:
        yield from _numbered(text)


def _numbered(file: TextIO) -> Iterator[tuple[int, str | None]]:
    """Each line that is not blank, with its number. One that is too long is `None`."""
    limit = LINE_MEGABYTES * MEGABYTE
    pieces = iter(partial(file.readline, limit), "")
    for number, line in enumerate(pieces, 1):
        if len(line) == limit and not line.endswith("\n"):
            yield number, None
            next((piece for piece in pieces if piece.endswith("\n")), None)
        # Files that were joined end to end have byte-order marks inside.
        elif text := line.lstrip("\ufeff").strip():
            yield number, text


def _judge_lines(lines: list[tuple[int, str | None]]) -> Iterator[Verdict]:
    for status, run in groupby((_judge_numbered(*line) for line in lines), attrgetter("status")):
        yield from (_shortened if status == "unreadable" else iter)(run)


def _judge_numbered(number: int, line: str | None) -> Verdict:
    if line is None:
        reason = f"it is longer than the limit of {LINE_MEGABYTES} MB"
        return Verdict("unreadable", f"line {number}", reason)
    return judge_line(line, f"line {number}")


def _shortened(junk: Iterator[Verdict]) -> Iterator[Verdict]:
    yield from islice(junk, _JUNK_LINES)
    if first := next(junk, None):
        if more := sum(1 for _ in junk):
            first.message += f" (and the next {counted(more, 'line')} cannot be read either)"
        yield first


def judge_line(line: str, place: str) -> Verdict:
    try:
        record = read_record(line)
        game_class(record.game)
    except InputError as error:
        is_cut = line.startswith("{") and "truncated" in str(error)
        return Verdict("unreadable", place, "the record is cut off" if is_cut else str(error))
    try:
        if isinstance(game := game_of(record), Poker):
            record = with_draws_in_order(game, record)
        events = replay_record(game, record)
    except InputError as error:
        return Verdict("broken", place, str(error))
    except RecursionError:
        return Verdict("broken", place, "its options are nested too deeply")
    except BrokenGameError as error:
        return Verdict("broken", place, error.message, error.action)
    notice = "" if record.result else "the game is unfinished"
    verdict = Verdict("agreed", place, notice, record=lambda: record, game=game, events=events)
    if record.origin and record.result and isinstance(game, Poker):
        verdict.identity = identity_of(record.origin, game.stakes.stacks)
    return verdict
