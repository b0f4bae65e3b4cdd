"""The bubblewrap command that shows a bot the system's programs, its own files, and no more."""

import logging
import os
import shutil
import site
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from cardtable.errors import InputError, printable
from cardtable.isolation.limits import SCRATCH_MEGABYTES, BotLimits
from cardtable.support.files import MEGABYTE

PACKAGE = Path(__file__).parents[1]
HOME = "/bot"

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives"]
_SYSTEM += ["/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime"]


def library_folders() -> list[str]:
    """Where a Python bot finds cardtable, and what the user has installed for themselves."""
    own = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    return [str(PACKAGE.parent), *own]


def wrapping(
    limits: BotLimits, folder: Path, writable: bool, packages: Sequence[Path]
) -> list[str]:
    """What goes before a bot's command: nothing, if it is to run without a sandbox."""
    if limits.sandbox == "off" or (why_not() and limits.sandbox == "auto"):
        return []
    if why_not():
        raise InputError(f"a sandbox is required, but {why_not()}")
    return _arguments(_probe()[0], folder, writable, limits.hidden, packages)


def why_not() -> str:
    """Why there can be no sandbox on this machine, or nothing if there can."""
    return _probe()[1]


def warn_of_no_sandbox(reason: str, where: str = "") -> None:
    logging.getLogger("cardtable").warning(
        f"notice: bots run without a sandbox{where}, since {reason}. "
        "They can read and change your files, and use the network."
    )


@cache
def _probe() -> tuple[bool, str]:
    """Is bubblewrap recent enough for all our flags, and why does it not work at all?"""
    if not shutil.which("bwrap"):
        return False, "bubblewrap is not installed" if sys.platform == "linux" else "it needs Linux"
    for is_recent in (True, False):
        command = [*_arguments(is_recent, PACKAGE, False, (), ()), sys.executable, "-S", "-c", ""]
        tried = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if not tried.returncode:
            return is_recent, ""
    return False, f"bubblewrap does not work here ({printable(tried.stderr.strip(), 200)})"


def _arguments(
    is_recent: bool, folder: Path, writable: bool, hidden: Sequence[Path], packages: Sequence[Path]
) -> list[str]:
    words = [shutil.which("bwrap") or "", "--unshare-all", "--die-with-parent", "--new-session"]
    words += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    if is_recent:
        words += ["--unshare-user", "--disable-userns"]
    size = ["--size", str(SCRATCH_MEGABYTES * MEGABYTE)] if is_recent else []
    words += [*size, "--tmpfs", "/tmp", *size, "--tmpfs", "/dev/shm", "--remount-ro", "/dev"]

    shown = [Path(path) for path in _SYSTEM] + list(Path("/etc").glob("java*"))
    words += _binding(shown)
    needed = [*_python_folders(), *packages]
    covered = [path.resolve() for path in (*hidden, folder.parent)]
    # Entries and results may lie inside a folder that is shown, or Python may lie among them.
    inside = [path for path in needed if any(path.is_relative_to(each) for each in covered)]
    words += _binding([path for path in needed if path not in inside])
    for path in covered:
        if path.exists() and any(path.is_relative_to(each.resolve()) for each in shown + needed):
            words += (
                ["--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", os.devnull, str(path)]
            )
    words += _binding(inside)
    words += ["--bind" if writable else "--ro-bind", str(folder), HOME, "--chdir", HOME]
    return [*words, "--remount-ro", "/", "--"]


def _python_folders() -> list[Path]:
    """Of an environment only its usual parts, since people make one in their working folder."""
    parts = ["bin", "lib", "lib64", "pyvenv.cfg"]
    folders = [Path(root, part) for root in (sys.base_prefix, sys.prefix) for part in parts]
    link = Path(sys.executable)
    while link.is_symlink():
        link = Path(os.path.normpath(link.parent / link.readlink()))
        folders.append(link.parent)
    folders += [PACKAGE, *PACKAGE.parent.glob("cardtable*-info"), *map(Path, library_folders()[1:])]
    return [path for path in dict.fromkeys(folders) if not path.is_relative_to("/usr/bin")]


def _binding(paths: Sequence[Path]) -> list[str]:
    return [word for path in paths for word in ("--ro-bind-try", str(path), str(path))]
