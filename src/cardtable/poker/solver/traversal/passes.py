"""One player's pass over a board: the other's reach goes down it, and values come back up.

Reach is the weight with which a hand gets to a node. A hand's value there is the sum, over the
other player's hands, of their reach times what it wins from them.

At decisions, a lane is a hand. Between streets and at the ends of the betting, the arrays are
turned so that a lane is a node. Then hands are rows, which cost nothing to put in another order.
"""

from typing import NamedTuple

import numpy as np

from cardtable.poker.solver.traversal.decisions import (
    EXPLOIT,
    FOLLOW,
    LEARN,
    Fork,
    Pass,
    add_up,
    follow,
    learn,
    split_locked,
    split_reach,
    take_best,
    value_locked,
)
from cardtable.poker.solver.traversal.layout import FREE, StreetArrays, Tree
from cardtable.poker.solver.traversal.showdowns import pay_folds, pay_showdowns
from cardtable.support.kernels.arrays import Ints, Places, Singles
from cardtable.support.kernels.compiled import claim, inlined, lean_kernel
from cardtable.support.kernels.lanes import (
    LANES,
    blocks_for,
    in_every_lane,
    load,
    store,
    transpose_square,
    zero_lanes,
)

DOWN, UP, BOTH = 1, 2, 3  # The halves of a pass.


class Link(NamedTuple):
    """What passes between boards and those after them: by desk, hand and block of deals."""

    reach: Singles
    values: Singles


class Desks(NamedTuple):
    """Room for boards of one street while they are worked on. Each array is by desk first."""

    # Then by node and block of hands. Reach on the way down, which values replace on the way up.
    nodes: Singles
    below: Link
    ends: Singles  # Then reach or values, and by hand, for one block of ends.
    by_card: Singles
    places: Places


