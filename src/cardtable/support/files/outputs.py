"""Before a command does its work: may it write these files, and would anything be lost?"""

import os
import re
import tempfile
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from cardtable.errors import InputError
from cardtable.support.files.text import explained

_END_BYTES = 2**14


class FileKind(NamedTuple):
    """`mark` is a pattern that is found in the two ends of such a file, and of no other."""

    name: str  # As in "it is not a saved solution".
    mark: bytes


PAGE = FileKind("a page that cardtable wrote", rb"\A<!doctype html>.*content=\"default-src 'none'")


def check_outputs(*outputs: tuple[Path | None, FileKind], inputs: Iterable[Path] = ()) -> None:
    """An output may replace only an earlier one of its kind, and never an input."""
    given = [(path, kind) for path, kind in outputs if path]
    for (one, _), (other, _) in combinations(given, 2):
        if _is_same(one, other):
            raise InputError(f"{other} is given for two outputs: give each a name of its own")
    read = list(inputs)
    for path, kind in given:
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        if path.exists() and any(_is_same(path, each) for each in read):
            raise InputError(f"{path} is being read: write to another file")
        with explained(path, "write"):
            tempfile.TemporaryFile(dir=path.resolve().parent).close()
            if path.is_file() and (ends := _ends(path)) and not re.search(kind.mark, ends, re.S):
                raise InputError(
                    f"{path} exists, and is not {kind.name}: give another name, or delete it"
                )


def _is_same(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    # Many disks take names that differ only in case for the same.
    return str(one.resolve()).casefold() == str(other.resolve()).casefold()


def _ends(path: Path) -> bytes:
    with path.open("rb") as file:
        head = file.read(_END_BYTES)
        file.seek(max(len(head), os.fstat(file.fileno()).st_size - _END_BYTES))
        return head + file.read()
