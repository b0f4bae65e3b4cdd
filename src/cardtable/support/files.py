"""Reading text as people really save it, and writing it without losing what was there."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from cardtable.errors import InputError

MEGABYTE = 2**20

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("cardtable-1252", _as_windows_1252)


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # UTF-16 without a mark: in mostly Latin text, every other byte is zero.
    if head[1::2].count(0) > len(head) // 4 > head[::2].count(0):
        return "utf-16-le"
    if head[::2].count(0) > len(head) // 4 > head[1::2].count(0):
        return "utf-16-be"
    return "utf-8-sig"


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    """Turn the system's refusal into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot {verb} {path}: {(error.strerror or str(error)).lower()}"
        ) from None


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open UTF-8, UTF-16, UTF-32 or Windows-1252 text, with any line ends."""
    with explained(path, "read"), path.open("rb") as raw:
        encoding = _encoding(raw.peek(256)[:256])
        errors = "cardtable-1252" if encoding == "utf-8-sig" else "replace"
        with io.TextIOWrapper(raw, encoding, errors) as text:
            yield text


def read_text(path: Path, megabytes: int) -> str:
    """The whole of a text file of limited size."""
    limit = megabytes * MEGABYTE
    with open_text(path) as file:
        if path.stat().st_size <= limit and len(text := file.read(limit + 1)) <= limit:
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
