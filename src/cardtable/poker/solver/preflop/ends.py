"""What each hand wins where the betting before the flop ends."""

from typing import NamedTuple, Self

from cardtable.poker.solver.preflop.after_flop import MOST_EDGE
from cardtable.poker.solver.preflop.layout import BLOCKS, ClassTables, PreflopArrays
from cardtable.poker.solver.preflop.removal import find_equities, mean_of
from cardtable.support.kernels.arrays import Places, Singles
from cardtable.support.kernels.compiled import inlined, lean_kernel
from cardtable.support.kernels.lanes import in_every_lane, larger, load, smaller, store, zero_lanes

_LEAST_KEPT = 0.1  # Of its equity, whatever the fit says of a hand far outside what it has seen.


class Showdown(NamedTuple):
    """Room to work in, by seat and then by rival."""

    equities: Singles
    chances: Singles  # Of holding each class.
    shares: Singles
    spare: Singles

    @classmethod
    def for_players(cls, players: int) -> Self:
        by_seat = (zero_lanes(rows, BLOCKS) for rows in (players, players, 3))
        return cls(zero_lanes(players, players, BLOCKS), *by_seat)


@lean_kernel
def pay_end(
    tree: PreflopArrays,
    node: int,
    tables: ClassTables,
    reach: Singles,
    room: Singles,
    slots: Places,
    crowd: Singles,
    at: Showdown,
    won: Singles,
) -> None:
    """Fill `won`, by seat, for those who are in. A seat's reach and room are in its slot.

    `crowd` is the room that all the seats together leave each class.
    """
    end, players = tree.nodes[node], len(slots)
    for seat in range(players):
        if not end.live >> seat & 1:
            continue
        for block in range(BLOCKS):
            store(won, (seat, block), in_every_lane(-tree.bets[node, seat]))
        if end.live != 1 << seat:
            _meet(seat, end.live, tables, reach, room, slots, crowd, at)
    for number in range(end.first, end.first + end.count):
        pot, whole = tree.pots[number], 0.0
        for seat in range(players):
            if pot.seats == 1 << seat:
                for block in range(BLOCKS):
                    store(won, (seat, block), load(won, (seat, block)) + in_every_lane(pot.size))
            elif pot.seats >> seat & 1:
                _share_out(seat, pot.seats, tables, at)
                if pot.level:
                    _play_on(seat, pot.seats, pot.level, tree.places, tables, at)
                whole += mean_of(at.shares[seat], at.chances[seat])
        for seat in range(players):
            if whole and pot.seats >> seat & 1:  # The shares must add up to the pot.
                for block in range(BLOCKS):
                    more = load(at.shares, (seat, block)) * in_every_lane(pot.size / whole)
                    store(won, (seat, block), load(won, (seat, block)) + more)


@inlined
def _meet(
    seat: int,
    live: int,
    tables: ClassTables,
    reach: Singles,
    room: Singles,
    slots: Places,
    crowd: Singles,
    at: Showdown,
) -> None:
    """The seat's chances, and each rival's equity against it."""
    slot, chances = slots[seat], at.chances[seat]
    for block in range(BLOCKS):
        held = load(reach, (slot, block)) * load(crowd, block) / load(room, (slot, block))
        store(chances, block, held)
    for rival in range(len(slots)):
        if rival != seat and live >> rival & 1:
            for block in range(BLOCKS):
                seen = load(chances, block) / load(room, (slots[rival], block))
                store(at.spare, (0, block), seen)
            find_equities(tables, at.spare[0], at.equities[rival, seat], at.spare[1])
    scale = in_every_lane(1 / mean_of(chances, tables.sizes))
    for block in range(BLOCKS):
        store(chances, block, load(chances, block) * load(tables.sizes, block) * scale)


@inlined
def _share_out(seat: int, seats: int, tables: ClassTables, at: Showdown) -> None:
    """If nobody bets again."""
    for block in range(BLOCKS):
        apart = worst = in_every_lane(1)
        rivals = 0
        for rival in range(len(at.chances)):
            if rival != seat and seats >> rival & 1:
                equity = load(at.equities, (seat, rival, block))
                apart, worst, rivals = apart * equity, smaller(worst, equity), rivals + 1
        together = load(tables.together, (min(max(rivals - 2, 0), len(tables.together) - 1), block))
        store(at.shares, (seat, block), apart + together * (worst - apart))


@inlined
def _play_on(
    seat: int, seats: int, level: int, places: Places, tables: ClassTables, at: Showdown
) -> None:
    """Scale the share by the part of its equity that a hand keeps: the mean over the rivals."""
    kept, rivals, half = at.spare[2], 0, in_every_lane(0.5)
    for block in range(BLOCKS):
        store(kept, block, in_every_lane(0))
    own = mean_of(tables.strengths, at.chances[seat])
    for rival in range(len(places)):
        if rival == seat or not seats >> rival & 1:
            continue
        equities, rivals = at.equities[seat, rival], rivals + 1
        ahead = mean_of(equities, at.chances[seat]) - 0.5
        edge = in_every_lane(min(max(ahead, -MOST_EDGE), MOST_EDGE))
        tightness = in_every_lane(own + mean_of(tables.strengths, at.chances[rival]))
        factors = tables.factors[level, int(places[seat] > places[rival])]
        for block in range(BLOCKS):
            equity = load(equities, block)
            lead = equity - half
            slope = load(factors, (1, block)) + lead * load(factors, (2, block))
            for_edge = load(factors, (3, block)) + lead * load(factors, (4, block))
            made = equity + load(factors, (0, block)) + lead * slope + edge * for_edge
            made = made + tightness * load(factors, (5, block))
            part = larger(made / equity, in_every_lane(_LEAST_KEPT))
            store(kept, block, load(kept, block) + part)
    for block in range(BLOCKS):
        part = load(kept, block) * in_every_lane(1 / rivals)
        store(at.shares, (seat, block), load(at.shares, (seat, block)) * part)
