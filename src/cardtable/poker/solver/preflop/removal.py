"""Which hands can be held together, for every class at once.

A range is a weight by class. Suits are alike before the flop, so a hand blocks as much as the
sums for its two ranks say. That is exact for two players. With more, each range is first weighed
by the `room` that every other player's leaves it, whether they have folded or not.
"""

from cardtable.poker.solver.preflop.classes import CLASSES
from cardtable.poker.solver.preflop.layout import BLOCKS, ClassTables
from cardtable.support.kernels.arrays import Singles
from cardtable.support.kernels.compiled import inlined, lean_kernel
from cardtable.support.kernels.lanes import (
    LANES,
    at_hand,
    in_every_lane,
    larger,
    load,
    store,
    total_of,
)

_NOISE = 1e-6  # Of a range. Less is lost in the rounding.
_SLIGHT = 2e-5  # Of a range. A class that weighs less changes no equity.


@lean_kernel
def unblock(tables: ClassTables, weights: Singles, met: Singles, room: Singles) -> float:
    """Fill `met` with the weight that each class can meet, and return the whole weight."""
    sums = at_hand()
    for part in range(4):
        store(sums, part, in_every_lane(0))
    for block in range(BLOCKS):
        for lane in range(LANES):
            more = load(tables.to_cards, block * LANES + lane) * in_every_lane(weights[block, lane])
            store(sums, lane % 4, load(sums, lane % 4) + more)
    store(room, 0, (load(sums, 0) + load(sums, 1)) + (load(sums, 2) + load(sums, 3)))
    total: float = room[0, 13]
    for block in range(BLOCKS):
        left = in_every_lane(total) + load(weights, block)
        for rank in range(13):
            left = left - load(tables.from_cards, (rank, block)) * in_every_lane(room[0, rank])
        store(met, block, larger(left, in_every_lane(_NOISE * total + 1e-30)))
    return total


@lean_kernel
def find_equities(tables: ClassTables, weights: Singles, equity: Singles, room: Singles) -> None:
    least, won = _SLIGHT * unblock(tables, weights, equity, room), at_hand()
    for block in range(BLOCKS):
        store(won, block, in_every_lane(0))
    for other in range(CLASSES):
        weight = weights[other // LANES, other % LANES]
        if weight > least:
            for block in range(BLOCKS):
                more = load(tables.shares, (other, block)) * in_every_lane(weight)
                store(won, block, load(won, block) + more)
    for block in range(BLOCKS):
        store(equity, block, larger(load(won, block) / load(equity, block), in_every_lane(0.01)))


@inlined
def mean_of(values: Singles, chances: Singles) -> float:
    total = in_every_lane(0)
    for block in range(BLOCKS):
        total = total + load(values, block) * load(chances, block)
    return total_of(total)
