"""One player's pass over the tree: the other's reach goes down it, and values come back up.

Reach is the weight with which a hand gets to a node. A hand's value there is the sum, over the
other player's hands, of their reach times what it wins from them.

At decisions, a lane is a hand. Between streets and at the ends of the betting, the arrays are
turned so that a lane is a node. Then hands are rows, which cost nothing to put in another order.
"""

from typing import NamedTuple

import numpy as np

from cardtable.poker.solver.boards import Boards
from cardtable.poker.solver.layout import Tree
from cardtable.poker.solver.payoffs import pay_folds, pay_showdowns
from cardtable.support.kernels.arrays import Ints, Places, Singles
from cardtable.support.kernels.compiled import inlined, lean_kernel
from cardtable.support.kernels.lanes import (
    LANES,
    Lanes,
    blocks_for,
    fetch_ahead,
    in_every_lane,
    is_less,
    larger,
    load,
    smaller,
    store,
    transpose_square,
    zero_lanes,
)

LEARN, FOLLOW, EXPLOIT = range(3)  # The player's regrets, its average strategy, or a best response.

_TINY = 1e-20  # Less counts as nothing, since processors are slow with the very smallest floats.
_AHEAD = 48  # Blocks of lanes to ask memory for before they are needed.


class Pass(NamedTuple):
    """The last three are `Discounts`."""

    player: int
    mode: int
    keep_gains: float = 1.0
    keep_losses: float = 1.0
    keep_sums: float = 1.0


class StreetArrays(NamedTuple):
    """A board's regrets lie decision by decision, then by block of hands, then by action."""

    tree: Tree
    boards: Boards
    start: Ints  # By board and player, in the next two.
    regrets: Singles
    sums: Singles  # Of the reach after each action, whose shares are the average strategy.


class Link(NamedTuple):
    """What passes between a board and those after it, by hand and block of deals."""

    reach: Singles
    values: Singles


class Work(NamedTuple):
    """One thread's room for a board of one street."""

    reach: Singles  # By node and block of hands.
    values: Singles
    below: Link
    end_reach: Singles  # By hand, for one block of ends.
    end_values: Singles
    by_card: Singles
    in_order: Places
    places: Places


