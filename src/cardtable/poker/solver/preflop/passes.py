"""One pass over the tree, for every seat and every class at once.

Going down, each seat has its `reach`, the chance that a class plays so, and its `weight`, the
chance that the others do when it holds that class. Values come back up times the weight.

Seats learn by optimistic multiplicative weights, at each decision as if it had been reached. Here
that settles in a third of the passes that regret matching takes, and rare lines as fast as others.
"""

from typing import NamedTuple, Self

import numpy as np

from cardtable.poker.solver.narrowing import NEAR
from cardtable.poker.solver.preflop.ends import Showdown, pay_end
from cardtable.poker.solver.preflop.layout import BLOCKS, ClassTables, PreflopArrays
from cardtable.poker.solver.preflop.removal import unblock
from cardtable.support.kernels.arrays import Places, Singles
from cardtable.support.kernels.compiled import inlined, lean_kernel
from cardtable.support.kernels.lanes import Lanes, in_every_lane, larger, load, store, zero_lanes

LEARN, FOLLOW, EXPLOIT = range(3)

_FORESIGHT = 1.2  # How much of the last change in that lead is expected again.
_FAINTEST = 1e-12  # No reach or weight is less, since processors are slow with the smallest floats.
# Every action is tried this often by the hands that it costs least, so that it meets a sound reply.
_TREMBLE = 0.001


class Learnt(NamedTuple):
    """By the node that an action leads to."""

    mixes: Singles
    leads: Singles  # Over the mix, in the last pass.
    sums: Singles
    values: Singles  # Of the last pass, to the player who acts, and not weighed.
    keep: float = 0.0  # Of the sums.
    step: float = 5.0  # How fast a chance grows, for each pot that the action makes over the mix.


class Way(NamedTuple):
    """From the root to the node in hand. Arrays are by depth, and then by seat."""

    nodes: Places
    next_action: Places
    slots: Places  # Where each seat's reach and room are.
    reach: Singles  # By slot: the seats at the root, and then one for each depth.
    room: Singles  # Likewise: the share of that range that a class can meet.
    crowd: Singles
    weights: Singles
    values: Singles
    seen: Singles  # The reach of the player to act, as each other seat must reckon it.
    scales: Singles  # The seat's weight over what it can meet of that.
    spare: Singles

    @classmethod
    def for_tree(cls, players: int, depth: int) -> Self:
        places = (np.zeros(shape, np.int32) for shape in (depth, depth, (depth, players)))
        by_slot = (zero_lanes(rows, BLOCKS) for rows in (players + depth, players + depth, depth))
        by_seat = (zero_lanes(depth, players, BLOCKS) for _ in range(4))
        return cls._make([*places, *by_slot, *by_seat, zero_lanes(3, BLOCKS)])


@lean_kernel
def pass_over(
    tree: PreflopArrays, tables: ClassTables, learnt: Learnt, way: Way, at: Showdown, mode: int
) -> None:
    """`way` has all that holds at the root, and is left with the values there."""
    depth, way.next_action[0] = 0, 0
    _arrive(tree, tables, way, at, 0)
    while depth >= 0:
        node, action = tree.nodes[way.nodes[depth]], way.next_action[depth]
        if node.player >= 0 and action < node.count:
            _descend(tree, tables, learnt.mixes[node.first + action], way, depth)
            depth += 1
            _arrive(tree, tables, way, at, depth)
            continue
        if node.player >= 0:
            _decide(tree, learnt, way, depth, mode)
        depth -= 1
        if depth >= 0:
            _hand_up(tree, learnt, way, depth)


@inlined
def _arrive(tree: PreflopArrays, tables: ClassTables, way: Way, at: Showdown, depth: int) -> None:
    node, slots, values = tree.nodes[way.nodes[depth]], way.slots[depth], way.values[depth]
    if node.player < 0:
        crowd = way.crowd[depth]
        pay_end(tree, way.nodes[depth], tables, way.reach, way.room, slots, crowd, at, values)
    for seat in range(len(slots)):
        if not node.live >> seat & 1:
            continue
        weights = way.weights[depth, seat]
        if node.player < 0:
            for block in range(BLOCKS):
                store(values, (seat, block), load(values, (seat, block)) * load(weights, block))
        elif seat != node.player:
            actor, seen, scale = slots[node.player], way.seen[depth, seat], way.scales[depth, seat]
            for block in range(BLOCKS):
                both = load(way.room, (actor, block)) * load(way.room, (slots[seat], block))
                others = load(way.crowd, (depth, block)) / both
                store(seen, block, load(way.reach, (actor, block)) * others)
                store(values, (seat, block), in_every_lane(0))
            unblock(tables, seen, scale, way.spare[0])
            for block in range(BLOCKS):
                store(scale, block, load(weights, block) / load(scale, block))


