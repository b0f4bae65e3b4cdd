"""Finding the files that hold games, and telling their formats."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import TypeVar

from cardtable.errors import InputError, printable
from cardtable.histories.format import Format
from cardtable.records.formats import SITE_SUFFIXES, formats_by_suffix, site_formats
from cardtable.support.files.text import File, explained, open_text, size_of
from cardtable.support.files.zips import Zipped, check_unpacked_size, files_in_zip
from cardtable.support.words import counted, listed

FileT = TypeVar("FileT", bound=File)

ZIP_MEGABYTES = 4000
_HEAD = 8192
_CLUTTER = (".", "__MACOSX")


def files_to_judge(paths: Sequence[Path]) -> list[Path]:
    """The files named, and those of a known kind anywhere in the folders named."""
    files = []
    for path in paths:
        with explained(path, "read"):
            path.stat()
            files += _of_games(sorted(_files_in(path)), path) if path.is_dir() else [path]
    return files


def likely_files(path: Path) -> list[Path]:
    """The file named, or those in a folder whose names alone say that they may hold games."""
    suffixes = {*formats_by_suffix(), *SITE_SUFFIXES, ".zip"}
    if not path.is_dir():
        return [path]
    return sorted(file for file in _files_in(path) if file.suffix.lower() in suffixes)


def may_hold_games(file: Path) -> bool:
    return file.suffix.lower() in formats_by_suffix() or _may_hold_hands(file)


def unpacked(path: File) -> Iterator[File]:
    """The file itself, or the files of games in a zip."""
    if not (isinstance(path, Path) and _is_zip(path)):
        yield path
        return
    with _opened_zip(path) as files:
        wanted = [file for file in files if not any(map(_is_clutter, file.path.parts))]
        yield from _of_games(wanted, path)


def unpacked_size(path: File) -> int:
    try:
        if not (isinstance(path, Path) and _is_zip(path)):
            return size_of(path)
        with _opened_zip(path) as files:
            return sum(map(size_of, files))
    except (InputError, OSError):  # Reading it will say why.
        return 0


def format_of(file: File) -> Format:
    by_suffix = formats_by_suffix().get(file.suffix.lower())
    if by_suffix and isinstance(file, Path) and not file.is_file():  # A pipe is read only once.
        return by_suffix
    head = _head(file)
    if head.startswith("PK\x03\x04"):
        mend = "unpack it first" if isinstance(file, Zipped) else "end its name in .zip"
        raise InputError(f"it is a zip, or a spreadsheet: {mend}, or save it as text")
    candidates = chain(
        [by_suffix] if by_suffix else [], formats_by_suffix().values(), site_formats()
    )
    if found := next((each for each in candidates if each.recognises(head)), by_suffix):
        return found
    raise InputError(
        "there are no games or hands in it: it is not a hand history in English from a site "
        "that we read, nor records, PHH or an ACPC log"
    )


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


@contextmanager
def _opened_zip(path: Path) -> Iterator[list[Zipped]]:
    with files_in_zip(path) as files:
        check_unpacked_size(files, ZIP_MEGABYTES)
        yield sorted(files, key=str)


def _head(file: File) -> str:
    with open_text(file) as text:
        return text.read(_HEAD)


def _of_games(files: Sequence[FileT], holder: Path) -> list[FileT]:
    """Sites write plain text files, which only their content tells from any others."""
    known = formats_by_suffix()
    texts = [file for file in files if file.suffix.lower() in (*SITE_SUFFIXES, ".zip")]
    others = [str(file) for file in texts if not _may_hold_hands(file)]
    if others and len(others) < len(texts):
        logging.getLogger("cardtable").warning(
            "notice: %s passed over, with no hands that we can read; the first is %s",
            counted(len(others), "file"),
            printable(others[0]),
        )
    hands = {*map(str, texts)}.difference(others)
    if found := [file for file in files if file.suffix.lower() in known or str(file) in hands]:
        return found
    raise InputError(f"{holder} holds no {listed(known, 'or')} files, and no site's hand histories")


def _may_hold_hands(file: File) -> bool:
    try:
        if file.suffix.lower() == ".zip":
            return not isinstance(file, Path) or _zip_may_hold_hands(file)
        head = _head(file)
    except InputError:  # It is kept, so that judging it says what is wrong.
        return True
    return any(each.recognises(head) for each in site_formats())


def _zip_may_hold_hands(path: Path) -> bool:
    with _opened_zip(path) as files:
        return any(
            suffix in formats_by_suffix() or (suffix in SITE_SUFFIXES and _may_hold_hands(file))
            for file in files
            for suffix in [file.suffix.lower()]
        )


def _is_clutter(name: str) -> bool:
    return name.startswith(_CLUTTER) and name not in (".", "..")


def _files_in(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        with explained(Path(error.filename), "read"):
            raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not _is_clutter(name)]
        yield from (Path(parent, name) for name in names if not _is_clutter(name))
