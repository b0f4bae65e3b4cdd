"""Reading text as people really save it, and writing it without losing what was there."""

import codecs
import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from cardtable.errors import InputError

MEGABYTE = 2**20


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("cardtable-1252", _as_windows_1252)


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
        # Unlike a guess from the letters, this is sure of short files, and lets long ones stream.
        encoding = json.detect_encoding(raw.peek(4)[:4])
        with io.TextIOWrapper(raw, encoding, "cardtable-1252") as text:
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
