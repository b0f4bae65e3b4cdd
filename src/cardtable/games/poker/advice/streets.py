"""Solving one street from a real turn, with as many hands and runouts as the effort allows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardtable.cards import Card
from cardtable.games.poker.advice.answers import Answer
from cardtable.games.poker.advice.outlooks import outlooks_on
from cardtable.games.poker.advice.street_trees import StreetTree
from cardtable.games.poker.advice.terms import AdviceEffort
from cardtable.games.poker.rules.actions import FOLD, Action
from cardtable.poker.odds.combos import COUNT
from cardtable.poker.solver.shares import meetings
from cardtable.poker.solver.traversal.cfr import Solver
from cardtable.poker.solver.traversal.decisions import FOLLOW
from cardtable.poker.solver.traversal.runouts import FewRunouts
from cardtable.poker.solver.tree.betting import FLOP, Branch
from cardtable.poker.solver.tree.payouts import SpotPayouts
from cardtable.support.kernels.arrays import Floats, Ints, Shorts, Singles

# A dozen cards have about one of each rank. Fewer tell a draw too much of what is to come.
_RUNOUTS = (49, 24), (49, 12), (26, 12), (13, 12), (13, 8), (13, 4)
_MORE_ITERATIONS = 1, 1.5, 4  # By street.
_TRACE = 1e-5  # The weight of a hand that is asked about, though it is not in the range.


class LockedPot(NamedTuple):
    """The part of the pot that a third player, who is all in, may win."""

    size: int
    played_for: int  # The part of that which the solver counted as the two players' own.
    wins: Sequence[Singles]  # As `values` are, for a pot of 1 with nothing bet.


@dataclass(frozen=True, eq=False)
class SolvedStreet:
    """Lists are by player, and their arrays by node and place. The solver's own are not kept."""

    branches: Sequence[Branch]
    mixes: Sequence[Floats]  # By node, and then by action.
    hands: Sequence[Shorts]
    nearest: Sequence[Ints]
    values: Sequence[Singles]
    reach: Sequence[Singles]
    locked: LockedPot | None

    def children(self, node: int) -> dict[Action, int]:
        return {_action(self.branches[child]): child for child in self.branches[node].children}

    def answer(self, node: int, hand: int | None = None, beating: Floats | None = None) -> Answer:
        """A hand that was left out plays as the one most like it. `folds` are against `hand`.

        `beating` is each combination's equity against those who are all in. The solver did not
        know it, so each hand then takes the action that is best with it.
        """
        at, children = self.branches[node].position, self.children(node)
        own, other = at.player, 1 - at.player
        reach = self.reach[other][node] / self.reach[other][node].max()
        meets = meetings(self.hands[other], self.hands[own])
        met = np.maximum(reach @ meets, 1e-9) * self.reach[other][node].max()
        evs = self.values[own][list(children.values())] / met + at.paid[own]
        evs[[action == FOLD for action in children]] = 0
        places = self.nearest[own]
        mix, evs = self.mixes[node][:, places], evs[:, places].astype(float)
        if self.locked and beating is not None:
            wins = (self.locked.wins[own][list(children.values())] / met)[:, places]
            evs += wins * (beating * self.locked.size - self.locked.played_for)
            mix = np.eye(len(children))[evs.argmax(axis=0)].T
        if hand is not None:
            reach = reach * meets[:, self.nearest[own][hand]] + 1e-12
        folds = [
            float(self.mixes[child][0] @ reach / reach.sum()) if FOLD in self.children(child) else 0
            for child in children.values()
        ]
        return Answer(list(children), mix, evs, folds)


def solve_street(
    tree: StreetTree,
    board: Sequence[Card],
    ranges: Floats,
    hands: Sequence[int | None],
    effort: AdviceEffort,
) -> SolvedStreet:
    """`ranges` are by player. So are `hands`: any that must be solved as itself."""
    return _solved(tree, tuple(board), ranges.tobytes(), tuple(hands), effort)


@lru_cache(maxsize=32)
def _solved(
    tree: StreetTree,
    board: Sequence[Card],
    ranges: bytes,
    asked: Sequence[int | None],
    effort: AdviceEffort,
) -> SolvedStreet:
    outlooks, branches, street = outlooks_on(board), tree.streets(), tree.root.street
    count = effort.hands * (1, 2, 8)[street - FLOP]
    weights = np.array(
        [outlooks.thinned(own, count) for own in np.frombuffer(ranges).reshape(2, COUNT)]
    )
    for own, hand in zip(weights, asked, strict=True):
        if hand is not None:
            own[hand] = max(own[hand], _TRACE)
    cap = math.inf if tree.house.rake_cap is None else tree.house.rake_cap
    pot = max(tree.pot - tree.locked // 2, 1)
    solver = Solver(
        [int(card) for card in board],
        weights,
        branches,
        SpotPayouts(pot, 1, tree.house.rake, cap),
        workers=effort.workers,
        symmetries=[0],
        few=_runouts(effort.cells // (count * (len(branches[-1]) + 16)))
        if street == FLOP
        else None,
    )
    for _ in range(round(effort.iterations * _MORE_ITERATIONS[street - FLOP])):
        solver.learn()
    hands = [solver.hands((), player).copy() for player in range(2)]
    first, second = (solver.visit((), player, FOLLOW) for player in range(2))
    values = [first.values, second.values]
    nodes, locked = enumerate(branches[0]), None
    if tree.locked:
        more = solver.paying(SpotPayouts(pot + tree.locked, 1, tree.house.rake, cap))
        wins = [
            (more.visit((), player, FOLLOW).values - values[player]) / tree.locked
            for player in range(2)
        ]
        locked = LockedPot(tree.locked, tree.locked - (tree.pot - pot), wins)
    return SolvedStreet(
        branches=branches[0],
        mixes=[solver.mix((), node) if each.children else np.zeros(0) for node, each in nodes],
        hands=hands,
        nearest=[outlooks.nearest(own) for own in hands],
        values=values,
        reach=[second.reach, first.reach],
        locked=locked,
    )


def _runouts(boards: int) -> FewRunouts | None:
    if boards >= 49 * 48:
        return None
    return FewRunouts(*next((few for few in _RUNOUTS if math.prod(few) <= boards), _RUNOUTS[-1]))


def _action(branch: Branch) -> Action:
    return Action("raise", branch.total) if branch.total else Action(branch.kind)
