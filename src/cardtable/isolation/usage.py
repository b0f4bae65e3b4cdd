"""What a process and its descendants are using."""

import time
from contextlib import suppress

import psutil

from cardtable.isolation.child import Child
from cardtable.isolation.limits import PROCESSES, SCRATCH_MEGABYTES, BotLimits
from cardtable.isolation.linux import proc
from cardtable.support.files.text import MEGABYTE

_LONGEST_TICK = 0.025


def tick_for(allowed: float) -> float:
    """How often to look at a bot that has this many seconds."""
    return min(_LONGEST_TICK, allowed / 10)


class Family:
    def __init__(self, child: Child, is_sandboxed: bool) -> None:
        self._child, self._is_sandboxed = child, is_sandboxed
        self._members: list[psutil.Process] = []
        self._listed_at = float("-inf")

    def members(self, age: float = 0.1) -> list[psutil.Process]:
        """A list at most `age` seconds old, since making one means reading every process."""
        if time.monotonic() - self._listed_at >= age:
            self._listed_at = time.monotonic()
            self._members = self._child.members()
        return self._members

    def excess(self, limits: BotLimits) -> str:
        """Which limit the family is over, if any."""
        members, memory, scratch = self.members(), 0, 0
        for member in members:
            with suppress(psutil.Error, OSError):
                memory += member.memory_info().rss
                if self._is_sandboxed:  # Before 0.7, bubblewrap cannot limit this itself.
                    scratch = scratch or proc.scratch_bytes(member.pid)
        if len(members) > PROCESSES:
            return f"started more than {PROCESSES} processes"
        if scratch > SCRATCH_MEGABYTES * MEGABYTE:
            return f"wrote more than {SCRATCH_MEGABYTES} MB of temporary files"
        return f"used more than {limits.memory} MB" if memory > limits.memory * MEGABYTE else ""

    def work(self) -> tuple[float, bool]:
        """Seconds of processor time so far, and whether any of it is known to be waiting to run.

        Only Linux tells that. Elsewhere psutil calls a sleeping process "running" too.
        """
        seconds, is_ready = 0.0, False
        for member in self.members():
            with suppress(psutil.Error, OSError):
                seconds += sum(member.cpu_times()[:4])
                is_ready = is_ready or (psutil.LINUX and proc.is_ready(member.pid))
        return seconds, is_ready


class Stopwatch:
    """Counts the time that a bot spends working or sleeping, but not queueing for a busy host."""

    def __init__(self, family: Family, allowed: float, started: float) -> None:
        self.tick = tick_for(allowed)
        self._family = family
        self._allowed = allowed
        self._looked_at = started
        self._worked: float | None = None
        self.spent = self._waited = 0.0

    def is_due(self) -> bool:
        return time.monotonic() - self._looked_at >= self.tick

    def has_run_out(self) -> bool:
        worked, is_ready = self._family.work()
        now = time.monotonic()
        passed, self._looked_at = now - self._looked_at, now
        idle = min(passed, 2 * self.tick)  # Any more, and it was we who were kept waiting.
        work = 0.0 if self._worked is None else min(passed, max(0.0, worked - self._worked))
        self._worked = worked
        self.spent += work if is_ready else max(work, idle)
        self._waited += idle
        # A process can also be kept from running for ever, as on a dead network disk.
        return self.spent > self._allowed or self._waited > 60 + 50 * self._allowed
