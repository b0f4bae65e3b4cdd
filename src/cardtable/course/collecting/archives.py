"""Unpacking what people zipped, without its clutter and within limits."""

import re
import shutil
import stat
import tarfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from cardtable.catalog.sources import BOT_FILES, BOT_MEGABYTES, is_clutter_name
from cardtable.errors import InputError, quoted
from cardtable.support.files.text import MEGABYTE
from cardtable.support.files.unpacking import unpacking
from cardtable.support.files.zips import MOST_FILES, files_in_zip

DOWNLOAD_MEGABYTES = 4000
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))$", re.IGNORECASE)

_TAR_MEGABYTES = 1000  # Clutter included, since a tar cannot be read without passing through it.


class _Member(NamedTuple):
    name: str
    size: int
    mode: int
    opened: Callable[[], AbstractContextManager[IO[bytes]]]

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def escapes(self) -> bool:
        return ".." in self.path.parts or bool(re.match(r"/|[A-Za-z]:", self.name))


@dataclass
class SizeBudget:
    """How much more one entry may hold, however its archives are nested."""

    size: int = BOT_MEGABYTES * MEGABYTE
    files: int = BOT_FILES

    def take(self, size: int, files: int = 1) -> None:
        self.size -= size
        self.files -= files
        if self.size < 0 or self.files < 0:
            raise InputError(f"it passes the limit of {BOT_MEGABYTES} MB or {BOT_FILES:,} files")


def unpack(archive: Path, folder: Path, budget: SizeBudget) -> None:
    """A student's archive, whole or not at all."""
    with _opened(archive) as members:
        for member in members:
            if member.escapes:
                raise InputError(f"it would write outside its folder, to {quoted(member.name)}")
        members = _without_clutter(members)
        budget.take(sum(member.size for member in members), len(members))
        for member in members:
            _fill(_create(member, folder), member)


def unpack_download(archive: Path, folder: Path, with_commits: bool) -> dict[str, str]:
    """Returns why each refused file was refused. One that is too large is left there, empty.

    Damage stops it all, since that is the download's and no student's.
    """
    refused = {}
    with _opened(archive) as members:
        for member in members:
            if member.escapes:
                refused[member.name] = "it would be written outside the download's folder"
        members = [member for member in members if not member.escapes]
        history = [each for each in members if with_commits and ".git" in each.path.parts]
        members = _without_clutter(members) + history
        most = BOT_MEGABYTES * MEGABYTE
        if sum(each.size for each in members if each.size <= most) > DOWNLOAD_MEGABYTES * MEGABYTE:
            raise InputError(f"it unpacks to more than the limit of {DOWNLOAD_MEGABYTES:,} MB")
        for member in members:
            try:
                target = _create(member, folder)
                SizeBudget().take(member.size)
            except InputError as error:
                refused[str(member.path)] = str(error)
            else:
                _fill(target, member)
    return refused


@contextmanager
def _opened(archive: Path) -> Iterator[list[_Member]]:
    """Its ordinary files, since a link could lead to someone else's."""
    with unpacking():
        if archive.suffix.lower() != ".zip" and tarfile.is_tarfile(archive):
            with tarfile.open(archive) as tar:
                yield list(_in_tar(tar))
        else:
            with files_in_zip(archive) as files:
                plain = (file for file in files if stat.S_IFMT(file.mode) in (0, stat.S_IFREG))
                yield [_Member(file.name, file.size, file.mode, file.opened) for file in plain]


def _in_tar(tar: tarfile.TarFile) -> Iterator[_Member]:
    def opened(file: tarfile.TarInfo) -> IO[bytes]:
        content = tar.extractfile(file)
        assert content
        return content

    for count, each in enumerate(tar, 1):
        if count > MOST_FILES:
            raise InputError(f"it holds more than the limit of {MOST_FILES:,} files")
        if each.offset_data + each.size > _TAR_MEGABYTES * MEGABYTE:
            raise InputError(f"it passes the limit of {BOT_MEGABYTES} MB")
        if each.isfile():
            yield _Member(each.name.replace("\\", "/"), each.size, each.mode, partial(opened, each))


def _without_clutter(members: Sequence[_Member]) -> list[_Member]:
    environments = {each.path.parent for each in members if each.path.name == "pyvenv.cfg"}
    environments -= {PurePosixPath()}
    return [
        member
        for member in members
        if not any(map(is_clutter_name, member.path.parts))
        and environments.isdisjoint(member.path.parents)
    ]


def _create(member: _Member, folder: Path) -> Path:
    target = folder / member.path
    with unpacking():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(b"")
    return target


def _fill(target: Path, member: _Member) -> None:
    with member.opened() as source, target.open("wb") as file:
        shutil.copyfileobj(source, file)
    if member.mode & stat.S_IXUSR:
        target.chmod(0o755)
