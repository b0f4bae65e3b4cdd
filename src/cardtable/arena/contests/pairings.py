"""Who sits with whom, when the bots being measured do not fill the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from math import comb

from cardtable.catalog.bots import Bot, house_bot
from cardtable.kit.game import Game

HOUSE = "/house"  # No entry can have this name.


def orders(game: Game, rivals: Sequence[Bot]) -> list[list[Bot]]:
    """The rivals, with heuristic bots in the other seats, clockwise and then the other way.

    Rotating the seats keeps everyone's neighbours, and it matters who plays or passes to whom.
    """
    fillers = [replace(house_bot(game), name=HOUSE)] * (game.players - len(rivals))
    both = [[*rivals, *fillers], [*reversed(rivals), *fillers]]
    return both if game.players > 2 else both[:1]


def even_mix(entries: int, size: int) -> list[tuple[int, ...]]:
    """Tables at which every pair meets, about equally often, and everyone sits equally often."""
    if size >= entries:
        return [tuple(range(entries))]
    # Stand the entries in a ring. A pattern of places, turned all the way round, makes pairs meet
    # by their distance, so patterns are grown to take in the distances that have met least.
    met = Counter(dict.fromkeys(range(1, entries), 0))
    tables: list[tuple[int, ...]] = []
    while not all(met.values()):
        pattern = [0]
        while len(pattern) < size:
            free = [place for place in range(entries) if place not in pattern]
            new = min(free, key=lambda place: _crowding(met, _distances(pattern, place, entries)))
            met.update(_distances(pattern, new, entries))
            pattern.append(new)
        tables += [tuple((place + turn) % entries for place in pattern) for turn in range(entries)]
    if comb(entries, size) <= 2 * len(tables):
        return list(combinations(range(entries), size))
    return tables


def _distances(pattern: Sequence[int], new: int, ring: int) -> list[int]:
    return [sign * (new - place) % ring for place in pattern for sign in (1, -1)]


def _crowding(met: Counter[int], distances: Sequence[int]) -> int:
    return sum(
        (met[each] + more) ** 2 - met[each] ** 2 for each, more in Counter(distances).items()
    )
