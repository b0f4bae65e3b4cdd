"""The many errors of a damaged archive, as one, and apart from those of the machine."""

import errno
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.errors import InputError, printable

# zipfile raises RuntimeError for a password, and for a method that it lacks.
_DAMAGE = zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, RuntimeError
_BAD_NAME = errno.ENAMETOOLONG, errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.EILSEQ


def is_the_machines(error: BaseException | None) -> bool:
    """A full or failing disk is, but a name that no file can have is not."""
    # A damaged stream gives no number, and a damaged offset gives EINVAL.
    return isinstance(error, OSError) and error.errno not in (None, errno.EINVAL, *_BAD_NAME)


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (*_DAMAGE, ValueError, OSError) as error:
        if is_the_machines(error):
            raise
        reason = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        reason = "it needs a password" if "password" in reason else reason
        raise InputError(f"it cannot be unpacked ({printable(reason, 100)})") from None
