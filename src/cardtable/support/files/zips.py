"""The files in a zip, read without unpacking it."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from cardtable.errors import InputError
from cardtable.support.files.text import MEGABYTE, explained
from cardtable.support.files.unpacking import unpacking

MOST_FILES = 200_000

_HAS_UTF8_NAME = 0x800


@dataclass(frozen=True)
class Zipped:
    archive: zipfile.ZipFile
    entry: zipfile.ZipInfo

    def __str__(self) -> str:
        return f"{self.archive.filename}/{self.name}"

    @property
    def name(self) -> str:
        name = self.entry.filename
        if not self.entry.flag_bits & _HAS_UTF8_NAME:  # macOS writes UTF-8 without saying so.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        return name.replace("\\", "/")

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def size(self) -> int:
        return self.entry.file_size

    @property
    def suffix(self) -> str:
        return self.path.suffix

    @property
    def mode(self) -> int:
        """Its type and permissions on Unix, or 0."""
        return self.entry.external_attr >> 16

    @contextmanager
    def opened(self) -> Iterator[io.BufferedReader]:
        with unpacking(), self.archive.open(self.entry) as file:
            yield io.BufferedReader(file)  # type: ignore[arg-type]


@contextmanager
def files_in_zip(path: Path) -> Iterator[list[Zipped]]:
    """In the zip's own order, without its folders."""
    with explained(path, "read"), unpacking():
        archive = zipfile.ZipFile(path)
    with archive:
        entries = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
        if len(entries) > MOST_FILES:
            raise InputError(f"it holds more than the limit of {MOST_FILES:,} files")
        yield [Zipped(archive, entry) for entry in entries]


def check_unpacked_size(files: Sequence[Zipped], megabytes: int) -> None:
    if sum(file.size for file in files) > megabytes * MEGABYTE:
        raise InputError(f"it unpacks to more than the limit of {megabytes:,} MB")
