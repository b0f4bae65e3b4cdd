"""The bubblewrap command that shows a bot the system's programs, its own files, and no more."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cardtable.errors import printable
from cardtable.isolation.child import COMPILED, PACKAGE, Program, library_folders
from cardtable.isolation.errors import MachineError
from cardtable.isolation.limits import SCRATCH_MEGABYTES, BotLimits
from cardtable.support.files.text import MEGABYTE

HOME = "/bot"

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives"]
_SYSTEM += ["/etc/ld.so.cache", "/etc/ld.so.conf", "/etc/ld.so.conf.d", "/etc/localtime"]
_FOR_THE_NETWORK = ["/etc/hosts", "/etc/resolv.conf", "/etc/nsswitch.conf", "/etc/ssl/certs"]
_FOR_THE_NETWORK += [
    "/etc/ssl/openssl.cnf",
    "/etc/ssl/cert.pem",
    "/etc/pki/ca-trust",
    "/etc/pki/tls/certs",
]
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_APPARMOR_REMEDY = (
    "AppArmor keeps bubblewrap from making user namespaces (to allow it, give it the profile in "
    "docs/teachers/isolation.md, or until the next boot run: "
    "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0)"
)


@dataclass(frozen=True)
class _Flags:
    """Which of bubblewrap's later flags to use. One that is installed setuid takes neither."""

    size: bool  # Since 0.7.
    disable_userns: bool  # Since 0.8.


def wrapping(program: Program) -> list[str]:
    """What goes before a bot's command: nothing, if it is to run without a sandbox."""
    if not program.is_sandboxed:
        return []
    if isinstance(flags := _probe(), str):
        raise MachineError(f"a sandbox is required, but {flags}")
    return _arguments(flags, program)


def why_not() -> str:
    """Why there can be no sandbox on this machine, or nothing if there can."""
    return found if isinstance(found := _probe(), str) else ""


def is_in_sight(program: Path) -> bool:
    shown = [*map(Path, _SYSTEM), *_python_folders()]
    return all(any(map(each.is_relative_to, shown)) for each in (program, program.resolve()))


@cache
def _probe() -> _Flags | str:
    """The most flags with which bubblewrap works here, or why it does not work at all."""
    if sys.platform != "linux":
        return "bubblewrap needs Linux"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed"
    nothing = [sys.executable, "-S", "-c", ""]
    for flags in (_Flags(True, True), _Flags(True, False), _Flags(False, False)):
        command = [*_arguments(flags, Program(nothing, PACKAGE, BotLimits(), True)), *nothing]
        tried = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if not tried.returncode:
            return flags
    with suppress(OSError):
        if _APPARMOR_SWITCH.read_text().strip() == "1":
            return _APPARMOR_REMEDY
    return f"bubblewrap does not work here ({printable(tried.stderr.strip(), 200)})"


def _arguments(flags: _Flags, program: Program) -> list[str]:
    folder = program.folder
    words = [shutil.which("bwrap") or "", "--unshare-all", "--die-with-parent", "--new-session"]
    words += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    if flags.disable_userns:
        words += ["--unshare-user", "--disable-userns"]
    size = ["--size", str(SCRATCH_MEGABYTES * MEGABYTE)] if flags.size else []
    words += [*size, "--tmpfs", "/tmp", *size, "--tmpfs", "/dev/shm", "--remount-ro", "/dev"]

    shown = [Path(path) for path in _SYSTEM] + list(Path("/etc").glob("java*"))
    if program.limits.network:
        words.append("--share-net")
        shown += map(Path, _FOR_THE_NETWORK)
    words += _binding(shown)
    needed = [*_python_folders(), *program.packages]
    covered = [path.resolve() for path in (*program.limits.hidden, folder.parent)]
    # Entries and results may lie inside a folder that is shown, or Python may lie among them.
    inside = [path for path in needed if any(path.is_relative_to(each) for each in covered)]
    words += _binding([path for path in needed if path not in inside])
    for path in covered:
        if path.exists() and any(path.is_relative_to(each.resolve()) for each in shown + needed):
            words += (
                ["--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", os.devnull, str(path)]
            )
    words += _binding(inside)
    words += ["--bind" if program.builds else "--ro-bind", str(folder), HOME, "--chdir", HOME]
    if program.practises:
        words += ["--bind", str(folder / COMPILED), f"{HOME}/{COMPILED}"]
    return [*words, "--remount-ro", "/", "--"]


@cache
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
