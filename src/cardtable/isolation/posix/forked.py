"""A Python bot that the nursery has forked into a sandbox."""

import atexit
import json
import os
import select
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from functools import cache

from cardtable.isolation.child import HOST_COMMAND, NURSERY, PACKAGE, Program
from cardtable.isolation.limits import SCRATCH_MEGABYTES, BotLimits
from cardtable.isolation.linux import sandbox
from cardtable.support.files.text import MEGABYTE


class ForkedSupervisor:
    """The nursery's supervisor for one bot. It ends when our line to it closes."""

    def __init__(self, program: Program, nursery: socket.socket) -> None:
        self.returncode: int | None = None
        sizes = program.limits.memory * MEGABYTE, SCRATCH_MEGABYTES * MEGABYTE
        request = json.dumps({"wrapping": sandbox.wrapping(program), "sizes": sizes})
        self._line, far_line = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with far_line, ExitStack() as far_ends:
            (reads, writes) = zip(os.pipe(), os.pipe(), os.pipe(), strict=True)
            far = [reads[0], writes[1], writes[2]]
            for end in far:
                far_ends.callback(os.close, end)
            self.pipes = [writes[0], reads[1], reads[2]]
            socket.send_fds(nursery, [request.encode()], [*far, far_line.fileno()])
        if not (told := self._line.recv(32)):
            self.close()
            raise OSError("the nursery for bots has ended")
        self.pid = int(told)

    def end(self) -> None:
        self._line.shutdown(socket.SHUT_WR)

    def wait(self, seconds: float) -> int | None:
        poll = select.poll()
        poll.register(self._line, select.POLLIN)
        if self.returncode is None and poll.poll(1000 * seconds):
            self.returncode = int(self._line.recv(32) or 128 + 9)
        return self.returncode

    def close(self) -> None:
        self._line.close()
        for pipe in self.pipes:
            os.close(pipe)


def forked(program: Program) -> ForkedSupervisor | None:
    """`None` for a program that must be started in the ordinary way."""
    is_plain = not (program.packages or program.practises or program.limits.env)
    if not (is_plain and program.is_sandboxed and program.command == HOST_COMMAND):
        return None
    nursery = _nursery(os.getpid())
    return ForkedSupervisor(program, nursery) if nursery else None


@cache
def _nursery(process: int) -> socket.socket | None:
    """One for each process of ours. There is none where a sandbox cannot be made inside another."""
    trial = Program(HOST_COMMAND, PACKAGE / "isolation", BotLimits(), is_sandboxed=True)
    read_only = ["--ro-bind", "/", "/", "--dev-bind", "/dev", "/dev", "--bind", "/proc", "/proc"]
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        started = subprocess.Popen(
            [sandbox.wrapping(trial)[0], *read_only, sys.executable, "-P", "-B", "-m", NURSERY],
            stdin=theirs.fileno(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env=trial.environment("/tmp"),
            start_new_session=True,
        )
    atexit.register(started.wait)
    atexit.register(ours.close)  # This comes first, and ends it.
    try:
        tried = ForkedSupervisor(trial, ours)
    except OSError:
        return None
    with suppress(BrokenPipeError):  # It has failed already.
        os.write(tried.pipes[0], bytes(4))  # A message of no length ends the host.
    works = tried.wait(60) == 0
    tried.close()
    return ours if works else None
