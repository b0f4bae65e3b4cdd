"""A tree, and all that its passes look up, as arrays. A lane is a class of hand."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from cardtable.poker.solver.preflop.after_flop import CAPS, AfterFlop, level_of
from cardtable.poker.solver.preflop.betting import PreflopState
from cardtable.poker.solver.preflop.classes import (
    CLASSES,
    RANKS,
    SIZES,
    equities,
    matchups,
)
from cardtable.poker.solver.preflop.table import BLIND
from cardtable.poker.solver.preflop.tree import PreflopNode
from cardtable.support.kernels.arrays import Floats, Places, Rows, Singles
from cardtable.support.kernels.lanes import LANES, blocks_for, zero_lanes

BLOCKS = blocks_for(CLASSES)

# `first` and `count` are of its children, or at an end of its pots.
NODE = np.dtype([*((name, "i4") for name in ("player", "first", "count", "live")), ("pot", "f4")])
# `level` is of the stacks behind, and is 0 where nobody can bet again.
POT = np.dtype([("size", np.float32), ("seats", np.int32), ("level", np.int32)])

_LIMIT_BEHIND = 6 * BLIND  # About the most that a fixed-limit hand costs after the flop.


class PreflopArrays(NamedTuple):
    """Amounts are in big blinds."""

    nodes: Rows
    bets: Singles  # By node and seat.
    pots: Rows
    places: Places  # By seat, in the order of acting after the flop.

    @classmethod
    def of(cls, nodes: Sequence[PreflopNode], model: AfterFlop) -> Self:
        rows, table = [], nodes[0].state.table
        pots: list[tuple[float, int, int]] = []
        for state, _, plays, first, _ in nodes:
            own = [] if plays else list(_pots(state, model))
            span = (first, len(plays)) if plays else (len(pots), len(own))
            rows.append((state.player, *span, state.live, max(state.pot / BLIND, 1)))
            pots += own
        bets = np.array([node.state.bets for node in nodes], np.float32) / np.float32(BLIND)
        places = np.array([*map(table.place_after_flop, range(table.players))], np.int32)
        return cls(np.array(rows, NODE), bets, np.array(pots, POT), places)


class ClassTables(NamedTuple):
    sizes: Singles
    strengths: Singles  # Equity against a random hand, less a half.
    to_cards: Singles  # By class: its hands with a given card of each rank, and then all of them.
    from_cards: Singles  # By rank: how many cards of it each class has.
    shares: Singles  # By the other's class.
    factors: Singles
    together: Singles

    @classmethod
    def of(cls, model: AfterFlop) -> Self:
        return cls(*_of_the_deck(), in_lanes(model.factors), in_lanes(model.together))


def in_lanes(by_class: Floats) -> Singles:
    lanes = zero_lanes(*by_class.shape[:-1], BLOCKS)
    lanes.reshape(*by_class.shape[:-1], -1)[..., :CLASSES] = by_class
    return lanes


def by_class(lanes: Singles) -> Floats:
    return lanes.reshape(*lanes.shape[:-2], -1)[..., :CLASSES].astype(float)


@cache
def _of_the_deck() -> tuple[Singles, Singles, Singles, Singles, Singles]:
    to_cards = zero_lanes(BLOCKS * LANES)
    to_cards[:CLASSES, :14] = np.column_stack([RANKS * SIZES[:, None] / 4, SIZES])
    sizes, strengths = in_lanes(np.array([SIZES, equities(np.ones(CLASSES)) - 0.5]))
    return sizes, strengths, to_cards, in_lanes(RANKS.T), in_lanes(matchups().shares.T)


def _pots(end: PreflopState, model: AfterFlop) -> Iterator[tuple[float, int, int]]:
    """The main pot and the side pots, less the rake that they will pay."""
    table, bets, seats = end.table, end.bets, end.seats
    if len(seats) == 1:
        yield end.pot / BLIND, end.live, 0
        return
    behind = sorted(table.stacks[seat] - bets[seat] for seat in seats)[-2]
    behind = min(behind, _LIMIT_BEHIND) if table.betting == "fixed-limit" else behind
    levels = sorted(bets[seat] for seat in seats)
    called = table.dead + sum(min(bet, levels[-2]) for bet in bets)
    level, kept = level_of(behind / max(called, 1)), 1.0
    if table.rake and called:
        cap = CAPS[-1] if table.rake_cap is None else table.rake_cap / table.rake / called
        kept -= table.rake * float(np.interp(cap, [0, *CAPS], [0, *model.pots[level]]))
    floor = 0
    for top in sorted({*levels}):
        size = table.dead + sum(min(bet, top) for bet in bets)
        among = sum(1 << seat for seat in seats if bets[seat] >= top)
        share = kept if among.bit_count() > 1 else 1
        yield (size - floor) * share / BLIND, among, level if top == levels[-1] else 0
        floor = size
