"""Who sits with whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, combinations, islice, permutations
from math import ceil, comb, log2

from cardtable.catalog.bots import Bot, house_bot
from cardtable.engine.teams import sides_of
from cardtable.errors import InputError
from cardtable.kit.game import Game

HOUSE = "/house"  # No entry can have this name.
_LINE_UPS_TRIED = 720

Table = tuple[int, ...]  # The entries that sit at it, by their numbers.


def places_in(game: Game, mixes_partners: bool = False) -> int:
    """How many bots meet in a game. Unless partners are mixed, each takes a whole side."""
    if mixes_partners and not game.teams:
        raise InputError(f"{game.name} has no partners to mix")
    return game.players if mixes_partners else len(sides_of(game))


def orders(game: Game, rivals: Sequence[Bot], places: int) -> list[list[Bot]]:
    """The rivals, with heuristic bots in the other places, clockwise and then the other way.

    Rotating the seats keeps everyone's neighbours, and it matters who plays or passes to whom.
    """
    fillers = [replace(house_bot(game), name=HOUSE)] * (places - len(rivals))
    both = [[*rivals, *fillers], [*reversed(rivals), *fillers]]
    return both if places > 2 else both[:1]


@cache
def line_ups(rivals: int, seats: int) -> list[Table]:
    """Orders of a table's entries for its deals to take in turn, so that neighbours change.

    Together with their mirror images, they put every two side by side equally often, and at each
    other distance as evenly as a short search can. At a table of four that is exactly even.
    """
    is_full = rivals == seats
    if rivals <= (3 if is_full else 2):
        return [tuple(range(rivals))]
    # At a full table one entry stays put while the others take each other's places, in a ring.
    ring = rivals - 1 if is_full else rivals

    def turned(pattern: Sequence[int]) -> list[Table]:
        return [tuple((e + n) % ring if e < ring else e for e in pattern) for n in range(ring)]

    def unevenness(pattern: Sequence[int]) -> tuple[int, ...]:
        met = Counter(
            (min(far - near, seats - far + near), min((a - b) % ring, (b - a) % ring))
            for (near, a), (far, b) in combinations(enumerate(pattern), 2)
            if ring not in (a, b)
        )
        # Entries that are half the ring apart are paired twice as it goes round.
        costs = {key: count**2 * (2 if 2 * key[1] == ring else 1) for key, count in met.items()}
        by_gap = [sum(c for (gap, _), c in costs.items() if gap == g) for g in (1, seats // 2)]
        return *by_gap, sum(costs.values())

    zigzag = [(step + 1) // 2 if step % 2 else -(step // 2) % ring for step in range(ring)]
    best = [*zigzag, *range(ring, rivals)]  # Walecki's, which is even for neighbours.
    others = islice(permutations(best[1:ring]), _LINE_UPS_TRIED)
    return turned(min(([0, *other, *best[ring:]] for other in others), key=unevenness))


def even_mix(entries: int, size: int) -> list[Table]:
    """Tables at which every pair meets, about equally often, and everyone sits equally often."""
    if size >= entries:
        return [tuple(range(entries))]
    # Stand the entries in a ring. A pattern of places, turned all the way round, makes pairs meet
    # by their distance, so patterns are grown to take in the distances that have met least.
    met = Counter(dict.fromkeys(range(1, entries), 0))
    tables: list[Table] = []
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


def for_every_pair(entries: int, size: int, so_far: Sequence[Table]) -> list[Table]:
    """The tables that must follow those `so_far`, if every pair is to meet."""
    mix = even_mix(entries, size)
    if mix[: len(so_far)] == list(so_far):
        return mix[len(so_far) :]
    met, sat = _meetings(so_far), Counter(chain(*so_far))
    tables = []
    for pair in combinations(range(entries), 2):
        if not met[pair]:
            table = list(pair)
            while len(table) < min(size, entries):
                free = (entry for entry in range(entries) if entry not in table)
                table.append(min(free, key=lambda e: (sum(met[e, o] > 0 for o in table), sat[e])))
            tables.append(tuple(sorted(table)))
            met.update(_meetings(tables[-1:]))
            sat.update(table)
    return tables


def tables_each(entries: int, size: int) -> int:
    """With adaptive pairing. A table of many games tells more than a step of a binary search."""
    return min(max(ceil(log2(max(entries, 1))) - 2, 5), ceil((entries - 1) / (size - 1)))


def next_round(order: Sequence[int], size: int, so_far: Sequence[Table]) -> list[Table]:
    """A Swiss round: whoever needs a table sits with the nearest in `order` not yet met.

    All tables play the same deals, so meeting again would tell nothing new.
    """
    met, sat = _meetings(so_far), Counter(chain(*so_far))
    places = {entry: place for place, entry in enumerate(order)}
    waiting = {entry for entry in order if sat[entry] < tables_each(len(order), size)}
    tables = []
    for first in sorted(order, key=lambda entry: sat[entry]):
        if first not in waiting:
            continue
        table = [first]
        while len(table) < min(size, len(order)):
            costs = (
                (sum(met[e, o] for o in table), e not in waiting, abs(place - places[first]), e)
                for e, place in places.items()
                if e not in table
            )
            table.append(min(costs)[-1])
        waiting -= set(table)
        tables.append(tuple(sorted(table)))
        met.update(_meetings(tables[-1:]))
    return tables


def with_baselines(
    entries: Sequence[int], baselines: Sequence[int], size: int, so_far: Sequence[Table]
) -> list[Table]:
    """Tables at which each entry meets each baseline that it has not met."""
    met = _meetings(so_far)
    tables = []
    for baseline in baselines:
        due = [entry for entry in entries if not met[entry, baseline]]
        for start in range(0, len(due), size - 1):
            guests = dict.fromkeys([*due[start : start + size - 1], *entries])  # To fill the last.
            tables.append((*list(guests)[: size - 1], baseline))
    return tables


def _meetings(tables: Sequence[Table]) -> Counter[tuple[int, int]]:
    return Counter(pair for table in tables for pair in permutations(table, 2))
