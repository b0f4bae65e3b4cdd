"""Before a bot is blamed for a failure, making sure that the machine is not the cause.

What a bot says is only a reason to look, or any bot could stop a whole league.
"""

import os
import re
import shutil
import sys
from pathlib import Path

from cardtable.catalog.sources import Source
from cardtable.errors import quoted
from cardtable.isolation.errors import MachineError, MissingProgramError, machines_fault
from cardtable.isolation.limits import SCRATCH_MEGABYTES
from cardtable.isolation.linux.sandbox import is_in_sight
from cardtable.support.files.text import MEGABYTE

# As our supervisor, bubblewrap, shells, make, env and Windows report a program that is not there.
_NOT_FOUND = re.compile(
    r"^(?:cannot run|bwrap: execvp|make\S*:|\S*env:) ['‘]?([^\s:'’]+)['’]?: No such"
    r"|([^\s:]+): (?:command )?not found$|^'([^']+)' is not recognized|cannot run ([^\s:]+)$",
    re.MULTILINE,
)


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


def check_programs(source: Source, name: str, log: str) -> None:
    """For a bot that did not start: does it need a program which this machine lacks?"""
    for found in _NOT_FOUND.finditer(log):
        program = Path(named := next(filter(None, found.groups())))
        is_own = any(Path(file).name == program.name for file in source.files)
        if is_own or (named != program.name and not program.is_absolute()):
            continue
        if not (place := shutil.which(program.name)):
            lack = "is not installed: install it"
        elif source.sandbox != "off" and not program.is_absolute() and not is_in_sight(Path(place)):
            lack = f"the sandbox does not show in {Path(place).parent}: install it under /usr"
        else:
            continue
        raise MissingProgramError(
            f"{name} needs {quoted(program.name)}, which {lack}, or else mend or remove "
            f"that bot's {source.main}",
            program.name,
        )
    if limit := _finite_address_space():
        raise MachineError(
            f"{name} did not start under ulimit -v, which allows {limit // MEGABYTE} MB. "
            "Java and JavaScript reserve far more than they use: lift that limit"
        )


def _finite_address_space() -> int:
    if sys.platform == "linux":
        import resource

        if (limit := resource.getrlimit(resource.RLIMIT_AS)[1]) != resource.RLIM_INFINITY:
            return limit
    return 0
