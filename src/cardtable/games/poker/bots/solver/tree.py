"""The bets that the blueprint knows. Changing them needs a new blueprint."""

from functools import cache
from itertools import accumulate

from cardtable.poker.solver.tree.betting import FLOP, PREFLOP, BetState, BetTree, Branch

DEPTHS = (14, 25, 50, 100, 200)  # Stacks in big blinds, each with a blueprint of its own.
BIG_BLIND = 100

# Shares of the pot, by street and by the bets so far on it. All in is always open too.
_SIZES = (
    ((0.75, 1.5, 4.0), (1.1, 3.0), (0.65,)),
    ((0.33, 1.0, 3.0), (0.9,)),
    ((0.75,), (0.9,)),
    ((0.8,),),
)
_COMMITTED = 0.55  # A bet of this much of the stack might as well be all in.


@cache
def branches_for(depth: int) -> list[Branch]:
    """Player 0 has the big blind."""
    stack = depth * BIG_BLIND

    def totals(at: BetState) -> list[int]:
        sizes = _SIZES[at.street][at.raises] if at.raises < len(_SIZES[at.street]) else ()
        sized = [at.bet + round(size * 2 * max(at.paid)) for size in sizes]
        return [*(total for total in sized if at.matched + total < _COMMITTED * stack), stack]

    root = BetState(PREFLOP, (BIG_BLIND, BIG_BLIND // 2), player=1, least_raise=BIG_BLIND)
    return BetTree(0, stack, totals, BIG_BLIND).without_deals(root)


@cache
def rows_for(depth: int) -> dict[int, slice]:
    """By node, until the turn: the rows of its actions in its street's table."""
    rows: dict[int, slice] = {}
    for street in PREFLOP, FLOP:
        nodes = {
            node: len(branch.children)
            for node, branch in enumerate(branches_for(depth))
            if branch.children and branch.position.street == street
        }
        ends = accumulate(nodes.values())
        rows |= {node: slice(end - nodes[node], end) for node, end in zip(nodes, ends, strict=True)}
    return rows
