"""How much memory this process can have, inside a container and under `ulimit` too."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

_ROOT = Path("/")
# For each version of Linux's control groups: where they are, their limit, their use, and its part
# that is only a cache of files.
_GROUPS = {
    "": ("sys/fs/cgroup", "memory.max", "memory.current", "inactive_file"),
    "memory": (
        "sys/fs/cgroup/memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        "total_inactive_file",
    ),
}


def free_memory() -> int:
    """In bytes: what this process may still take."""
    return max(0, min(machines_free_memory(), *_room_under_ulimit()))


def machines_free_memory() -> int:
    """What all our processes together may still take."""
    return min([int(psutil.virtual_memory().available), *_room_in_containers()])


def kills_for_memory() -> int:
    """How many processes Linux has killed since it started, for lack of memory."""
    with suppress(OSError):
        return _figure(_ROOT / "proc/vmstat", "oom_kill")
    return 0


def _room_under_ulimit() -> Iterator[int]:
    yield sys.maxsize
    if sys.platform == "linux":
        import resource

        used = psutil.Process().memory_info()
        for kind, taken in (resource.RLIMIT_AS, used.vms), (resource.RLIMIT_DATA, used.data):
            if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
                yield limit - taken


def _room_in_containers() -> Iterator[int]:
    with suppress(OSError):
        for line in (_ROOT / "proc/self/cgroup").read_text().splitlines():
            _, kind, name = line.split(":", 2)
            if kind in _GROUPS:
                top, limit, use, cache = _GROUPS[kind]
                own = Path(name.lstrip("/"))
                for group in (_ROOT / top / each for each in (own, *own.parents)):
                    with suppress(OSError, ValueError):  # It is out of sight, or has no limit.
                        room = int((group / limit).read_text()) - int((group / use).read_text())
                        yield room + _figure(group / "memory.stat", cache)


def _figure(path: Path, name: str) -> int:
    found = re.search(rf"^{name} ([0-9]+)$", path.read_text(), re.MULTILINE)
    return int(found[1]) if found else 0
