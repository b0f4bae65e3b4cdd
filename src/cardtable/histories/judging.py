"""Judging files of games again, in any format that a game knows."""

import os
import warnings
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

from cardtable.engine.record import Record
from cardtable.errors import InputError, printable, quoted
from cardtable.histories.formats import formats_by_suffix
from cardtable.kit.formats import Format, Verdict
from cardtable.support.files import explained, open_text, replacing
from cardtable.support.words import listed


def files_to_judge(paths: Sequence[Path]) -> list[Path]:
    """The files named, and those of a known kind anywhere in the folders named."""
    files = []
    for path in paths:
        with explained(path, "read"):
            path.stat()
            if not path.is_dir():
                files.append(path)
            elif found := sorted(_files_in(path)):
                files += found
            else:
                raise InputError(f"{path} holds no {listed(formats_by_suffix(), 'or')} files")
    return files


def judge(path: Path) -> Iterator[Verdict]:
    """At least one verdict: a file without games is unreadable, never quietly fine."""
    is_empty = True
    try:
        for verdict in _format_of(path).judge(path):
            is_empty = False
            yield verdict
    except InputError as error:
        yield Verdict("unreadable", message=str(error))
    else:
        if is_empty:
            yield Verdict("unreadable", message="there are no games or hands in it")


def read_records(path: str | os.PathLike[str]) -> Iterator[Record]:
    """The games in a file or folder of any kind that `cardtable replay` reads, one by one.

    Each is checked against the rules, and one that is broken raises an `InputError`. Hands of
    a poker variant that we do not play are left out with a warning.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"read_records takes the path of a file or a folder, not {quoted(path)}")
    return _records_in(files_to_judge([Path(path)]))


def location(file: Path, verdict: Verdict) -> str:
    parts = [str(file), verdict.place, f"action {verdict.action}" if verdict.action else ""]
    return printable(", ".join(filter(None, parts)))


def described(file: Path, verdict: Verdict) -> str:
    names_file = verdict.message.startswith((f"{file} is ", f"cannot read {file}:"))
    return printable(
        verdict.message if names_file else f"{location(file, verdict)}: {verdict.message}"
    )


def export(records: Iterator[Record], path: Path) -> bool:
    """Write records, if there are any, in the format that the suffix names.

    A refusal leaves `path` as it was.
    """
    suffix = path.suffix.lower()
    if suffix not in formats_by_suffix():
        raise InputError(
            f"cannot export to {path}: end its name in {listed(formats_by_suffix(), 'or')}"
        )
    if (first := next(records, None)) is None:
        return False
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(formats_by_suffix()[suffix].write(chain([first], records), suffix))
    return True


def _records_in(files: Sequence[Path]) -> Iterator[Record]:
    for file in files:
        for verdict in judge(file):
            if verdict.status == "skipped":
                warnings.warn(f"{printable(str(file))}: {verdict.message}", stacklevel=2)
            elif verdict.status == "agreed" and verdict.record:
                yield verdict.record()
            else:
                raise InputError(described(file, verdict))


def _files_in(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        with explained(Path(error.filename), "read"):
            raise error

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        for name in names:
            if not name.startswith(".") and Path(name).suffix.lower() in formats_by_suffix():
                yield Path(parent, name)


def _format_of(path: Path) -> Format:
    by_suffix = formats_by_suffix().get(path.suffix.lower())
    if by_suffix and not path.is_file():  # A pipe can be read only once.
        return by_suffix
    with open_text(path) as file:
        head = file.read(4096)
    candidates = [*([by_suffix] if by_suffix else []), *formats_by_suffix().values()]
    found = next((each for each in candidates if each.recognises(head)), by_suffix)
    if not found:
        raise InputError("there are no games or hands in it: it is neither records nor PHH")
    return found
