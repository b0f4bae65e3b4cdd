"""A perfect hash of the ranks of up to seven cards, for tables that fit the processor's cache.

Ranks are counted in base 5, in two numbers: one for the seven low ranks and one for the six high
ranks. A hand's place is `LOW_START[low] + HIGH_PLACE[high]`. High parts are numbered in order of
their size, so each low part needs only the run of those that leave at most seven cards. That
leaves no gaps, and a table of values takes 150 KB.
"""

from array import array
from itertools import accumulate

LOW_RANKS, HIGH_RANKS = 7, 6


def rank_keys(high_shift: int) -> list[int]:
    """What a card of each rank, from the two up, adds to a key."""
    return [5**i for i in range(LOW_RANKS)] + [5**i << high_shift for i in range(HIGH_RANKS)]


def _sizes(digits: int) -> bytes:
    """How many cards each base-5 number of so many digits stands for."""
    sizes = b"\0"
    for _ in range(digits):
        sizes = b"".join(sizes.translate(bytes(range(256))[n:] + bytes(n)) for n in range(5))
    return sizes


def _index() -> tuple["array[int]", "array[int]"]:
    high_sizes = _sizes(HIGH_RANKS)
    high_place = array("H", bytes(2 * len(high_sizes)))
    possible = [high for high, size in enumerate(high_sizes) if size <= 7]
    for place, high in enumerate(sorted(possible, key=high_sizes.__getitem__)):
        high_place[high] = place
    runs = [sum(map(high_sizes.count, range(8 - low_size))) for low_size in range(8)] + [0] * 21
    return array("I", accumulate(map(runs.__getitem__, _sizes(LOW_RANKS)), initial=0)), high_place


LOW_START, HIGH_PLACE = _index()
PLACES = LOW_START[-1]
