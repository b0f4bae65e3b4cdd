"""An exception in somebody else's code, told without our part of the stack."""

import contextlib
import os
import sys
import traceback
from itertools import dropwhile
from pathlib import Path

from cardtable.errors import printable

BOT_ERRORS = (Exception, SystemExit)  # A bot that calls exit() has crashed like any other.
_OUR_PLACES = (f"{Path(__file__).parents[1]}{os.sep}", contextlib.__file__)
_LIB = "Lib" if sys.platform == "win32" else "lib"
_LIBRARIES = ("<", *(str(Path(root, _LIB)) + os.sep for root in (sys.prefix, sys.base_prefix)))


def is_bots_code(file: str) -> bool:
    return not file.startswith(("<frozen", *_OUR_PLACES))


def describe_crash(error: BaseException) -> str:
    """An exception in one line, with the place in the bot's own code."""
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    places = [(frame.filename, frame.lineno) for frame in summary.stack]
    text = str(summary)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        text = error.msg
    theirs = [place for place in places if is_bots_code(place[0])]
    theirs = [place for place in theirs if not place[0].startswith(_LIBRARIES)] or theirs
    message = printable(f"{type(error).__name__}: {text}".removesuffix(": "), 300)
    if not theirs:
        return message
    file, line = theirs[-1]
    return f"{message} ({printable(Path(file).name)}, line {line})"


def bot_traceback(error: BaseException) -> str:
    """The usual traceback, with only the bot's own part of the stack."""
    summary = traceback.TracebackException.from_exception(error)
    theirs = (frame for frame in summary.stack if is_bots_code(frame.filename))
    summary.stack[:] = dropwhile(lambda frame: frame.filename.startswith(_LIBRARIES), theirs)
    return "".join(summary.format(chain=False))[-8000:].encode(errors="replace").decode()
