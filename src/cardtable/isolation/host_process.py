"""The program in a Python bot's own process."""

import faulthandler
import os
import shutil
import signal
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import FrameType

from cardtable.isolation.child import COMPILED
from cardtable.isolation.host import Host
from cardtable.support.crashes import is_bots_code


def _say_where(frame: FrameType | None) -> None:
    """The arena asks this of a bot whose time has run out."""
    places = [place for place in traceback.extract_stack(frame) if is_bots_code(place.filename)]
    print(
        "Its time ran out here:\n", *traceback.format_list(places), sep="", end="", file=sys.stderr
    )


def _take_up_compiled_code() -> None:
    """Numba reads its cache only from a folder that it can write."""
    if os.access(COMPILED, os.W_OK):
        os.environ["NUMBA_CACHE_DIR"] = str(Path.cwd() / COMPILED)
    elif Path(COMPILED).is_dir():
        os.environ["NUMBA_CACHE_DIR"] = copy = str(Path.home() / COMPILED)
        with suppress(OSError):
            shutil.copytree(COMPILED, copy, symlinks=True)


def main() -> None:
    """Each message comes after four bytes that give its length."""
    _take_up_compiled_code()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # So that input() fails at once,
    os.dup2(2, 1)  # and print() goes to the log.
    faulthandler.enable()
    if sys.platform == "win32":
        from cardtable.isolation.windows.interrupts import on_interrupt

        on_interrupt(_say_where)
    else:
        signal.signal(signal.SIGUSR1, lambda _, frame: _say_where(frame))
    host = Host()
    while size := int.from_bytes(requests.read(4)):
        replies.write(f"{host.answer(requests.read(size))}\n".encode())
        replies.flush()


if __name__ == "__main__":
    main()
