"""What solving leaves, board by board. It is the same whether it comes from a solver or a file."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from cardtable.poker.solver.shares import meetings
from cardtable.poker.solver.spots.spot import Spot
from cardtable.poker.solver.traversal.boards import DealtBoards, dealings
from cardtable.poker.solver.traversal.cfr import BoardCards, Solver
from cardtable.poker.solver.traversal.decisions import EXPLOIT, FOLLOW
from cardtable.poker.solver.tree.betting import Branch, next_starts
from cardtable.support.kernels.arrays import Shorts, Singles

_NO_REACH = 1e-10  # The kernels give every hand a trace of it.
_UNMET = 1e-5  # A hand that blocks all but so little of the other range has a value of mere noise.


class BoardFigures(NamedTuple):
    """One player's on one board. A value is NaN where the hand can meet none of the other's."""

    hands: Shorts  # The combination at each place.
    mixes: Singles  # By node and place: the chance of the player's action that leads there.
    values: Singles  # Likewise. They are counted from giving up before anything is paid.
    gains: Singles  # By node: what a best response from there on would gain.


SolvedBoard = tuple[BoardFigures, BoardFigures]


@dataclass(frozen=True, eq=False)
class SolvedSpot:
    """`board` has the boards of the first so many `streets`, as the `symmetries` name them."""

    spot: Spot
    branches: Sequence[Sequence[Branch]]
    symmetries: Sequence[int]
    accuracy: float
    iterations: int
    exploitability: float
    streets: int
    board: Callable[[BoardCards], SolvedBoard]
    unlocked: "SolvedSpot | None" = None  # The same spot without its locks.

    @cached_property
    def dealings(self) -> list[DealtBoards]:
        return dealings([int(card) for card in self.spot.cards], self.symmetries)

    @cached_property
    def next_starts(self) -> list[dict[int, int]]:
        return [next_starts(branches) for branches in self.branches]

    @property
    def before_the_river(self) -> int:
        """How many of the `streets` that is. A spot's first street always counts."""
        return min(self.streets, max(1, 5 - len(self.spot.cards)))

    def boards(self, streets: int) -> Iterator[BoardCards]:
        known = len(self.spot.cards)
        return (cards[known:] for dealing in self.dealings[:streets] for cards in dealing.cards)

    def figures_on(self, level: int) -> int:
        """About how many values a street has: one for each board, node and hand."""
        hands = np.count_nonzero(self.spot.weights)
        return int(len(self.dealings[level].cards) * len(self.branches[level]) * hands)

    def detached(self) -> Self:
        """Without the rivers, and so with no need of the solver."""
        streets = self.before_the_river
        boards = {cards: self.board(cards) for cards in self.boards(streets)}
        return replace(self, streets=streets, board=boards.__getitem__)


@dataclass
class _Asking:
    """A solver works out one board at a time, whichever threads ask."""

    solver: Solver
    turn: threading.Lock = field(default_factory=threading.Lock)

    def board(self, cards: BoardCards) -> SolvedBoard:
        with self.turn:
            return solved_board(self.solver, cards)


def solved_by(solver: Solver, spot: Spot, accuracy: float, exploitability: float) -> SolvedSpot:
    """The solver must learn no more while this is in use."""
    return SolvedSpot(
        spot=spot,
        branches=solver.branches,
        symmetries=solver.renamings,
        accuracy=accuracy,
        iterations=solver.iterations,
        exploitability=exploitability,
        streets=len(solver.branches),
        board=_Asking(solver).board,
    )


def solved_board(solver: Solver, cards: BoardCards) -> SolvedBoard:
    visits = [solver.visit(cards, player, FOLLOW) for player in range(2)]

    def figures(player: int) -> BoardFigures:
        hands, (values, reach) = solver.hands(cards, player), visits[player]
        met = reach @ meetings(solver.hands(cards, 1 - player), hands)
        is_met = met > np.maximum(_UNMET * reach.sum(axis=1, keepdims=True), _NO_REACH)
        own = visits[1 - player].reach * is_met.astype(float)
        gained = (own * (solver.visit(cards, player, EXPLOIT).values - values)).sum(axis=1)
        deals = np.maximum((own * met).sum(axis=1), 1e-300)
        mixes = np.zeros_like(values)
        for node, branch in enumerate(solver.branches[len(cards)]):
            if branch.children and branch.position.player == player:
                mixes[branch.children] = solver.mix(cards, node)
        return BoardFigures(
            hands=hands.copy(),
            mixes=mixes,
            values=np.divide(values, met, out=np.full_like(values, np.nan), where=is_met),
            gains=(np.maximum(gained, 0) / deals).astype(np.float32),
        )

    return figures(0), figures(1)
