"""Sharing work among the cores."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from cardtable.errors import whole_number


def worker_count(workers: int | None) -> int:
    """The number asked for, or by default all the cores that we may use."""
    if workers is not None:
        return whole_number("workers", workers, 1, 1024)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back for a moment, so that totals are never left half updated."""
    if (
        threading.current_thread() is not threading.main_thread()
        or signal.getsignal(signal.SIGINT) is not signal.default_int_handler
    ):
        yield
        return
    pressed = []
    signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if pressed:
        raise KeyboardInterrupt
