"""Making the copy of its files that a bot plays from."""

import os
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path

from cardtable.catalog.sources import BOT_FILES, Source
from cardtable.errors import FaultError, NoBotError
from cardtable.isolation.child import Program
from cardtable.isolation.errors import machines_fault
from cardtable.isolation.limits import BotLimits
from cardtable.isolation.logs import Log
from cardtable.isolation.machine import check_room

Contents = Mapping[str, tuple[bytes, bool]]


def install(
    source: Source, contents: Contents, copies: Path, limits: BotLimits, log: Log
) -> Source:
    """Write a bot's files into a new folder among the `copies`, and build it if it needs that."""
    with machines_fault(f"copy {source.path} into the temporary folder {copies.parent}"):
        folder = Path(tempfile.mkdtemp(dir=copies))
        for name, (data, is_executable) in contents.items():
            # Not `parents=True`, which would bring back the copies of a run that has stopped.
            for parent in reversed(Path(name).parents):
                (folder / parent).mkdir(exist_ok=True)
            (folder / name).write_bytes(data)
            (folder / name).chmod(0o755 if is_executable else 0o644)
    source = replace(source, folder=folder)
    if source.is_python or not (build := source.commands()[0]):
        return source
    from cardtable.isolation.process import check_starting  # Runs in one process never need psutil.

    program = Program(build, folder, limits, source.sandbox != "off", builds=True)
    try:
        _build(source, program, log)
    except NoBotError:
        shutil.rmtree(folder, ignore_errors=True)  # If it filled the disk, that is its own fault.
        check_room(copies)
        check_starting(program)
        raise
    built = (Path(place, name) for place, _, names in os.walk(folder) for name in names)
    files = (path.relative_to(folder).as_posix() for path in islice(built, BOT_FILES))
    return replace(source, files=tuple(files))


def _build(source: Source, program: Program, log: Log) -> None:
    from cardtable.isolation.process import Process

    manifest = source.path.read_bytes()
    try:
        with closing(Process(program, log)) as process:
            process.finish(program.limits.start_time)
    except FaultError as fault:
        lines = log.text().strip().splitlines()
        first = next((line for line in lines if "error" in line), lines[-1] if lines else "")
        raise NoBotError(f"its build {fault}: {first[:200]}".removesuffix(": ")) from None
    # We read the manifest outside the sandbox, so a build must not swap it for a link.
    if (
        source.path.is_symlink()
        or not source.path.is_file()
        or source.path.read_bytes() != manifest
    ):
        raise NoBotError(f"its build changed {source.main}")
