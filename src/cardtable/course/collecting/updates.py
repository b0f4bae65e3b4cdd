"""Changing many files of a folder, all or none, and leaving all its other files where they are.

Everything is first written to a draft in the folder. One rename then makes the draft binding,
and only renames and deletions follow. If those are cut short, the next update finishes them.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from cardtable.catalog.entries import UNFINISHED

DRAFT = ".collect-draft"

_NEW, _GONE = "new", "gone"


@dataclass
class FolderUpdate:
    """Put files in `new` as they are to lie in the folder. `gone` are paths within the folder."""

    new: Path
    gone: list[str] = field(default_factory=list)


@contextmanager
def updating(folder: Path) -> Iterator[FolderUpdate]:
    was_there, draft = folder.exists(), folder / DRAFT
    try:
        (draft / _NEW).mkdir(parents=True)
        yield (update := FolderUpdate(draft / _NEW))
        (draft / _GONE).write_bytes(b"\0".join(map(os.fsencode, update.gone)))
        draft.rename(folder / UNFINISHED)
    except BaseException:
        shutil.rmtree(draft, ignore_errors=True)
        if not was_there:
            with suppress(OSError):
                folder.rmdir()
        raise
    try:
        finish_update(folder)
    except (KeyboardInterrupt, OSError):  # It takes a moment, and there is no way back.
        finish_update(folder)
        raise


def finish_update(folder: Path) -> None:
    """Each step may be taken twice."""
    binding = folder / UNFINISHED
    if (binding / _GONE).exists():
        for name in filter(None, (binding / _GONE).read_bytes().split(b"\0")):
            _delete(folder / os.fsdecode(name), folder)
        (binding / _GONE).unlink()
    if (binding / _NEW).exists():
        _move_into(binding / _NEW, folder)
    for leftover in (binding, folder / DRAFT):
        if leftover.exists():
            shutil.rmtree(leftover)


def _delete(file: Path, top: Path) -> None:
    """With the folders that this leaves empty."""
    file.unlink(missing_ok=True)
    for folder in file.parents:
        if folder == top or (folder.exists() and any(folder.iterdir())):
            break
        with suppress(FileNotFoundError):
            folder.rmdir()


def _move_into(source: Path, target: Path) -> None:
    for path in sorted(source.iterdir(), key=Path.is_file):  # So the lists of entries come last.
        there = target / path.name
        if there.is_dir() and not there.is_symlink() and path.is_dir():
            _move_into(path, there)
            continue
        if there.is_symlink() or (there.exists() and there.is_dir() != path.is_dir()):
            # It is none of the files that were written earlier, so it is not ours to delete.
            there.rename(there.with_name(f".{there.name}.{os.urandom(4).hex()}"))
        elif there.exists():
            with suppress(OSError):  # Some disks have no permissions.
                path.chmod(there.stat().st_mode & ~0o111 | path.stat().st_mode & 0o111)
        path.replace(there)
