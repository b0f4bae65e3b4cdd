"""The files in a zip, read without unpacking it."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from cardtable.errors import InputError
from cardtable.support.files import MEGABYTE, explained
from cardtable.support.unpacking import unpacking

ZIP_MEGABYTES = 4000
MOST_FILES = 200_000


@dataclass(frozen=True)
class Zipped:
    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo

    def __str__(self) -> str:
        return f"{self.archive.filename}/{self.entry.filename}"

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.entry.filename.replace("\\", "/"))

    @property
    def size(self) -> int:
        return self.entry.file_size

    @property
    def suffix(self) -> str:
        return self.path.suffix

    @contextmanager
    def opened(self) -> Iterator[io.BufferedReader]:
        with unpacking(), self.archive.open(self.entry) as file:
            yield io.BufferedReader(file)  # type: ignore[arg-type]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


@contextmanager
def opened_zip(path: Path) -> Iterator[list[Zipped]]:
    """Its files, in order of name."""
    with explained(path, "read"), unpacking():
        archive = zipfile.ZipFile(path)
    with archive:
        entries = [entry for entry in archive.infolist() if not entry.filename.endswith("/")]
        if len(entries) > MOST_FILES:
            raise InputError(f"it holds more than the limit of {MOST_FILES:,} files")
        if sum(entry.file_size for entry in entries) > ZIP_MEGABYTES * MEGABYTE:
            raise InputError(f"it unpacks to more than the limit of {ZIP_MEGABYTES:,} MB")
        yield sorted((Zipped(archive, entry) for entry in entries), key=str)
