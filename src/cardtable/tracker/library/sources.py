"""Files as the library keeps them. Hands are read from this copy, so the file may go on growing."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from cardtable.errors import InputError, printable
from cardtable.histories.format import Verdict
from cardtable.records.finding import unpacked
from cardtable.records.judging import Judged
from cardtable.support.files.text import MEGABYTE, File, explained

_PIECE = 4 * MEGABYTE  # A longer file is held only in its packed form.


class SourceFile:
    """A `File` in memory, given either `plain` or `packed`. It has an `id` once it is stored."""

    def __init__(
        self, name: str, size: int, digest: bytes, *, plain: bytes = b"", packed: bytes = b""
    ) -> None:
        self.name, self.size, self.digest = printable(name), size, digest
        self.id: int | None = None
        self._plain, self._packed = plain, packed

    def __str__(self) -> str:
        return self.name

    @classmethod
    def read(cls, name: str, file: BinaryIO) -> "SourceFile":
        digest = hashlib.sha256(first := file.read(_PIECE))
        if (size := len(first)) < _PIECE:
            return cls(name, size, digest.digest(), plain=first)
        with gzip.GzipFile(fileobj=(packed := io.BytesIO()), mode="wb", compresslevel=1) as packer:
            packer.write(first)
            for piece in iter(partial(file.read, _PIECE), b""):
                digest.update(piece)
                size += packer.write(piece)
        return cls(name, size, digest.digest(), packed=packed.getvalue())

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix

    @cached_property
    def packed(self) -> bytes:
        return self._packed or zlib.compress(self._plain, 1, wbits=31)

    def opened(self) -> AbstractContextManager[io.BufferedReader]:
        if self._packed:
            return io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(self._packed)))
        return io.BufferedReader(io.BytesIO(self._plain))

    def begins_with(self, size: int, digest: bytes) -> bool:
        """Is it that other file, with more at its end?"""
        start = hashlib.sha256()
        with self.opened() as file:
            for done in range(0, size, _PIECE):
                start.update(file.read(min(_PIECE, size - done)))
        return start.digest() == digest


def sources_in(path: Path, name: str) -> Iterator[SourceFile | Judged]:
    """The file or what a zip holds, with `name` for its path. Or else why it cannot be read."""
    try:
        for file in unpacked(path):
            yield _copy(file, name + str(file).removeprefix(str(path)))
    except InputError as error:
        yield refusal(name, str(error).replace(str(path), name))


def refusal(name: str, reason: str) -> Judged:
    return Judged(name, Verdict("unreadable", message=reason))


def _copy(file: File, name: str) -> SourceFile | Judged:
    try:
        with (
            explained(file, "read"),
            file.open("rb") if isinstance(file, Path) else file.opened() as opened,
        ):
            return SourceFile.read(name, opened)
    except InputError as error:
        return refusal(name, str(error).replace(str(file), name))
