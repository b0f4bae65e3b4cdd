"""One street's betting as arrays for the kernels."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cardtable.poker.solver.tree import BetState, Branch
from cardtable.support.kernels.arrays import Places, Rows, Singles
from cardtable.support.kernels.lanes import LANES, blocks_for, zero_lanes

# `row` is the first of the rows that its actions have among the player's regrets.
DECISION = np.dtype([(name, np.int32) for name in ("node", "player", "first", "count", "row")])


class Tree(NamedTuple):
    """A node is the number of a branch. Lists of nodes are filled up to whole blocks of lanes."""

    decisions: Rows  # A parent comes before its children.
    rows: Places  # By player: how many actions it has in all.
    reach_at: Places  # By player and node: the node at which the player's reach last changed.
    starts: Places
    deals: Places
    ends: Places  # The showdowns, and then the folds.
    ends_reach_at: Places  # `reach_at` of the ends, by player.
    deals_reach_at: Places
    showdown_blocks: int  # How many of the blocks of `ends` hold a showdown.
    least: Singles  # By player and block of ends: what a hand gets if it loses, or after a fold.
    half_pot: Singles  # By block of ends: what a tie adds to that. A win adds twice as much.


def tree_of(
    branches: Sequence[Branch], pot: int, rake: Callable[[int], float], scale: float
) -> Tree:
    """Payoffs are multiplied by `scale`, which has the chance of the cards that led here."""
    spare = len(branches)  # The node that fills up the lists.
    reach_at = np.tile(np.arange(spare + 1, dtype=np.int32), (2, 1))
    decisions, rows = [], [0, 0]
    deciding = [(node, branch) for node, branch in enumerate(branches) if branch.children]
    for node, branch in sorted(deciding, key=lambda each: each[1].children.start):
        player, first, count = branch.position.player, branch.children.start, len(branch.children)
        decisions.append((node, player, first, count, rows[player]))
        rows[player] += count
        reach_at[1 - player, first : first + count] = reach_at[1 - player, node]

    def ending_in(ending: str) -> list[int]:
        return [node for node, branch in enumerate(branches) if branch.position.ending == ending]

    def filled(nodes: list[int]) -> Places:
        return np.array(nodes + [spare] * (-len(nodes) % LANES), np.int32)

    showdowns = ending_in("showdown")
    ends, deals = showdowns + ending_in("fold"), filled(ending_in("deal"))
    payoffs = zero_lanes(3, blocks_for(len(ends)))
    amounts = [_payoffs(branches[node].position, pot, rake) for node in ends]
    payoffs.reshape(3, -1)[:, : len(ends)] = scale * np.reshape(amounts, (-1, 3)).T
    return Tree(
        decisions=np.array(decisions, DECISION),
        rows=np.array(rows, np.int32),
        reach_at=reach_at,
        starts=filled([node for node, branch in enumerate(branches) if not branch.kind]),
        deals=deals,
        ends=filled(ends),
        ends_reach_at=reach_at.take(filled(ends), axis=1),
        deals_reach_at=reach_at.take(deals, axis=1),
        showdown_blocks=blocks_for(len(showdowns)),
        least=payoffs[:2],
        half_pot=payoffs[2],
    )


def _payoffs(end: BetState, pot: int, rake: Callable[[int], float]) -> tuple[float, float, float]:
    """The least that each player gets, and half of the pot that a showdown decides."""
    matched = min(end.paid)
    won = pot + 2 * matched - rake(pot + 2 * matched)
    if end.ending == "showdown":
        return -matched, -matched, won / 2
    return won * (end.player == 0) - matched, won * (end.player == 1) - matched, 0
