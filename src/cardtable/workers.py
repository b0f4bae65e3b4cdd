"""Sharing work among the cores."""

import os

from cardtable.errors import whole_number


def worker_count(workers: int | None) -> int:
    """The number asked for, or by default all the cores that we may use."""
    if workers is not None:
        return whole_number("workers", workers, 1, 1024)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
