"""Unpacking what people zipped, without its clutter and within limits."""

import re
import shutil
import stat
import tarfile
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from cardtable.catalog.sources import BOT_FILES, BOT_MEGABYTES, is_clutter_name
from cardtable.errors import InputError, quoted
from cardtable.support.files import MEGABYTE
from cardtable.support.unpacking import unpacking

DOWNLOAD_MEGABYTES = 4000
MOST_MEMBERS = 200_000
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))$", re.IGNORECASE)

_TAR_MEGABYTES = 1000  # Clutter included, since a tar cannot be read without passing through it.


class _Member(NamedTuple):
    name: str
    size: int
    mode: int
    open: Callable[[], IO[bytes] | None]

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name.replace("\\", "/"))

    @property
    def escapes(self) -> bool:
        return ".." in self.path.parts or bool(re.match(r"[/\\]|[A-Za-z]:", self.name))


class Allowance:
    """How much more one entry may hold, however its archives are nested."""

    def __init__(self) -> None:
        self._bytes, self._files = BOT_MEGABYTES * MEGABYTE, BOT_FILES

    def take(self, size: int, files: int = 1) -> None:
        self._bytes -= size
        self._files -= files
        if self._bytes < 0 or self._files < 0:
            raise InputError(f"it passes the limit of {BOT_MEGABYTES} MB or {BOT_FILES:,} files")


def unpack(archive: Path, folder: Path, allowance: Allowance) -> None:
    """A student's archive, whole or not at all."""
    with _opened(archive) as members:
        for member in members:
            if member.escapes:
                raise InputError(f"it would write outside its folder, to {quoted(member.name)}")
        members = _without_clutter(members)
        allowance.take(sum(member.size for member in members), len(members))
        for member in members:
            _write(member, folder)


def unpack_download(archive: Path, folder: Path) -> dict[str, str]:
    """Returns why each refused file was refused. It is left empty, so that its owner is known."""
    refused = {}
    with _opened(archive) as members:
        for member in members:
            if member.escapes:
                refused[member.name] = "it would be written outside the download's folder"
        members = _without_clutter([member for member in members if not member.escapes])
        most = BOT_MEGABYTES * MEGABYTE
        if sum(each.size for each in members if each.size <= most) > DOWNLOAD_MEGABYTES * MEGABYTE:
            raise InputError(f"it unpacks to more than the limit of {DOWNLOAD_MEGABYTES:,} MB")
        for member in members:
            try:
                Allowance().take(member.size)
                with unpacking(tarfile.TarError, OSError):
                    _write(member, folder)
            except InputError as error:
                refused[str(member.path)] = str(error)
                with suppress(OSError):
                    _write(member._replace(open=lambda: None), folder)
    return refused


@contextmanager
def _opened(archive: Path) -> Iterator[list[_Member]]:
    with unpacking(tarfile.TarError, OSError):
        if archive.suffix.lower() != ".zip" and tarfile.is_tarfile(archive):
            with tarfile.open(archive) as tar:
                yield _limited(_in_tar(tar))
        else:
            with zipfile.ZipFile(archive) as zipped:
                yield _limited(_in_zip(zipped))


def _limited(members: Iterator[_Member]) -> list[_Member]:
    taken = list(islice(members, MOST_MEMBERS + 1))
    if len(taken) > MOST_MEMBERS:
        raise InputError(f"it lists more than the limit of {MOST_MEMBERS:,} files")
    return [member for member in taken if stat.S_IFMT(member.mode) in (0, stat.S_IFREG)]


def _in_tar(tar: tarfile.TarFile) -> Iterator[_Member]:
    for each in tar:
        if each.offset_data + each.size > _TAR_MEGABYTES * MEGABYTE:
            raise InputError(f"it passes the limit of {BOT_MEGABYTES} MB")
        mode = stat.S_IMODE(each.mode) if each.isfile() else stat.S_IFDIR
        yield _Member(each.name, each.size, mode, partial(tar.extractfile, each))


def _in_zip(zipped: zipfile.ZipFile) -> Iterator[_Member]:
    for each in zipped.infolist():
        name = each.filename
        if not each.flag_bits & 0x800:  # macOS writes UTF-8 without setting this flag for it.
            with suppress(UnicodeError):
                name = name.encode("cp437").decode()
        mode = stat.S_IFDIR if name.endswith(("/", "\\")) else each.external_attr >> 16
        yield _Member(name, each.file_size, mode, partial(zipped.open, each))


def _without_clutter(members: Sequence[_Member]) -> list[_Member]:
    environments = {each.path.parent for each in members if each.path.name == "pyvenv.cfg"}
    environments -= {PurePosixPath()}
    return [
        member
        for member in members
        if not any(map(is_clutter_name, member.path.parts))
        and environments.isdisjoint(member.path.parents)
    ]


def _write(member: _Member, folder: Path) -> None:
    target = folder / member.path
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        if source := member.open():
            with source:
                shutil.copyfileobj(source, file)
    if member.mode & stat.S_IXUSR:
        target.chmod(0o755)
