"""How long work tells whoever is waiting for it how far it has come."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Progress = Callable[[float], None]  # It is given the share that is done.
Waiting = Callable[[str], AbstractContextManager[Progress]]  # For work that is seldom needed.


def no_progress(share: float) -> None:
    pass


def counting(progress: Progress, total: int) -> Callable[[int], None]:
    """Call what this returns with each amount that is done."""
    done = 0

    def add(amount: int) -> None:
        nonlocal done
        done += amount
        progress(min(1, done / max(1, total)))

    return add


def unseen(label: str) -> AbstractContextManager[Progress]:
    return nullcontext(no_progress)
