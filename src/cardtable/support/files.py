"""Reading text as people really save it, and writing it without losing what was there."""

import codecs
import csv
import io
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Protocol, TextIO, TypeVar

import msgspec

from cardtable.errors import InputError, printable

MEGABYTE = 2**20

T = TypeVar("T")


class Packed(Protocol):
    """A file inside an archive."""

    @property
    def size(self) -> int: ...

    @property
    def suffix(self) -> str: ...

    def opened(self) -> AbstractContextManager[io.BufferedReader]: ...


File = Path | Packed


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("cardtable-1252", _as_windows_1252)


@contextmanager
def explained(path: File, verb: str) -> Iterator[None]:
    """Turn the system's refusal into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot {verb} {path}: {(error.strerror or str(error)).lower()}"
        ) from None


@contextmanager
def open_text(path: File) -> Iterator[TextIO]:
    """Open UTF-8, UTF-16, UTF-32 or Windows-1252 text, with any line ends."""
    with (
        explained(path, "read"),
        path.open("rb") if isinstance(path, Path) else path.opened() as raw,
    ):
        # Unlike a guess from the letters, this is sure of short files, and lets long ones stream.
        encoding = json.detect_encoding(raw.peek(4)[:4])
        with io.TextIOWrapper(raw, encoding, "cardtable-1252") as text:
            yield text


def size_of(file: File) -> int:
    return file.stat().st_size if isinstance(file, Path) else file.size


def read_text(path: File, megabytes: int) -> str:
    """The whole of a text file of limited size."""
    limit = megabytes * MEGABYTE
    with open_text(path) as file:
        if size_of(path) <= limit and len(text := file.read(limit + 1)) <= limit:
            return text
    raise InputError(f"{path} is larger than the limit of {megabytes} MB")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` only if all goes well."""
    if path.exists() and not path.is_file():
        raise InputError(f"cannot write {path}: it is not an ordinary file")
    target = path.resolve()
    draft = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        with explained(path, "write"):
            draft.touch()
            yield draft
            draft.replace(target)
    finally:
        if draft.exists():
            draft.unlink()


def check_writable(*paths: Path | None) -> None:
    """Before long work, so that its result is not lost to a mistyped folder."""
    for path in filter(None, paths):
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        with explained(path, "write"), tempfile.TemporaryFile(dir=path.resolve().parent):
            pass


def read_json(path: Path, kind: type[T]) -> T:
    """A file that we wrote."""
    try:
        return msgspec.json.decode(read_text(path, megabytes=200), type=kind)
    except (msgspec.DecodeError, RecursionError) as error:
        reason = printable(str(error), 200)
        raise InputError(f"{path} is damaged, or from a newer cardtable: {reason}") from None


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="")


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """For a spreadsheet, in which people's text must stay text."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_no_formula, row) for row in rows)
    # Excel reads UTF-8 rightly only after a byte-order mark.
    write_text(path, text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue())


def _no_formula(cell: object) -> object:
    """A spreadsheet would run text that opens with one of these signs, even after a semicolon."""
    return re.sub(r"(^|;)(?=\s*[-=+@])", r"\1'", cell) if isinstance(cell, str) else cell
