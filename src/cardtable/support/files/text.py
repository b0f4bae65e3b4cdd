"""Reading text as people really save it, and writing it without losing what was there."""

import csv
import io
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Protocol, TextIO, TypeVar

import msgspec

from cardtable.errors import InputError, printable

MEGABYTE = 2**20
_PART = 2**16
_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"

T = TypeVar("T")


class Packed(Protocol):
    """A file inside an archive."""

    @property
    def size(self) -> int: ...

    @property
    def suffix(self) -> str: ...

    def opened(self) -> AbstractContextManager[io.BufferedReader]: ...


File = Path | Packed


@contextmanager
def explained(path: File, verb: str) -> Iterator[None]:
    """Turn the system's refusal into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot {verb} {path}: {(error.strerror or str(error)).lower()}"
        ) from None


def encoding_of(data: bytes) -> str:
    if data and data.isascii() and b"\0" not in data:
        return "Windows-1252"  # As chardet would say, but at once.
    import chardet  # It takes a while to load.

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"  # It has none for what it takes for no text.


@contextmanager
def open_text(path: File) -> Iterator[TextIO]:
    """Open UTF-8, UTF-16 or Windows-1252 text, with any line ends."""
    with (
        explained(path, "read"),
        path.open("rb") if isinstance(path, Path) else path.opened() as raw,
        io.TextIOWrapper(raw, encoding_of(_telling_part(raw)), "replace") as text,
    ):
        yield text


def _telling_part(raw: io.BufferedReader) -> bytes:
    """A file may be too long to hold, and its first accent may come late."""
    part = raw.peek()
    if raw.seekable():
        part = raw.read(_PART)
        if part.isascii() and b"\0" not in part:
            later = iter(partial(raw.read, _PART), b"")
            part = next((each for each in later if not each.isascii()), part)
        part += raw.read(4)  # The accent may be cut in two.
        raw.seek(0)
    return part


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
    """A draft to write, which takes the place and permissions of `path` only if all goes well."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"cannot write {path}: it is not an ordinary file")
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError(f"cannot write {path}: it is read-only")
    name = target.with_name(f".cardtable-{os.urandom(6).hex()}")
    with explained(path, "write"):
        try:
            with _draft(name) as draft:
                if target.exists():
                    _copy_permissions(target, draft)
                yield draft
                if target.exists():  # Or a power cut could leave neither the old nor the new.
                    with draft.open("r+b") as file:
                        os.fsync(file.fileno())
            name.replace(target)
        finally:
            if name.exists():
                name.unlink()


@contextmanager
def _draft(name: Path) -> Iterator[Path]:
    """Where Linux allows, it gets its name only when whole, so not even a kill leaves it behind."""
    nameless = None
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            nameless = os.open(name.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
    if nameless is None:
        name.touch()
        yield name
        return
    try:
        yield (draft := Path(f"/proc/self/fd/{nameless}"))
        os.link(draft, name, src_dir_fd=nameless)  # Only with a descriptor does it follow the link.
    finally:
        os.close(nameless)


def _copy_permissions(old: Path, new: Path) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # Not everybody may give a file away.
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    with suppress(OSError):  # Some disks have no permissions.
        shutil.copymode(old, new)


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
