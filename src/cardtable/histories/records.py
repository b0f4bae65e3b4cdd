"""Files of our own records, one to a line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import ClassVar

import msgspec

from cardtable.catalog.games import game_class
from cardtable.engine.options import configure
from cardtable.engine.record import Record, read_record
from cardtable.engine.replay import replay_record
from cardtable.errors import BrokenGameError, InputError
from cardtable.kit.formats import Format, Verdict
from cardtable.kit.game import Game
from cardtable.support.files import MEGABYTE, explained, open_text

LINE_MEGABYTES = 8


class Records(Format):
    suffixes: ClassVar[tuple[str, ...]] = (".jsonl", ".ndjson")

    def recognises(self, head: str) -> bool:
        return head.lstrip().startswith("{")

    def judge(self, path: Path) -> Iterator[Verdict]:
        limit = LINE_MEGABYTES * MEGABYTE
        with open_text(path) as file:
            for number, line in enumerate(iter(partial(file.readline, limit), ""), 1):
                if len(line) == limit:
                    raise InputError(f"line {number} is longer than the limit, {LINE_MEGABYTES} MB")
                # Files that were joined end to end have byte-order marks inside.
                if text := line.lstrip("\ufeff").strip():
                    yield judge_line(text, f"line {number}")

    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        return (record.to_json() + "\n" for record in records)


def game_of(record: Record) -> Game:
    return _configured(record.game, msgspec.json.encode(record.options))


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


@lru_cache(maxsize=64)
def _configured(name: str, options: bytes) -> Game:
    return configure(game_class(name), msgspec.json.decode(options))


def judge_line(line: str, place: str) -> Verdict:
    try:
        record = read_record(line)
        game_class(record.game)
    except InputError as error:
        is_cut = line.startswith("{") and "truncated" in str(error)
        return Verdict("unreadable", place, "the record is cut off" if is_cut else str(error))
    try:
        replay_record(game_of(record), record)
    except InputError as error:
        return Verdict("broken", place, str(error))
    except RecursionError:
        return Verdict("broken", place, "its options are nested too deeply")
    except BrokenGameError as error:
        return Verdict("broken", place, error.message, error.action)
    notice = "" if record.result else "the game is unfinished"
    return Verdict("agreed", place, notice, record=lambda: record)
