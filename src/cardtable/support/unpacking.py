"""The many errors of a damaged archive, as one."""

import errno
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.errors import InputError, printable

# zipfile raises RuntimeError for a password, and for a method that it lacks.
_DAMAGE = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError


@contextmanager
def unpacking(*also: type[Exception]) -> Iterator[None]:
    damage: tuple[type[Exception], ...] = (*_DAMAGE, ValueError, *also)
    try:
        yield
    except InputError:
        raise
    except damage as error:
        if getattr(error, "errno", None) == errno.ENOSPC:  # That is not the archive's fault.
            raise
        reason = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        reason = "it needs a password" if "password" in reason else reason
        raise InputError(f"it cannot be unpacked ({printable(reason, 100)})") from None
