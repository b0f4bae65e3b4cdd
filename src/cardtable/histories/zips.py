"""A zip of records or hand histories."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardtable.support.zips import Zipped, check_unpacked_size, files_in_zip

__all__ = ["Zipped", "is_zip", "opened_zip"]

ZIP_MEGABYTES = 4000


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


@contextmanager
def opened_zip(path: Path) -> Iterator[list[Zipped]]:
    """Its files, in order of name."""
    with files_in_zip(path) as files:
        check_unpacked_size(files, ZIP_MEGABYTES)
        yield sorted(files, key=str)
