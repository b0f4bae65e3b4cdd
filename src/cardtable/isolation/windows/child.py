"""A program in a job object. Windows cannot poll pipes, so a thread attends to each."""

import os
import queue
import re
import shutil
import subprocess
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import IO

import psutil

from cardtable.errors import FaultError, printable
from cardtable.isolation.child import Child, Program
from cardtable.isolation.limits import MESSAGE_BYTES
from cardtable.isolation.logs import Log
from cardtable.isolation.windows import interrupts
from cardtable.isolation.windows.job import Job
from cardtable.support.files.text import MEGABYTE

_SUSPENDED = 0x4  # It starts nothing before it is in the job.
_NEW_PROCESS_GROUP = 0x200  # Ctrl-C is for the arena alone.
_NEEDED_VARIABLES = ("COMSPEC", "PATHEXT", "SYSTEMDRIVE", "SYSTEMROOT", "WINDIR")
_NO_SUCH_PROGRAM = (2, 3, 193, 216)  # Not found, or not made for this system.


class WindowsChild(Child):
    def __init__(self, program: Program, log: Log) -> None:
        self._log = log
        self._requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # Bounded, so that a bot which prints without end waits as it would for a pipe.
        self._arrivals: queue.Queue[tuple[IO[bytes], bytes]] = queue.Queue(16)
        with ExitStack() as undo:
            self._job = undo.enter_context(closing(Job(program.limits.memory * MEGABYTE)))
            self._process = process = _start(program)
            undo.callback(process.kill)
            self._job.add(process.pid)
            psutil.Process(process.pid).resume()
            self._open = {process.stdout, process.stderr}
            for pipe in self._open:
                threading.Thread(target=self._collect, args=[pipe], daemon=True).start()
            if process.stdin:
                threading.Thread(target=self._deliver, args=[process.stdin], daemon=True).start()
            undo.pop_all()

    def write(self, request: bytes) -> bytes:
        self._requests.put(request)
        return b""

    def read(self, seconds: float) -> bool:
        with suppress(queue.Empty):
            pipe, data = self._arrivals.get(timeout=seconds)
            if not data:
                self._open.remove(pipe)
            elif pipe is self._process.stderr:
                self._log.add(data)
            else:
                self.unread += data
        if self._process.poll() is not None:
            self._job.kill()  # What it started may hold its pipes open.
        return self._process.stdout in self._open

    def wait(self, seconds: float) -> int | None:
        deadline = time.monotonic() + seconds
        while self._open and time.monotonic() < deadline:
            self.read(min(0.05, seconds))
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        return self._process.returncode

    def members(self) -> list[psutil.Process]:
        members = []
        for pid in self._job.pids():
            with suppress(psutil.Error):
                members.append(psutil.Process(pid))
        return members

    def interrupt(self, member: psutil.Process) -> None:
        interrupts.interrupt(member.pid)

    def close(self) -> None:
        self._requests.put(b"")
        with closing(self._job):
            self._job.kill()
            self.wait(10)

    def _collect(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while data := pipe.read(MESSAGE_BYTES):
                self._arrivals.put((pipe, data))
        self._arrivals.put((pipe, b""))

    def _deliver(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # It has ended, which reading will find.
            while request := self._requests.get():
                while request:
                    request = request[pipe.write(request) :]


def _start(program: Program) -> "subprocess.Popen[bytes]":
    folder, command = program.folder, program.command
    environment = program.environment(str(folder))
    environment |= dict.fromkeys(["TEMP", "TMP", "USERPROFILE"], str(folder))
    environment |= {name: os.environ[name] for name in _NEEDED_VARIABLES if name in os.environ}
    if isinstance(command, str):
        command = re.sub(r"^\s*\./", r".\\", command)  # cmd.exe would take the slash for a flag.
    else:
        command = [_located(command[0], folder, environment["PATH"]), *command[1:]]
    try:
        return subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=subprocess.DEVNULL if program.builds else subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            creationflags=_SUSPENDED | _NEW_PROCESS_GROUP,
            bufsize=0,
        )
    except OSError as error:
        if getattr(error, "winerror", None) not in _NO_SUCH_PROGRAM:
            raise
        raise FaultError("crash", f"cannot run {printable(program.command[0], 100)}") from None


def _located(name: str, folder: Path, programs: str) -> str:
    """Windows itself would look in the arena's folder and on the arena's path."""
    if Path(name).name == name:
        return shutil.which(name, path=programs) or name
    return str(folder / name)