def work_for(tree: Tree, width: int) -> Work:
    nodes, deals = tree.reach_at.shape[1], blocks_for(len(tree.deals))
    return Work(
        reach=zero_lanes(nodes, width // LANES),
        values=zero_lanes(nodes, width // LANES),
        below=Link(*zero_lanes(2, width, deals)),
        end_reach=zero_lanes(width, 1),
        end_values=zero_lanes(width, 1),
        by_card=zero_lanes(52),
        in_order=np.arange(width, dtype=np.int32),
        places=np.zeros(width, np.int32),
    )


@lean_kernel
def descend(street: StreetArrays, board: int, above: Link, work: Work, how: Pass) -> None:
    """Bring the other player's reach to every node of a board."""
    tree, other, reach = street.tree, 1 - how.player, work.reach
    size = street.boards.sizes[board, other]
    chunks, deal = _blocks(size), street.boards.first_deal[board]
    for place in range(chunks * LANES):
        known = street.boards.parent_places[deal, other, place]
        work.places[place] = known if place < size else len(above.reach) - 1
    _transpose(above.reach, work.places, chunks, reach, tree.starts, _blocks(len(tree.starts)))

    is_learning = how.mode == LEARN
    weights, sums = street.regrets if is_learning else street.sums, street.sums
    keep = in_every_lane(how.keep_sums)
    for decision in tree.decisions:
        if decision.player != other:
            continue
        at, count = street.start[board, other] + decision.row * chunks, decision.count
        source = tree.reach_at[other, decision.node]
        for chunk in range(chunks):
            even, total = _matching(weights, at, count)
            share = load(reach, (source, chunk)) / total
            for action in range(count):
                taken = (_gains(weights, at + action) + even) * share
                store(reach, (decision.first + action, chunk), taken)
                fetch_ahead(weights, at + action + _AHEAD)
                if is_learning:
                    fetch_ahead(sums, at + action + _AHEAD)
                    store(sums, at + action, load(sums, at + action) * keep + taken)
            at += count

    blocks = _blocks(len(tree.deals))
    _transpose(reach, tree.deals_reach_at[other], blocks, work.below.reach, work.in_order, chunks)
    for block in range(blocks):
        store(work.below.reach, (len(work.below.reach) - 1, block), in_every_lane(0))
    work.below.values[:] = 0


@lean_kernel
def ascend(street: StreetArrays, board: int, above: Link, work: Work, how: Pass) -> None:
    """Bring the values of a board's nodes up to its starts, and add them to those `above`."""
    tree, boards, player, values = street.tree, street.boards, how.player, work.values
    size = boards.sizes[board, player]
    chunks = _blocks(size)
    _pay_ends(street, board, work, player)
    _transpose(
        work.below.values, work.in_order, chunks, values, tree.deals, _blocks(len(tree.deals))
    )

    for number in range(len(tree.decisions) - 1, -1, -1):
        decision = tree.decisions[number]
        at = street.start[board, player] + decision.row * chunks
        first, count = decision.first, decision.count
        for chunk in range(chunks - 1, -1, -1):
            if decision.player != player:
                value = _sum(values, first, count, chunk)
            elif how.mode == EXPLOIT:
                value = _best(values, first, count, chunk)
            elif how.mode == FOLLOW:
                value = _mean(street.sums, at + chunk * count, values, first, count, chunk)
            else:
                value = _mean(street.regrets, at + chunk * count, values, first, count, chunk)
                _regret(street.regrets, at + chunk * count, values, first, count, chunk, value, how)
            store(values, (decision.node, chunk), value)

    for block in range(_blocks(len(tree.starts))):
        starts = tree.starts[block * LANES :]
        _transpose(values, starts, 1, work.end_values, work.in_order, chunks)
        for deal in range(boards.first_deal[board], boards.first_deal[board + 1]):
            for place in range(size):
                to = boards.parent_places[deal, player, place], block
                store(above.values, to, load(above.values, to) + load(work.end_values, (place, 0)))


@lean_kernel
def pass_rivers(
    river: StreetArrays, first: int, last: int, above: Link, work: Work, how: Pass
) -> None:
    for board in range(first, last):
        descend(river, board, above, work, how)
        ascend(river, board, above, work, how)


@inlined
def _pay_ends(street: StreetArrays, board: int, work: Work, player: int) -> None:
    tree, boards, reach, values = street.tree, street.boards, work.end_reach, work.end_values
    own = boards.hands[board, player, : boards.sizes[board, player]]
    other = boards.hands[board, 1 - player, : boards.sizes[board, 1 - player]]
    for block in range(_blocks(len(tree.ends))):
        sources = tree.ends_reach_at[1 - player, block * LANES :]
        _transpose(work.reach, sources, 1, reach, work.in_order, _blocks(len(other)))
        store(reach, (len(reach) - 1, 0), in_every_lane(0))  # For hands that have no twin.
        least, half_pot = load(tree.least, (player, block)), load(tree.half_pot, block)
        if block < tree.showdown_blocks:
            pay_showdowns(own, other, reach, least, half_pot, work.by_card, values)
        else:
            pay_folds(own, other, reach, least, work.by_card, values)
        ends = tree.ends[block * LANES :]
        _transpose(values, work.in_order, _blocks(len(own)), work.values, ends, 1)


@lean_kernel
def _transpose(
    source: Singles, rows: Places, blocks: int, target: Singles, places: Places, chunks: int
) -> None:
    """The first `blocks` of the source's `rows` become lanes of the first `chunks` of `places`."""
    for block in range(blocks):
        for chunk in range(chunks):
            transpose_square(source, rows, block, target, places, chunk)


@inlined
def _blocks(count: int) -> int:
    return (count + LANES - 1) // LANES


@inlined
def _gains(weights: Singles, at: int) -> Lanes:
    return larger(load(weights, at), in_every_lane(0))


@inlined
def _matching(weights: Singles, at: int, count: int) -> tuple[Lanes, Lanes]:
    """An action's chance is its gain, plus the first of these, over the second."""
    total = _gains(weights, at)
    for action in range(1, count):
        total = total + _gains(weights, at + action)
    even = is_less(total, in_every_lane(_TINY))
    return even, total + even * in_every_lane(count)


@inlined
def _sum(values: Singles, first: int, count: int, chunk: int) -> Lanes:
    total = load(values, (first, chunk))
    for node in range(first + 1, first + count):
        total = total + load(values, (node, chunk))
    return total


@inlined
def _best(values: Singles, first: int, count: int, chunk: int) -> Lanes:
    best = load(values, (first, chunk))
    for node in range(first + 1, first + count):
        best = larger(best, load(values, (node, chunk)))
    return best


@inlined
def _mean(weights: Singles, at: int, values: Singles, first: int, count: int, chunk: int) -> Lanes:
    even, total = _matching(weights, at, count)
    mean = in_every_lane(0)
    for action in range(count):
        fetch_ahead(weights, at + action - _AHEAD)
        mean = mean + (_gains(weights, at + action) + even) * load(values, (first + action, chunk))
    return mean / total


@inlined
def _regret(
    regrets: Singles,
    at: int,
    values: Singles,
    first: int,
    count: int,
    chunk: int,
    mean: Lanes,
    how: Pass,
) -> None:
    for action in range(count):
        losses = smaller(load(regrets, at + action) + in_every_lane(_TINY), in_every_lane(0))
        kept = _gains(regrets, at + action) * in_every_lane(how.keep_gains)
        kept = kept + losses * in_every_lane(how.keep_losses)
        store(regrets, at + action, kept + (load(values, (first + action, chunk)) - mean))
