"""Before a bot is blamed for a failure, making sure that the machine is not the cause.

Nothing that a bot says is evidence here, or any bot could stop a whole league.
"""

import os
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from cardtable.catalog.sources import Source
from cardtable.errors import FaultError, printable
from cardtable.isolation.child import Program
from cardtable.isolation.errors import MachineError, machines_fault
from cardtable.isolation.limits import LOG_BYTES, SCRATCH_MEGABYTES, BotLimits
from cardtable.isolation.logs import Log
from cardtable.isolation.protocol import HOST
from cardtable.support.files import MEGABYTE


def missing_file(source: Source) -> Path | None:
    paths = (source.folder / file for file in source.files)
    return next((path for path in paths if not os.path.lexists(path)), None)


def check_files(source: Source, name: str) -> None:
    if path := missing_file(source):
        raise MachineError(f"{path}, a file of {name}, was deleted in the middle of the run")


def check_room(copies: Path) -> None:
    """A bot that may write on this disk must have had the room that it is promised."""
    with machines_fault(f"use the temporary folder {copies}"):
        free = shutil.disk_usage(copies).free // MEGABYTE
    if free < SCRATCH_MEGABYTES:
        raise MachineError(
            f"a bot failed while the temporary folder {copies.parent} was nearly full, with "
            f"{free} MB free: make room for {SCRATCH_MEGABYTES} MB, or name another in TMPDIR"
        )


def check_starting(copies: Path, limits: BotLimits) -> None:
    """A program that is known to be sound must start under the same limits."""
    from cardtable.isolation.process import Process  # Runs in one process never need psutil.

    log, command = Log(LOG_BYTES), [sys.executable, "-P", "-B", "-c", f"import {HOST}"]
    try:
        with (
            machines_fault(f"write in the temporary folder {copies}"),
            tempfile.TemporaryDirectory(dir=copies, ignore_cleanup_errors=True) as empty,
            closing(Process(Program(command, Path(empty), limits), log)) as process,
        ):
            process.finish(max(limits.start_time, BotLimits.start_time))
    except FaultError as fault:
        reason = log.text().strip().rpartition("\n")[2] or f"an empty one {fault}"
        raise MachineError(f"no bot can start on this machine: {printable(reason, 300)}") from None
