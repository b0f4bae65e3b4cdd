"""A program under a supervisor, and on Linux perhaps in the sandbox."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from cardtable.isolation.child import Child, Program
from cardtable.isolation.limits import MESSAGE_BYTES, SCRATCH_MEGABYTES
from cardtable.isolation.linux import sandbox
from cardtable.isolation.logs import Log
from cardtable.isolation.posix.forked import forked
from cardtable.support.files.text import MEGABYTE

_SUPERVISOR = Path(__file__).with_name("supervisor.py")


class _Supervisor:
    """The program of that name, with the bot's program under it."""

    def __init__(self, program: Program) -> None:
        wrapping, command = sandbox.wrapping(program), program.command
        words = ["/bin/sh", "-c", command] if isinstance(command, str) else command
        far_end, self._lifeline = os.pipe()
        sizes = [far_end, program.limits.memory * MEGABYTE, SCRATCH_MEGABYTES * MEGABYTE]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", _SUPERVISOR, *map(str, sizes), *wrapping, *words],
                stdin=subprocess.DEVNULL if program.builds else subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=program.folder,
                env=program.environment("/tmp" if wrapping else str(program.folder)),
                pass_fds=[far_end],
                start_new_session=True,
                bufsize=0,
            )
        except BaseException:
            os.close(self._lifeline)
            raise
        finally:
            os.close(far_end)
        self.pid = self._process.pid
        pipes = self._process.stdin, self._process.stdout, self._process.stderr
        self.pipes = [pipe.fileno() if pipe else -1 for pipe in pipes]

    def end(self) -> None:
        os.close(self._lifeline)

    def wait(self, seconds: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        return self._process.returncode

    def close(self) -> None:
        with self._process:
            self._process.kill()


class PosixChild(Child):
    def __init__(self, program: Program, log: Log) -> None:
        self._log = log
        self._supervisor = forked(program) or _Supervisor(program)
        self._requests, self._replies, self._prints = self._supervisor.pipes
        for pipe in self._supervisor.pipes:
            if pipe >= 0:
                os.set_blocking(pipe, False)
        self._poll = select.poll()
        self._poll.register(self._replies, select.POLLIN)
        self._poll.register(self._prints, select.POLLIN)

    def write(self, request: bytes) -> bytes:
        try:
            return request[os.write(self._requests, request) :]
        except BlockingIOError:
            return request
        except BrokenPipeError:
            return b""  # It has ended, which reading will find.

    def read(self, seconds: float) -> bool:
        for pipe, _ in self._poll.poll(1000 * seconds):
            data = os.read(pipe, MESSAGE_BYTES)
            if pipe == self._prints:
                self._log.add(data)
                self._prints = pipe if data else -1
            else:
                self.unread += data
                self._replies = pipe if data else -1
            if not data:
                self._poll.unregister(pipe)
        return self._replies >= 0

    def wait(self, seconds: float) -> int | None:
        deadline = time.monotonic() + seconds
        # The supervisor holds the pipe of prints open for as long as it lives.
        while (
            self._prints >= 0 and time.monotonic() < deadline and self._supervisor.wait(0) is None
        ):
            self.read(min(0.05, seconds))
        status = self._supervisor.wait(max(0, deadline - time.monotonic()))
        self.read(0)
        return status

    def members(self) -> list[psutil.Process]:
        try:
            return list(psutil.Process(self._supervisor.pid).children(recursive=True))
        except psutil.Error:
            return []

    def interrupt(self, member: psutil.Process) -> None:
        # Bubblewrap has the host's words on its command line too, and the signal would end it.
        if member.name() != "bwrap":
            member.send_signal(signal.SIGUSR1)

    def close(self) -> None:
        self._supervisor.end()
        with closing(self._supervisor):
            if self.wait(10) is None:  # Only a bot without a sandbox can stop its supervisor.
                for member in self.members():
                    with suppress(psutil.Error):
                        member.kill()

    def ending(self, status: int) -> str:
        with suppress(ValueError):
            return f"was ended by {signal.Signals(status - 128).name}"
        return super().ending(status)
