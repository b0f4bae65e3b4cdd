"""Running jobs in worker processes.

`multiprocessing` will not do: it either forks, or runs the caller's script again in each worker.
Nor will loky, whose workers outlive a killed parent and import from the working folder. These
workers start clean, and end when their input closes, so they cannot outlive their parent.
"""

import gc
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import Any, BinaryIO, NoReturn, TypeVar

from cardtable.errors import CardtableError
from cardtable.support.workers import JOBS_AHEAD, in_threads

T = TypeVar("T")

_START = (
    "import os, pickle, signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "requests = os.fdopen(os.dup(0), 'rb'); sys.path[:] = pickle.load(requests); "
    "from cardtable.support.processes import serve; serve(requests)"
)


def in_processes(
    jobs: Iterable[Callable[[], T]], workers: int, ahead: int = JOBS_AHEAD
) -> Generator[T, None, None]:
    """Each job's result, in order. With one job or one worker, this process does the work."""
    jobs = iter(jobs)
    first = list(islice(jobs, workers))
    if len(first) < 2:
        yield from (job() for job in chain(first, jobs))
        return

    crew: list[_Worker] = []
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()

    def run(job: Callable[[], T]) -> T:
        worker = idle.get()
        try:
            return worker.run(job)
        finally:
            idle.put(worker)

    try:
        for _ in first:
            crew.append(_Worker())
            idle.put(crew[-1])
        yield from in_threads((partial(run, job) for job in chain(first, jobs)), len(crew), ahead)
    finally:
        for worker in crew:
            worker.process.kill()
        for worker in crew:
            with suppress(OSError), worker.process:  # This closes its pipes and waits for it.
                pass


class _Worker:
    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", _START]  # -P: a user's random.py is not ours.
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._send(sys.path)

    def run(self, job: Callable[[], T]) -> T:
        assert self.process.stdout
        try:
            self._send(job)
            answer: T | BaseException = pickle.load(self.process.stdout)
        except (EOFError, OSError):
            raise CardtableError(
                f"a worker process ended with status {self.process.wait()}: "
                "a bot may have killed it, or used up the memory"
            ) from None
        if isinstance(answer, BaseException):
            raise answer
        return answer

    def _send(self, message: object) -> None:
        assert self.process.stdin
        self.process.stdin.write(pickle.dumps(message))
        self.process.stdin.flush()


def serve(requests: BinaryIO) -> NoReturn:
    """A worker's life. A job reads no input, and what it prints goes to standard error."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    # On Windows, loading NumPy can hang while a thread is reading the standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(requests))
        finally:
            os._exit(1)  # The parent is gone, and the job in hand may never end.

    threading.Thread(target=listen, daemon=True).start()
    gc.set_threshold(20_000)  # Jobs make many objects, and hardly any cycles.
    while True:
        try:
            answer = jobs.get()()
        except BaseException as error:
            answer = error
        answers.write(pickle.dumps(answer))
        answers.flush()
