"""What the solvers' commands have in common."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardtable.cli.common.output import status_line


@contextmanager
def solving(in_words: Callable[[float], str]) -> Iterator[Callable[[int, float], None]]:
    """Shows how far a solver has come."""
    with status_line() as show:

        def progress(iterations: int, exploitability: float) -> None:
            known = f", exploitability {in_words(exploitability)}" * math.isfinite(exploitability)
            show(f"Iteration {iterations:,}{known}. Ctrl-C keeps the result so far.")

        yield progress