def desks_for(tree: Tree, width: int, count: int) -> Desks:
    nodes, deals = tree.reach_at.shape[1], blocks_for(len(tree.deals))
    return Desks(
        nodes=zero_lanes(count, nodes, width // LANES),
        below=Link(*zero_lanes(2, count, width, deals)),
        ends=zero_lanes(count, 2, width),
        by_card=zero_lanes(count, 52),
        places=np.zeros((count, width), np.int32),
    )


@lean_kernel
def do_jobs(
    street: StreetArrays,
    jobs: Places,
    taken: Ints,
    halves: int,
    thread: int,
    above: Link,
    results: Singles,
    desks: Desks,
    how: Pass,
) -> None:
    """A job is a first board, the end of its run, and the desk `above` that has their reach.

    Threads take the next job that is not `taken`, and leave its values in its row of `results`.
    Where there is only one row, the thread is alone, and adds them to those above at once.
    A job that is done in halves keeps a desk of its own in between.
    """
    while True:
        job = claim(taken)
        if job >= len(jobs):
            return
        desk, parent = thread if halves == BOTH else job, jobs[job, 2]
        result = results[job % len(results)]
        if halves & UP:
            _clear(result)
        for board in range(jobs[job, 0], jobs[job, 1]):
            if halves & DOWN:
                _descend(street, board, above.reach[parent], desks, desk, how)
            if halves & UP:
                _pay_ends(street, board, desks, desk, how.player)
                _ascend(street, board, desks, desk, how)
                _hand_up(street, board, result, desks, desk, how.player)
        if halves & UP and len(results) == 1:
            _add(result, above.values[parent])


@lean_kernel
def add_results(jobs: Places, results: Singles, above: Singles) -> None:
    """In the order of the jobs, so that no number of threads changes a sum."""
    for job in range(len(jobs)):
        _add(results[job], above[jobs[job, 2]])


@inlined
def _descend(
    street: StreetArrays, board: int, above: Singles, desks: Desks, desk: int, how: Pass
) -> None:
    """Bring the other player's reach to every node of a board."""
    tree, other, reach, places = street.tree, 1 - how.player, desks.nodes[desk], desks.places[desk]
    size, known = street.boards.sizes[board, other], street.boards.first_deal[board]
    chunks = _blocks(size)
    for place in range(size):
        places[place] = street.boards.parent_places[known, other, place]
    for place in range(size, chunks * LANES):
        places[place] = len(above) - 1
    for block in range(_blocks(len(tree.starts))):
        for chunk in range(chunks):
            transpose_square(above, places, chunk, reach, tree.starts, block)

    weights, sums = street.regrets if how.mode == LEARN else street.sums, street.sums
    locks = street.locks.start[street.locks.row_of[board]]
    for number in range(len(tree.decisions)):
        decision = tree.decisions[number]
        if decision.player != other:
            continue
        at = street.start[board, other] + decision.row * chunks
        fork = Fork(tree.reach_at[other, decision.node], decision.first, decision.count, chunks, at)
        if locks[number] != FREE:
            split_locked(fork, street.locks, locks[number], weights, sums, reach, how)
        elif fork.actions == 2:
            split_reach(fork, 2, weights, sums, reach, how)
        elif fork.actions == 3:
            split_reach(fork, 3, weights, sums, reach, how)
        else:
            split_reach(fork, fork.actions, weights, sums, reach, how)

    below, deals = desks.below.reach[desk], tree.deals_reach_at[other]
    for block in range(_blocks(len(tree.deals))):
        for chunk in range(chunks):
            transpose_square(reach, deals, block, below, None, chunk)
        store(below, (len(below) - 1, block), in_every_lane(0))
    _clear(desks.below.values[desk])


@inlined
def _pay_ends(street: StreetArrays, board: int, desks: Desks, desk: int, player: int) -> None:
    """Give values to the nodes at which the street is over. No end has its reach at another."""
    tree, boards, by_card = street.tree, street.boards, desks.by_card[desk]
    own = boards.hands[board, player, : boards.sizes[board, player]]
    other = boards.hands[board, 1 - player, : boards.sizes[board, 1 - player]]
    by_node = desks.nodes[desk]
    reach, values, sources = (
        desks.ends[desk, 0],
        desks.ends[desk, 1],
        tree.ends_reach_at[1 - player],
    )
    for block in range(_blocks(len(tree.ends))):
        for chunk in range(_blocks(len(other))):
            transpose_square(by_node, sources, block, reach, None, chunk)
        store(reach, len(reach) - 1, in_every_lane(0))  # For hands that have no twin.
        least = load(tree.payoffs, (player, block, 0))
        if block < tree.showdown_blocks:
            for_ties = load(tree.payoffs, (player, block, 1))
            for_wins = load(tree.payoffs, (player, block, 2))
            pay_showdowns(own, other, reach, least, for_wins, for_ties, by_card, values)
        else:
            pay_folds(own, other, reach, least, by_card, values)
        for chunk in range(_blocks(len(own))):
            transpose_square(values, None, chunk, by_node, tree.ends, block)
    below = desks.below.values[desk]
    for block in range(_blocks(len(tree.deals))):
        for chunk in range(_blocks(len(own))):
            transpose_square(below, None, chunk, by_node, tree.deals, block)


@inlined
def _ascend(street: StreetArrays, board: int, desks: Desks, desk: int, how: Pass) -> None:
    """Bring the values up to the board's starts."""
    tree, player, values = street.tree, how.player, desks.nodes[desk]
    chunks = _blocks(street.boards.sizes[board, player])
    weights = street.regrets if how.mode == LEARN else street.sums
    locks = street.locks.start[street.locks.row_of[board]]
    for number in range(len(tree.decisions) - 1, -1, -1):
        decision = tree.decisions[number]
        at = street.start[board, player] + decision.row * chunks
        fork = Fork(decision.node, decision.first, decision.count, chunks, at)
        if decision.player != player:
            if fork.actions == 2:
                add_up(fork, 2, values)
            elif fork.actions == 3:
                add_up(fork, 3, values)
            else:
                add_up(fork, fork.actions, values)
        elif locks[number] != FREE:
            value_locked(fork, street.locks, locks[number], weights, values, how)
        elif how.mode == EXPLOIT:
            take_best(fork, values)
        elif how.mode == FOLLOW:
            follow(fork, weights, values)
        elif fork.actions == 2:
            learn(fork, 2, weights, values, how)
        elif fork.actions == 3:
            learn(fork, 3, weights, values, how)
        else:
            learn(fork, fork.actions, weights, values, how)


@inlined
def _hand_up(
    street: StreetArrays, board: int, above: Singles, desks: Desks, desk: int, player: int
) -> None:
    """Add the values of the board's starts to those `above`, once for each deal that it is."""
    boards, starts, turned = street.boards, street.tree.starts, desks.ends[desk, 1]
    size, values = boards.sizes[board, player], desks.nodes[desk]
    for block in range(_blocks(len(starts))):
        for chunk in range(_blocks(size)):
            transpose_square(values, starts, block, turned, None, chunk)
        for deal in range(boards.first_deal[board], boards.first_deal[board + 1]):
            places = boards.parent_places[deal, player]
            for place in range(size):
                to = places[np.uint64(place)], block
                store(above, to, load(above, to) + load(turned, place))


@inlined
def _clear(values: Singles) -> None:
    for at in range(values.shape[0] * values.shape[1]):  # The rows lie end to end.
        store(values, (0, at), in_every_lane(0))


@inlined
def _add(values: Singles, total: Singles) -> None:
    for at in range(values.shape[0] * values.shape[1]):
        store(total, (0, at), load(total, (0, at)) + load(values, (0, at)))


@inlined
def _blocks(count: int) -> int:
    return (count + LANES - 1) // LANES
