"""A user's program behind pipes, watched while we wait for it."""

import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from cardtable.errors import FaultError, printable
from cardtable.isolation.child import HOST, HOST_COMMAND, NURSERY, Child, Program
from cardtable.isolation.errors import MachineError, machines_fault
from cardtable.isolation.limits import LOG_BYTES, MESSAGE_BYTES, BotLimits
from cardtable.isolation.logs import Log
from cardtable.isolation.machine import check_room
from cardtable.isolation.memory import check_not_killed
from cardtable.isolation.pausing import Pauser
from cardtable.isolation.protocol import Reply
from cardtable.isolation.usage import Family, Stopwatch, tick_for
from cardtable.support import memory

if sys.platform == "win32":
    from cardtable.isolation.windows.child import WindowsChild as SystemsChild
else:
    from cardtable.isolation.posix.child import PosixChild as SystemsChild


class Process:
    def __init__(self, program: Program, log: Log) -> None:
        self._program, self._limits = program, program.limits
        self._tick = tick_for(self._limits.longest_move)
        self._worked = self._slow_moves = 0.0  # For `time_used`.
        self._log = log
        self._checked_at = time.monotonic()
        self._kills = memory.kills_for_memory()
        with machines_fault("start a process for a bot"):
            self._child: Child = SystemsChild(program, log)
            self._family = Family(self._child, program.is_sandboxed)
            try:
                self._pauser = Pauser(self._family, self._tick)
            except BaseException:
                self._child.close()
                raise

    def exchange(self, request: bytes, seconds: float) -> bytes:
        """Send a line, and return the next that opens with a brace. Other lines are prints."""
        self._pauser.begin_turn()
        try:
            return self._reply(request, seconds)
        finally:
            self._pauser.end_turn()  # Also after a fault, since the others play the game out.

    def finish(self, seconds: float) -> None:
        """Wait for a program that takes no requests, such as a build, to succeed."""
        child, watch = self._child, Stopwatch(self._family, seconds, time.monotonic())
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

    def time_used(self) -> float:
        """Quick moves are not timed one by one, but they add up in the processor's time."""
        before, self._worked = self._worked, self._family.work()[0]
        slow, self._slow_moves = self._slow_moves, 0
        return max(self._worked - before, slow)

    def look_into(self, failure: FaultError | Reply, is_starting: bool) -> None:
        program = self._program
        if isinstance(failure, FaultError) and failure.kind == "timeout":
            if program.command == HOST_COMMAND:
                self._ask_for_traceback()
        elif isinstance(failure, FaultError) and is_starting:
            check_starting(program)
        if not program.is_sandboxed:  # In the sandbox it writes only to memory.
            check_room(program.folder.parent)

    def _ask_for_traceback(self) -> None:
        """Have our own host log where its bot is."""
        self._pauser.begin_turn()
        for member in self._family.members():
            with suppress(psutil.Error):
                if {HOST, NURSERY}.intersection(member.cmdline()):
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
        child, started = self._child, time.monotonic()
        request = child.write(request)
        # Most replies come at once and whole, and then there is no time to count.
        if not request and child.read(self._tick) and started - self._checked_at < 1:
            line, end, rest = child.unread.partition(b"\n")
            if end and line.startswith(b"{"):
                child.unread = rest
                return line
        watch = Stopwatch(self._family, seconds, started)
        try:
            return self._slow_reply(request, watch, seconds)
        finally:
            self._slow_moves += watch.spent

    def _slow_reply(self, request: bytes, watch: Stopwatch, seconds: float) -> bytes:
        child = self._child
        while True:
            self._check(watch, seconds)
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


def check_starting(failed: Program) -> None:
    """A program that is known to be sound must start under the same limits."""
    copies, limits, log = failed.folder.parent, failed.limits, Log(LOG_BYTES)
    command = [sys.executable, "-P", "-B", "-c", f"import {HOST}"]
    try:
        with (
            machines_fault(f"write in the temporary folder {copies}"),
            tempfile.TemporaryDirectory(dir=copies, ignore_cleanup_errors=True) as empty,
            closing(Process(Program(command, Path(empty), limits, failed.is_sandboxed), log)) as it,
        ):
            it.finish(max(limits.start_time, BotLimits.start_time))
    except FaultError as fault:
        reason = log.text().strip().rpartition("\n")[2] or f"an empty one {fault}"
        raise MachineError(f"no bot can start on this machine: {printable(reason, 300)}") from None
