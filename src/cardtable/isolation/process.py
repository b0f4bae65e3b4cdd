"""A user's program behind pipes, watched while we wait for it."""

import sys
import time
from contextlib import suppress

import psutil

from cardtable.errors import FaultError
from cardtable.isolation.child import Child, Program
from cardtable.isolation.errors import machines_fault
from cardtable.isolation.limits import MESSAGE_BYTES
from cardtable.isolation.logs import Log
from cardtable.isolation.memory import check_not_killed
from cardtable.isolation.pausing import Pauser
from cardtable.isolation.protocol import HOST
from cardtable.isolation.usage import Family, Stopwatch, tick_for
from cardtable.support import memory

if sys.platform == "win32":
    from cardtable.isolation.windows.child import WindowsChild as SystemsChild
else:
    from cardtable.isolation.posix.child import PosixChild as SystemsChild


class Process:
    def __init__(self, program: Program, log: Log) -> None:
        self._limits = program.limits
        self._log = log
        self._checked_at = time.monotonic()
        self._kills = memory.kills_for_memory()
        with machines_fault("start a process for a bot"):
            self._child: Child = SystemsChild(program, log)
            self._family = Family(self._child)
            try:
                self._pauser = Pauser(self._family, tick_for(self._limits.move_time))
            except BaseException:
                self._child.close()
                raise

    @property
    def is_sandboxed(self) -> bool:
        return self._child.is_sandboxed

    def exchange(self, request: bytes, seconds: float) -> bytes:
        """Send a line, and return the next that opens with a brace. Other lines are prints."""
        self._pauser.begin_turn()
        try:
            return self._reply(request, seconds)
        finally:
            self._pauser.end_turn()  # Also after a fault, since the others play the game out.

    def finish(self, seconds: float) -> None:
        """Wait for a program that takes no requests, such as a build, to succeed."""
        child, watch = self._child, Stopwatch(self._family, seconds)
        while True:
            is_talking = child.read(watch.tick)
            status = child.wait(0 if is_talking else watch.tick)
            self._log.add(child.unread)
            child.unread = b""
            if status == 0:
                return
            if status:
                raise self._ended(status)
            self._check(watch, seconds)

    def ask_for_traceback(self) -> None:
        """Have our own host log where its bot is."""
        self._pauser.begin_turn()
        for member in self._family.members():
            with suppress(psutil.Error):
                if HOST in member.cmdline():
                    self._child.interrupt(member)
        self._child.read(0.5)
        time.sleep(0.05)
        self._pauser.end_turn()

    def close(self) -> None:
        try:
            self._pauser.close()
        finally:
            self._child.close()

    def _reply(self, request: bytes, seconds: float) -> bytes:
        child, watch = self._child, Stopwatch(self._family, seconds)
        while True:
            request = request and child.write(request)
            while b"\n" in child.unread:
                line, _, child.unread = child.unread.partition(b"\n")
                if line.startswith(b"{"):
                    return line
                self._log.add(line + b"\n")
            if len(child.unread) > MESSAGE_BYTES:
                raise FaultError("crash", f"wrote a line of more than {MESSAGE_BYTES:,} bytes")
            if not child.read(0.001 if request else watch.tick):
                raise self._ended(child.wait(2))
            self._check(watch, seconds)

    def _ended(self, status: int | None) -> FaultError:
        if status is None:
            return FaultError("crash", "closed its standard output")
        # The system may have killed any of its processes, and the others then fail as they please.
        check_not_killed(self._kills)
        return FaultError("crash", self._child.ending(status))

    def _check(self, watch: Stopwatch, seconds: float) -> None:
        is_due = watch.is_due()
        if is_due or time.monotonic() - self._checked_at > 1:
            self._checked_at = time.monotonic()
            if excess := self._family.excess(self._limits):
                raise FaultError("crash", excess)
        # An answer that has already come is never late.
        if is_due and watch.has_run_out() and not self._child.unread.endswith((b"}\n", b"}\r\n")):
            raise FaultError("timeout", f"took longer than the limit of {seconds:g} s")
