"""What the solvers' commands have in common."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cardtable.cli.common.output import progress_bar


@contextmanager
def solving(
    in_words: Callable[[float], str], accuracy: float = 0
) -> Iterator[Callable[[int, float], None]]:
    """Shows how far a solver has come. Exploitability falls about as the iterations rise."""
    with progress_bar("Solving") as show:

        def progress(iterations: int, exploitability: float) -> None:
            if 0 < exploitability < math.inf:
                note = f"exploitability {in_words(exploitability)}. Ctrl-C keeps it"
                show(accuracy / exploitability, note)
            else:
                show(0, f"iteration {iterations:,}")

        yield progress
