"""Reviewing a library's hands in the order that makes them a fair sample."""

from collections.abc import Callable, Sequence

from cardtable.tracker.leaks.finding import LeakSearch
from cardtable.tracker.library import Library
from cardtable.tracker.library.reviews import review_once


def review_in_turn(
    library: Library,
    found: Sequence[LeakSearch],
    progress: Callable[[float, str], None],
    most: int | None = None,
    workers: int | None = None,
) -> None:
    """The first player's hands that still wait. Each review is kept as soon as it is made."""
    waiting = found[0].to_review[:most] if found else []
    for done, (key, seat) in enumerate(waiting):
        progress(done / len(waiting), f"{done:,} of {len(waiting):,}")
        review_once(library, key, seat, workers)
