"""The turn or the river solved as it stands, for the two players who are left.

The ranges are taken as given, which Brown and Sandholm (2017) call unsafe subgame solving. The
effort is an amount of work and not a time, so that a seed repeats the play.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from cardtable.cards import Card
from cardtable.games.poker.bots.solver.buckets import buckets
from cardtable.games.poker.bots.solver.mixes import Mix
from cardtable.games.poker.rules.actions import Action
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import (
    Moment,
    acts_after,
    all_in,
    called_total,
    on_this_street,
    raisers,
    rivals,
    seat_to_act,
)
from cardtable.games.poker.rules.stakes import Stakes
from cardtable.poker.hands.lookup import card_sums
from cardtable.poker.odds.combos import COUNT, MASKS
from cardtable.poker.solver.cfr import Solver, unblocked
from cardtable.poker.solver.traversal import EXPLOIT, Pass
from cardtable.poker.solver.tree import RIVER, STREETS, TURN, BetState, BetTree, Branch
from cardtable.support.kernels.arrays import Floats

# Shares of the pot, by the bets so far on a street.
_SIZES = {TURN: ((0.4, 1.0), (0.9,)), RIVER: ((0.33, 0.75, 1.5), (0.9,), (0.7,))}
_SIZES_AHEAD = ((0.8,),)  # On the river, seen from the turn.
_COMMITTED = 0.6  # A bet of this much of the stack might as well be all in.
_LARGEST = 3  # Pots. A larger all-in is seldom made, and would take most of the iterations.

_FEW_HANDS = 300
_WORK = 2.4e8  # Iterations, times the hands and nodes of all boards.
_MOST_ITERATIONS = 200


class Limits(NamedTuple):
    betting: str
    big_bet: int
    cap: int | None

    @classmethod
    def of(cls, stakes: Stakes) -> Self:
        return cls(stakes.betting, stakes.big_bet, stakes.cap)


class SolvedStreet:
    """From the `root` on. A `line` of actions may follow it, whose sizes the tree then has.

    `ranges` are those of `seat` and of its rival. A node is the number of a branch.
    """

    def __init__(
        self, root: PokerView, line: Sequence[Moment], seat: int, ranges: Floats, limits: Limits
    ) -> None:
        self._seat, self._limits, self._stack = seat, limits, all_in(root)
        self._seats = sorted([seat_to_act(root), *rivals(root)])
        if acts_after(root, *self._seats):
            self._seats.reverse()
        self._own = self._seats.index(seat)
        self._made = {
            (self._seats.index(acted.seat), called_total(view)): acted.action.amount
            for view, acted in line
            if acted.action.kind == "raise"
        }
        self._root = self._position(root)
        unmatched = sum(max(bet - self._stack, 0) for bet in root.bets)
        self._pot = max(root.pot - unmatched - sum(self._root.paid), 1)
        own, rival = ranges * (MASKS & card_sums(root.board).mask == 0)
        weights = [own / own.max(), thinned(rival, root.board)]
        self._solver = solver = Solver(
            root.board,
            np.array(weights[::-1] if self._own else weights),
            BetTree(self._pot, self._stack, self._totals, limits.big_bet),
            root=self._root,
        )
        self.branches: list[Branch] = solver.branches[0]
        nodes = zip(solver.branches, solver.dealings, strict=True)
        size = sum(len(branches) * len(dealing.cards) for branches, dealing in nodes)
        for _ in range(min(int(_WORK / size / np.count_nonzero(weights)) + 1, _MOST_ITERATIONS)):
            solver.learn()

    def mixes(self) -> dict[int, Mix]:
        """By node."""
        return {
            node: dict(zip(self.children(node), self._solver.strategy(0, 0, node), strict=True))
            for node, branch in enumerate(self.branches)
            if branch.children
        }

    def children(self, node: int) -> dict[Action, int]:
        return {_action(self.branches[child]): child for child in self.branches[node].children}

    def outlook(self, node: int, hand: int) -> tuple[dict[Action, float], Floats]:
        """The chips that each of the seat's actions makes beside folding, if the hand plays its
        best from there on, and the rival's range at that node."""
        solver, rival = self._solver, np.zeros(COUNT)
        visited = solver.visit([0], Pass(self._own, EXPLOIT))
        own, others = (solver.hands(0, 0, player) for player in (self._own, 1 - self._own))
        rival[others] = visited.reach[visited.reach_at[node], : len(others)]
        values = visited.values[:, own.tolist().index(hand)].astype(float)
        values /= max(unblocked(rival)[hand], 1e-300) * solver.scales[0]
        paid = self.branches[node].position.paid[self._own]
        return {
            action: float(values[child]) + paid for action, child in self.children(node).items()
        }, rival

    def _position(self, view: PokerView) -> BetState:
        first, second = (min(view.bets[seat], self._stack) for seat in self._seats)
        return BetState(
            STREETS.index(view.street),
            (first, second),
            player=self._seats.index(seat_to_act(view)),
            least_raise=max(abs(first - second), self._limits.big_bet),
            raises=len(raisers(view)),
            is_opened=any(acted.seat in rivals(view) for acted in on_this_street(view)),
        )

    def _totals(self, at: BetState) -> list[int]:
        betting, big_bet, cap = self._limits
        if betting == "fixed-limit":
            return [at.bet + big_bet] if at.raises < (cap or 4) else []
        is_now, pot = at.street == self._root.street, self._pot + 2 * max(at.paid)
        made = [self._made[key]] if is_now and (key := (at.player, at.bet)) in self._made else []
        if made and at.player != self._own:
            return made  # Beside other sizes it might never be made, and then stand for no hands.
        by_raises = _SIZES[at.street] if is_now else _SIZES_AHEAD
        sizes = by_raises[at.raises] if at.raises < len(by_raises) else ()
        totals = [at.bet + round(size * pot) for size in sizes]
        totals = [t if at.matched + t < _COMMITTED * self._stack else self._stack for t in totals]
        if is_now and self._stack - max(at.paid) <= _LARGEST * pot:
            totals.append(self._stack)
        most = self._stack if betting == "no-limit" else at.bet + pot
        return [*made, *(min(total, most) for total in totals)]


def _action(branch: Branch) -> Action:
    return Action("raise", branch.total) if branch.total else Action(branch.kind)


def thinned(weights: Floats, board: Sequence[Card]) -> Floats:
    """The likeliest hands stay. Of the rest, one stands for several of about its strength."""
    if np.count_nonzero(weights) <= _FEW_HANDS:
        return np.asarray(weights / weights.max())
    least = weights.sum() / _FEW_HANDS
    for _ in range(20):
        least *= np.minimum(weights / least, 1).sum() / _FEW_HANDS
    order = np.argsort(buckets([int(card) for card in board]), kind="stable")
    marks = np.floor(np.minimum(weights[order] / least, 1).cumsum() + 0.5)
    kept = order[np.diff(marks, prepend=0) > 0]
    thin = np.zeros(COUNT)
    thin[kept] = np.maximum(weights[kept], least)
    return np.asarray(thin / thin.max())
