"""One street's betting, and all that is kept for its boards, as arrays for the kernels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.poker.solver.traversal.boards import Boards
from cardtable.poker.solver.tree.betting import BetState, Branch
from cardtable.poker.solver.tree.payouts import SpotPayouts
from cardtable.support.kernels.arrays import Ints, Places, Rows, Singles
from cardtable.support.kernels.lanes import LANES, Stored, blocks_for, zero_lanes

# `row` is the first of the rows that its actions have among the player's regrets.
DECISION = np.dtype([(name, np.int32) for name in ("node", "player", "first", "count", "row")])
FREE = -1  # In place of a lock.


class Tree(NamedTuple):
    """A node is the number of a branch. Lists of nodes are filled up to whole blocks of lanes."""

    decisions: Rows  # A parent comes before its children.
    rows: Places  # By player: how many actions it has in all.
    reach_at: Places  # By player and node: the row that has the player's reach there.
    starts: Places
    deals: Places
    ends: Places  # The showdowns, and then the folds.
    ends_reach_at: Places  # `reach_at` of the ends, by player.
    deals_reach_at: Places
    showdown_blocks: int  # How many of the blocks of `ends` hold a showdown.
    # By player, block of ends, and three parts: what a hand gets if it loses or after a fold,
    # what a tie adds to that, and what a win adds to a tie.
    payoffs: Singles


class LockArrays(NamedTuple):
    """At a locked decision, a hand's chance of an action is partly fixed and partly learnt."""

    row_of: Places  # By board: its row in the next. Boards without a lock share the first.
    start: Places  # By row and decision: where it begins in the next two, or `FREE`.
    fixed: Singles  # In the order of a decision's regrets.
    left: Singles  # What the hand has left to share among the free actions. 0 for the others.


class StreetArrays(NamedTuple):
    """A board's regrets lie decision by decision, then by block of hands, then by action."""

    tree: Tree
    boards: Boards
    start: Ints  # By board and player, in the next two.
    regrets: Stored
    sums: Stored  # Of the reach after each action, whose shares are the average strategy.
    locks: LockArrays


def tree_of(branches: Sequence[Branch], payouts: SpotPayouts, scale: float) -> Tree:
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
    payoffs = zero_lanes(2, blocks_for(len(ends)), 3)
    for player in range(2):
        for place, node in enumerate(ends):
            parts = _payoff(branches[node].position, player, payouts)
            payoffs[player, place // LANES, :, place % LANES] = [scale * part for part in parts]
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
        payoffs=payoffs,
    )


def street_of(tree: Tree, boards: Boards, packed: bool = False) -> StreetArrays:
    """With nothing learnt, and nothing locked."""
    blocks = stored_blocks(tree, boards.sizes)
    start = blocks.cumsum().reshape(blocks.shape) - blocks
    regrets, sums = (zero_lanes(int(blocks.sum()), packed=packed) for _ in range(2))
    free = np.full((1, len(tree.decisions)), FREE, np.int32)
    locks = LockArrays(np.zeros(len(blocks), np.int32), free, zero_lanes(0), zero_lanes(0))
    return StreetArrays(tree, boards, start, regrets, sums, locks)


def stored_blocks(tree: Tree, sizes: Places) -> Ints:
    """By board and player: the sets of lanes that its regrets take."""
    return np.asarray(blocks_for(sizes).astype(np.int64) * tree.rows)


def _payoff(end: BetState, player: int, payouts: SpotPayouts) -> tuple[float, float, float]:
    """Counted from giving up at the root, since floats keep small numbers best."""
    paid, origin = payouts.paid(player, min(end.paid)), payouts.paid(player, 0).loss
    if end.ending == "showdown":
        return paid.loss - origin, paid.tie - paid.loss, paid.win - paid.tie
    return (paid.win if end.player == player else paid.loss) - origin, 0, 0
