"""The turn or the river solved as it stands, for the two players who are left.

The ranges are taken as given, which Brown and Sandholm (2017) call unsafe subgame solving. The
effort is an amount of work and not a time, so that a seed repeats the play.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
from cardtable.poker.solver.traversal.cfr import Solver, unblocked
from cardtable.poker.solver.traversal.decisions import EXPLOIT
from cardtable.poker.solver.tree.betting import RIVER, STREETS, TURN, BetState, BetTree, Branch
from cardtable.poker.solver.tree.payouts import SpotPayouts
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


@dataclass(frozen=True)
class SolvedStreet:
    """A node is the number of a branch."""

    _solver: Solver
    _own: int  # The solver's number for the seat.

    def mixes(self) -> dict[int, Mix]:
        """By node."""
        return {
            node: dict(zip(self.children(node), self._solver.strategy((), node), strict=True))
            for node, branch in enumerate(self._solver.branches[0])
            if branch.children
        }

    def children(self, node: int) -> dict[Action, int]:
        branches = self._solver.branches[0]
        return {_action(branches[child]): child for child in branches[node].children}

    def outlook(self, node: int, hand: int) -> tuple[dict[Action, float], Floats]:
        """The chips that each of the seat's actions makes beside folding, if the hand plays its
        best from there on, and the rival's range at that node."""
        solver, rival = self._solver, np.zeros(COUNT)
        visited = solver.visit((), self._own, EXPLOIT)
        rival[solver.hands((), 1 - self._own)] = visited.reach[node]
        values = visited.values[:, solver.hands((), self._own).tolist().index(hand)].astype(float)
        values /= max(unblocked(rival)[hand], 1e-300)
        paid = solver.branches[0][node].position.paid[self._own]
        return {
            action: float(values[child]) + paid for action, child in self.children(node).items()
        }, rival


def solve_street(
    root: PokerView, line: Sequence[Moment], seat: int, ranges: Floats, limits: Limits
) -> SolvedStreet:
    """From the `root` on. A `line` of actions may follow it, whose sizes the tree then has.

    `ranges` are those of `seat` and of its rival.
    """
    sizes = _StreetSizes.at(root, line, seat, limits)
    own, rival = ranges * (MASKS & card_sums(root.board).mask == 0)
    weights = [own / own.max(), thinned(rival, root.board)]
    solver = Solver(
        [int(card) for card in root.board],
        np.array(weights[::-1] if sizes.own else weights),
        BetTree(sizes.pot, sizes.stack, sizes.totals, limits.big_bet).streets(sizes.root),
        SpotPayouts(sizes.pot),
    )
    nodes = zip(solver.branches, solver.dealings, strict=True)
    size = sum(len(branches) * len(dealing.cards) for branches, dealing in nodes)
    for _ in range(min(int(_WORK / size / np.count_nonzero(weights)) + 1, _MOST_ITERATIONS)):
        solver.learn()
    return SolvedStreet(solver, sizes.own)


@dataclass(frozen=True)
class _StreetSizes:
    """The betting as the solver sees it, in which the player who acts first is number 0."""

    root: BetState
    pot: int
    stack: int
    own: int
    made: Mapping[tuple[int, int], int]  # By player and the bet faced: a total that was raised to.
    limits: Limits

    @classmethod
    def at(cls, view: PokerView, line: Sequence[Moment], seat: int, limits: Limits) -> Self:
        stack, seats = all_in(view), sorted([seat_to_act(view), *rivals(view)])
        if acts_after(view, *seats):
            seats.reverse()
        made = {
            (seats.index(acted.seat), called_total(then)): acted.action.amount
            for then, acted in line
            if acted.action.kind == "raise"
        }
        first, second = (min(view.bets[each], stack) for each in seats)
        root = BetState(
            STREETS.index(view.street),
            (first, second),
            player=seats.index(seat_to_act(view)),
            least_raise=max(abs(first - second), limits.big_bet),
            raises=len(raisers(view)),
            is_opened=any(acted.seat in rivals(view) for acted in on_this_street(view)),
        )
        unmatched = sum(max(bet - stack, 0) for bet in view.bets)
        pot = max(view.pot - unmatched - first - second, 1)
        return cls(root, pot, stack, seats.index(seat), made, limits)

    def totals(self, at: BetState) -> list[int]:
        betting, big_bet, cap = self.limits
        if betting == "fixed-limit":
            return [at.bet + big_bet] if at.raises < (cap or 4) else []
        is_now, pot = at.street == self.root.street, self.pot + 2 * max(at.paid)
        made = [self.made[key]] if is_now and (key := (at.player, at.bet)) in self.made else []
        if made and at.player != self.own:
            return made  # Beside other sizes it might never be made, and then stand for no hands.
        by_raises = _SIZES[at.street] if is_now else _SIZES_AHEAD
        sizes = by_raises[at.raises] if at.raises < len(by_raises) else ()
        totals = [at.bet + round(size * pot) for size in sizes]
        totals = [t if at.matched + t < _COMMITTED * self.stack else self.stack for t in totals]
        if is_now and self.stack - max(at.paid) <= _LARGEST * pot:
            totals.append(self.stack)
        most = self.stack if betting == "no-limit" else at.bet + pot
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
