"""Sharing work among the cores."""

import _signal  # type: ignore[import-not-found]
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from cardtable.errors import whole_number

T = TypeVar("T")

MOST_WORKERS = 1024
JOBS_AHEAD = 3


def worker_count(workers: int | None) -> int:
    """The number asked for, or by default all the cores that we may use."""
    if workers is not None:
        return whole_number("workers", workers, 1, MOST_WORKERS)
    return _cores()


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def runs(count: int, size: int) -> Iterator[range]:
    """The numbers below `count`, in runs that do not depend on the number of workers."""
    return (range(first, min(first + size, count)) for first in range(0, count, size))


def in_threads(
    jobs: Iterable[Callable[[], T]], workers: int, ahead: int = JOBS_AHEAD
) -> Generator[T, None, None]:
    """Each job's result, in order. Only a few for each worker are taken `ahead`, to save memory."""
    if workers == 1:
        yield from (job() for job in jobs)
        return
    threads = ThreadPoolExecutor(workers)
    taken: deque[Future[T]] = deque()
    try:
        for job in jobs:
            taken.append(threads.submit(job))
            if len(taken) == ahead * workers:
                yield taken.popleft().result()
        while taken:
            yield taken.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


def together(threads: int, job: Callable[..., T], *arguments: Any) -> list[T]:
    """Run a job on several threads at once, this one among them, to share out work among itself."""
    others = [_helpers(os.getpid()).submit(job, *arguments) for _ in range(threads - 1)]
    own = job(*arguments)
    return [own, *(other.result() for other in others if not other.cancel())]


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """Kept, since starting a thread can take as long as a job. A forked process gets its own."""
    return ThreadPoolExecutor(MOST_WORKERS)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back for a moment, so that totals are never left half updated."""
    # Not `signal`, whose wrappers round these take longer than a bot's move.
    usual = signal.default_int_handler
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or _signal.getsignal(_signal.SIGINT) is not usual:
        yield
        return
    pressed = []
    _signal.signal(_signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        _signal.signal(_signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt
