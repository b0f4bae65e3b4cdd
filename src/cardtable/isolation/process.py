"""A user's program behind pipes, watched while we wait for it."""

import os
import select
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from cardtable.errors import FaultError, InputError
from cardtable.isolation import sandbox
from cardtable.isolation.limits import MESSAGE_BYTES, SCRATCH_MEGABYTES, BotLimits
from cardtable.isolation.logs import Log
from cardtable.isolation.usage import Family, Stopwatch
from cardtable.support.files import MEGABYTE

_SUPERVISOR = Path(__file__).with_name("supervisor.py")


class Process:
    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        limits: BotLimits,
        log: Log,
        *,
        builds: bool = False,
        packages: Sequence[Path] = (),
    ) -> None:
        if os.name != "posix":
            raise InputError("on Windows, run cardtable in WSL, or run bots you trust --in-process")
        wrapping = sandbox.wrapping(limits, folder, builds, packages)
        self._limits = limits
        self._log = log
        self._unread = b""
        self._checked_at = time.monotonic()
        far_end, self._lifeline = os.pipe()
        sizes = [far_end, limits.memory * MEGABYTE, SCRATCH_MEGABYTES * MEGABYTE]
        try:
            self._supervisor = subprocess.Popen(
                [sys.executable, "-I", "-S", _SUPERVISOR, *map(str, sizes), *wrapping, *command],
                stdin=subprocess.DEVNULL if builds else subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env=_environment("/tmp" if wrapping else str(folder), packages),
                pass_fds=[far_end],
                start_new_session=True,
                bufsize=0,
            )
        finally:
            os.close(far_end)
        self._family = Family(self._supervisor.pid)
        pipes = self._supervisor.stdin, self._supervisor.stdout, self._supervisor.stderr
        self._requests, self._replies, self._prints = (p.fileno() if p else -1 for p in pipes)
        self._poll = select.poll()
        for pipe in filter(None, pipes):
            os.set_blocking(pipe.fileno(), False)
        self._poll.register(self._replies, select.POLLIN)
        self._poll.register(self._prints, select.POLLIN)

    def exchange(self, request: bytes, seconds: float) -> bytes:
        """Send a line, and return the next that opens with a brace. Other lines are prints."""
        watch = Stopwatch(self._family, seconds)
        while True:
            request = request and self._write(request)
            while b"\n" in self._unread:
                line, _, self._unread = self._unread.partition(b"\n")
                if line.startswith(b"{"):
                    return line
                self._log.add(line + b"\n")
            if len(self._unread) > MESSAGE_BYTES:
                raise FaultError("crash", f"wrote a line of more than {MESSAGE_BYTES:,} bytes")
            if not self._read(0.001 if request else watch.tick):
                raise FaultError("crash", self._ending())
            self._check(watch, seconds)

    def finish(self, seconds: float) -> None:
        """Wait for a build to succeed."""
        watch = Stopwatch(self._family, seconds)
        while self._supervisor.poll() is None:
            self._read(watch.tick)
            self._log.add(self._unread)
            self._unread = b""
            self._check(watch, seconds)
        if self._supervisor.returncode:
            raise FaultError("crash", self._ending())

    def ask_for_traceback(self, marker: str) -> None:
        """Have the Python process with this on its command line log where it is."""
        for member in self._family.members():
            with suppress(psutil.Error):
                if member.cmdline()[:1] == [sys.executable] and marker in member.cmdline():
                    member.send_signal(signal.SIGUSR1)
                    self._read(0.5)
                    time.sleep(0.05)
                    return

    def close(self) -> None:
        os.close(self._lifeline)
        with self._supervisor:
            try:
                self._wait(10)
            except (
                subprocess.TimeoutExpired
            ):  # Only a bot without a sandbox can stop its supervisor.
                for member in self._family.members():
                    with suppress(psutil.Error):
                        member.kill()
                self._supervisor.kill()

    def _wait(self, seconds: float) -> None:
        """Keep the last prints. The supervisor holds that pipe open for as long as it lives."""
        deadline = time.monotonic() + seconds
        while self._prints >= 0 and time.monotonic() < deadline and self._supervisor.poll() is None:
            self._read(0.05)
        self._read(0)
        self._supervisor.wait(max(0.1, deadline - time.monotonic()))

    def _check(self, watch: Stopwatch, seconds: float) -> None:
        is_due = watch.is_due()
        if is_due or time.monotonic() - self._checked_at > 1:
            self._checked_at = time.monotonic()
            if excess := self._family.excess(self._limits):
                raise FaultError("crash", excess)
        # An answer that has already come is never late.
        if is_due and watch.has_run_out() and not self._unread.endswith(b"}\n"):
            raise FaultError("timeout", f"took longer than the limit of {seconds:g} s")

    def _write(self, request: bytes) -> bytes:
        try:
            return request[os.write(self._requests, request) :]
        except BlockingIOError:
            return request
        except BrokenPipeError:
            return b""  # It has ended, which reading will find.

    def _read(self, seconds: float) -> bool:
        """Take in what comes within the time. False once no reply can come."""
        for pipe, _ in self._poll.poll(1000 * seconds):
            data = os.read(pipe, MESSAGE_BYTES)
            if pipe == self._prints:
                self._log.add(data)
                self._prints = pipe if data else -1
            else:
                self._unread += data
                self._replies = pipe if data else -1
            if not data:
                self._poll.unregister(pipe)
        return self._replies >= 0

    def _ending(self) -> str:
        try:
            self._wait(2)
        except subprocess.TimeoutExpired:
            return "closed its standard output"
        status = self._supervisor.returncode
        with suppress(ValueError):
            return f"was ended by {signal.Signals(status - 128).name}"
        return f"exited with status {status}"


def _environment(home: str, packages: Sequence[Path]) -> dict[str, str]:
    """Nothing of the user's own environment, which may hold secrets."""
    programs = [str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)]
    one_thread = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"]
    return dict.fromkeys(one_thread, "1") | {
        "PATH": os.pathsep.join(programs),
        "HOME": home,
        "LANG": "C.UTF-8",
        "PYTHONPATH": os.pathsep.join(
            [*sandbox.library_folders(), *(str(p.parent) for p in packages)]
        ),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",
    }
