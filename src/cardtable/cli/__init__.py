"""The `cardtable` command."""

import errno
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from typing import NoReturn, TextIO

import click

from cardtable.cli.commands import Commands, Group
from cardtable.cli.common.output import notice
from cardtable.errors import CardtableError, printable

FAILED, UNUSABLE, INTERRUPTED = 1, 2, 130


@click.group(
    cls=Group,
    commands=Commands(),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="cardtable")
def cardtable() -> None:
    """Card games that people can play, program and measure.

    Try: cardtable play tricks
    """


def main() -> NoReturn:
    gc.set_threshold(20_000)  # Importing Numba makes many objects, and no garbage.
    if sys.stdout is None:
        print("error: cannot write the output: it is closed", file=sys.stderr)
        sys.exit(UNUSABLE)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # No name or key may stop a game.
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Or an old console prints colour codes as text.
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # As after `| head`.
        _silence(sys.stdout)
        status = 141
    except OSError as error:
        _say_what_failed(error)
        status = UNUSABLE
    gc.freeze()  # Or leaving takes a third of a second with Numba loaded.
    sys.exit(status)


def _say_what_failed(error: OSError) -> None:
    reason = (error.strerror or str(error)).lower()
    if error.filename:
        reason = f"cannot use {error.filename}: {reason}"
    elif error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):  # Our files name themselves.
        reason = f"cannot write the output: {reason}"
    for stream, text in [(sys.stdout, ""), (sys.stderr, f"error: {printable(reason, 1000)}\n")]:
        try:
            print(text, end="", file=stream, flush=True)
        except OSError:
            _silence(stream)


def _silence(stream: TextIO) -> None:
    """Python would fail again when it flushes at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line, and return its exit status."""
    logger = logging.getLogger("cardtable")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler := logging.StreamHandler())
    try:
        with cardtable.make_context("cardtable", list(arguments) or ["--help"]) as context:
            return FAILED if cardtable.invoke(context) is False else 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        notice(f"error: {printable(error.format_message(), 500)}")
        notice(f"See '{error.ctx.command_path if error.ctx else 'cardtable'} --help'.")
    except CardtableError as error:
        notice(f"error: {printable(str(error), 3000)}")
    except MemoryError:
        notice("error: this machine has run out of memory, or ulimit allows no more")
    except KeyboardInterrupt:
        notice("Interrupted.")
        return INTERRUPTED
    finally:
        logger.removeHandler(handler)
    return UNUSABLE
