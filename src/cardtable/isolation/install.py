"""Making the copy of its files that a bot plays from."""

from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from cardtable.catalog.sources import Source
from cardtable.errors import FaultError, NoBotError
from cardtable.isolation.limits import BotLimits
from cardtable.isolation.logs import Log
from cardtable.support.files import explained

Contents = Mapping[str, tuple[bytes, bool]]


def install(
    source: Source, contents: Contents, folder: Path, limits: BotLimits, log: Log
) -> Source:
    """Write a bot's files into a folder, and build it there if it needs that."""
    with explained(folder, "write"):
        for name, (data, is_executable) in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
            (folder / name).chmod(0o755 if is_executable else 0o644)
    source = replace(source, folder=folder)
    if not source.is_python and (build := source.commands()[0]):
        from cardtable.isolation.process import Process

        manifest = source.path.read_bytes()
        try:
            with closing(Process(build, folder, limits, log, builds=True)) as process:
                process.finish(limits.start_time)
        except FaultError as fault:
            lines = log.text().strip().splitlines()
            first = next((line for line in lines if "error" in line), lines[-1] if lines else "")
            raise NoBotError(f"its build {fault}{': ' * bool(first)}{first[:200]}") from None
        # We read the manifest outside the sandbox, so a build must not swap it for a link.
        if (
            source.path.is_symlink()
            or not source.path.is_file()
            or source.path.read_bytes() != manifest
        ):
            raise NoBotError(f"its build changed {source.main}")
    return source
