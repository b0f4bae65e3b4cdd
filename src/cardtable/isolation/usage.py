"""What a process and its descendants are using."""

import time
from contextlib import suppress
from pathlib import Path

import psutil

from cardtable.isolation.limits import PROCESSES, BotLimits
from cardtable.support.files import MEGABYTE

_LONGEST_TICK = 0.025


class Family:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._members: list[psutil.Process] = []
        self._listed_at = float("-inf")

    def members(self) -> list[psutil.Process]:
        if time.monotonic() - self._listed_at > 0.1:  # Listing them means reading every process.
            self._listed_at = time.monotonic()
            with suppress(psutil.Error):
                self._members = psutil.Process(self._pid).children(recursive=True)
        return self._members

    def excess(self, limits: BotLimits) -> str:
        """Which limit the family is over, if any."""
        members, memory = self.members(), 0
        for member in members:
            with suppress(psutil.Error):
                memory += member.memory_info().rss
        if len(members) > PROCESSES:
            return f"started more than {PROCESSES} processes"
        return f"used more than {limits.memory} MB" if memory > limits.memory * MEGABYTE else ""

    def work(self) -> tuple[float, bool]:
        """Seconds of processor time so far, and whether any of it is waiting to run."""
        seconds, is_ready = 0.0, False
        for member in self.members():
            with suppress(psutil.Error, OSError):
                seconds += sum(member.cpu_times()[:4])
                is_ready = is_ready or _is_ready(member)
        return seconds, is_ready


def _is_ready(process: psutil.Process) -> bool:
    if not psutil.LINUX:
        return bool(process.status() == psutil.STATUS_RUNNING)
    threads = Path(f"/proc/{process.pid}/task").glob("*/stat")
    return any(stat.read_bytes().rpartition(b") ")[2][:1] in (b"R", b"D") for stat in threads)


class Stopwatch:
    """Counts the time that a bot spends working or sleeping, but not queueing for a busy host."""

    def __init__(self, family: Family, allowed: float) -> None:
        self.tick = min(_LONGEST_TICK, allowed / 10)
        self._family = family
        self._allowed = allowed
        self._looked_at = time.monotonic()
        self._worked: float | None = None
        self._spent = self._waited = 0.0

    def is_due(self) -> bool:
        return time.monotonic() - self._looked_at >= self.tick

    def has_run_out(self) -> bool:
        worked, is_ready = self._family.work()
        now = time.monotonic()
        passed, self._looked_at = now - self._looked_at, now
        idle = min(passed, 2 * self.tick)  # Any more, and it was we who were kept waiting.
        work = 0.0 if self._worked is None else min(passed, max(0.0, worked - self._worked))
        self._worked = worked
        self._spent += work if is_ready else max(work, idle)
        self._waited += idle
        # A process can also be kept from running for ever, as on a dead network disk.
        return self._spent > self._allowed or self._waited > 60 + 50 * self._allowed
