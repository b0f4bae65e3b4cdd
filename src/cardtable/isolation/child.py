"""What each system must offer to run a bot's program."""

from __future__ import annotations

import os
import site
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

    from cardtable.catalog.sources import Command
    from cardtable.isolation.limits import BotLimits

PACKAGE = Path(__file__).parents[1]
HOST = "cardtable.isolation.host_process"
NURSERY = "cardtable.isolation.posix.nursery"  # A host that it forks keeps this name.
HOST_COMMAND = [sys.executable, "-P", "-B", "-m", HOST]
COMPILED = ".compiled"  # In a bot's folder: Numba's cache, as its practice left it.


@dataclass(frozen=True)
class Program:
    """One that `builds` reads no input, and may write in its folder. It may import `packages`.

    One that `practises` may write only its compiled code there.
    """

    command: Command
    folder: Path
    limits: BotLimits
    is_sandboxed: bool
    builds: bool = False
    packages: Sequence[Path] = ()
    practises: bool = False

    def environment(self, home: str) -> dict[str, str]:
        """Of the user's own, which may hold secrets, only what they have named."""
        programs = [str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)]
        libraries = [*library_folders(), *(str(each.parent) for each in self.packages)]
        one_thread = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
        return (
            dict.fromkeys(one_thread, "1")
            | {
                "PATH": os.pathsep.join(programs),
                "HOME": home,
                "LANG": "C.UTF-8",
                "PYTHONPATH": os.pathsep.join(libraries),
                "PYTHONHASHSEED": "0",
                "PYTHONUTF8": "1",
                "PYTHONUNBUFFERED": "1",
            }
            | {name: os.environ[name] for name in self.limits.env}
        )


def library_folders() -> list[str]:
    """Where a Python bot finds cardtable, and what the user has installed for themselves."""
    own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    return [str(PACKAGE.parent), *own]


class Child(ABC):
    """A running program and all that it starts, none of which outlives the arena.

    What it writes to its standard output gathers in `unread`. Its standard error goes to a log.
    """

    unread = b""

    @abstractmethod
    def write(self, request: bytes) -> bytes:
        """Send what can be sent without waiting, and return the rest."""

    @abstractmethod
    def read(self, seconds: float) -> bool:
        """Take in what comes within the time. False once no reply can come."""

    @abstractmethod
    def wait(self, seconds: float) -> int | None:
        """Its exit status, if it ends within the time. Its last prints are kept."""

    @abstractmethod
    def members(self) -> list[psutil.Process]: ...

    @abstractmethod
    def interrupt(self, member: psutil.Process) -> None:
        """Have a process of our own host log where its bot is."""

    @abstractmethod
    def close(self) -> None: ...

    def ending(self, status: int) -> str:
        return f"exited with status {status}"