@inlined
def _descend(tree: PreflopArrays, tables: ClassTables, mix: Singles, way: Way, depth: int) -> None:
    node, players = tree.nodes[way.nodes[depth]], way.slots.shape[1]
    way.nodes[depth + 1], way.next_action[depth + 1] = node.first + way.next_action[depth], 0
    before, slot, faintest = way.slots[depth, node.player], players + depth, _FAINTEST
    for block in range(BLOCKS):
        reach = load(way.reach, (before, block)) * load(mix, block)
        store(way.reach, (slot, block), larger(reach, in_every_lane(faintest)))
    scale = in_every_lane(1 / unblock(tables, way.reach[slot], way.room[slot], way.spare[0]))
    for block in range(BLOCKS):
        room = larger(load(way.room, (slot, block)) * scale, in_every_lane(0.01))
        rest = load(way.crowd, (depth, block)) / load(way.room, (before, block))
        store(way.room, (slot, block), room)
        store(way.crowd, (depth + 1, block), rest * room)
    for seat in range(players):
        way.slots[depth + 1, seat] = slot if seat == node.player else way.slots[depth, seat]
        weights = way.weights[depth + 1, seat]
        if seat == node.player:
            for block in range(BLOCKS):
                store(weights, block, load(way.weights, (depth, seat, block)))
        elif node.live >> seat & 1:
            for block in range(BLOCKS):
                store(
                    way.spare, (1, block), load(way.seen, (depth, seat, block)) * load(mix, block)
                )
            unblock(tables, way.spare[1], weights, way.spare[0])
            for block in range(BLOCKS):
                weight = load(weights, block) * load(way.scales, (depth, seat, block))
                store(weights, block, larger(weight, in_every_lane(faintest**2)))


@inlined
def _hand_up(tree: PreflopArrays, learnt: Learnt, way: Way, depth: int) -> None:
    number, child = way.nodes[depth], way.nodes[depth + 1]
    node = tree.nodes[number]
    way.next_action[depth] += 1
    for seat in range(way.slots.shape[1]):
        if not node.live >> seat & 1:
            continue
        is_in, lost = tree.nodes[child].live >> seat & 1, in_every_lane(-tree.bets[child, seat])
        for block in range(BLOCKS):
            weight = load(way.weights, (depth + 1, seat, block))
            value = load(way.values, (depth + 1, seat, block)) if is_in else weight * lost
            if seat == node.player:
                store(learnt.values, (child, block), value / weight)
            else:
                value = value + load(way.values, (depth, seat, block))
                store(way.values, (depth, seat, block), value)


@inlined
def _decide(tree: PreflopArrays, learnt: Learnt, way: Way, depth: int, mode: int) -> None:
    number, zero, one = way.nodes[depth], in_every_lane(0), in_every_lane(1)
    node, per_pot = tree.nodes[number], in_every_lane(1 / tree.nodes[number].pot)
    children, slot = range(node.first, node.first + node.count), way.slots[depth, node.player]
    for block in range(BLOCKS):
        mean, best, total = zero, load(learnt.values, (node.first, block)), zero
        for child in children:
            value = load(learnt.values, (child, block))
            mean, best = mean + load(learnt.mixes, (child, block)) * value, larger(best, value)
        worth = load(way.weights, (depth, node.player, block)) * (best if mode == EXPLOIT else mean)
        store(way.values, (depth, node.player, block), worth)
        if mode != LEARN:
            continue
        for child in children:
            at = child, block
            mix, value = load(learnt.mixes, at), load(learnt.values, at)
            kept = load(learnt.sums, at) * in_every_lane(learnt.keep)
            store(learnt.sums, at, kept + load(way.reach, (slot, block)) * mix)
            lead = (value - mean) * per_pot * in_every_lane(learnt.step)
            step = lead + (lead - load(learnt.leads, at)) * in_every_lane(_FORESIGHT)
            loss = (best - value) * per_pot * in_every_lane(1 / NEAR)
            far = one + loss * loss
            mix = mix * _growth(step) + in_every_lane(_TREMBLE) / (far * far)
            store(learnt.leads, at, lead)
            store(learnt.mixes, at, larger(mix, in_every_lane(1e-6)))
            total = total + load(learnt.mixes, at)
        for child in children:
            store(learnt.mixes, (child, block), load(learnt.mixes, (child, block)) / total)


@inlined
def _growth(step: Lanes) -> Lanes:
    """Like its exponential, but never beyond a half or twice."""
    zero, one = in_every_lane(0), in_every_lane(1)
    up, down = larger(step, zero), larger(zero - step, zero)
    return (one + up + up) * (one + down) / ((one + up) * (one + down + down))
