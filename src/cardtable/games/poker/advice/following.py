"""Following a hand action by action, from what everyone has seen to each seat's range.

Each street is solved from the ranges with which it begins. It is solved again from a size that its
tree lacks, and after an action that the solution hardly ever takes.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from cardtable.games.poker.advice.answers import Answer, within_stacks
from cardtable.games.poker.advice.before_flop import BeforeFlop
from cardtable.games.poker.advice.crowds import (
    balanced_likelihoods,
    beating,
    best_of,
    waiting_all_in,
)
from cardtable.games.poker.advice.street_trees import StreetTree
from cardtable.games.poker.advice.streets import SolvedStreet, solve_street
from cardtable.games.poker.advice.terms import AdviceEffort, GivenRange, House
from cardtable.games.poker.rules.actions import FOLD, Action
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import moments, rivals, seat_to_act
from cardtable.poker.hands.lookup import card_sums
from cardtable.poker.odds.combos import COUNT, MASKS, number_of
from cardtable.poker.solver.narrowing import RARE, likelihoods
from cardtable.support.kernels.arrays import Floats

_LEAST = 1e-6  # Of a range's likeliest hand. No hand is quite ruled out, so one is always left.


class StreetStart(NamedTuple):
    """The first turn of a street, and the ranges then."""

    view: PokerView
    ranges: Floats


class Following:
    """Up to the turn that `view` shows. Without a hand in it, the answer suits every hand alike.

    `given` ranges, by seat, take the place of what the play before the flop leaves.
    """

    def __init__(
        self,
        view: PokerView,
        house: House,
        effort: AdviceEffort,
        given: Mapping[int, GivenRange] | None = None,
    ) -> None:
        self._view, self.house, self._effort, given = view, house, effort, given or {}
        self._hand = number_of(view.hand) if view.hand else None
        self._street: SolvedStreet | None = None
        self._node, self.ranges = 0, np.ones((view.players, COUNT))
        self.starts: list[StreetStart] = []
        self._assumed, past = set[int](), moments(view)
        if (first := past[0].view if past else view).street == "preflop":
            self._before_flop = BeforeFlop(first, house, effort)
            by_action = {each.action: each.weights for each in given.values()}
            for number, (then, acted) in enumerate(past):
                if not then.board:
                    is_bot = not view.hand and acted.seat == view.seat
                    self._before_flop.follow(then, acted.action, by_action.get(number), is_bot)
            self.ranges, self._assumed = self._before_flop.ranges, self._before_flop.assumed
        for seat, each in given.items() if view.board else ():
            self.ranges[seat] = each.weights
        for then, acted in past:
            if then.board:
                self._follow(then, within_stacks(then, acted.action))
        if view.board:
            self._arrive(view)

    @property
    def range_assumed(self) -> bool:
        """Has a rival done what the solution hardly ever does, so that hands had to be chosen?"""
        return not self._assumed.isdisjoint(rivals(self._view))

    @property
    def rival_range(self) -> Floats:
        """Against several, that of the best of their hands."""
        return best_of(self._view, self.ranges, rivals(self._view))

    def answer(self, action: Action | None = None) -> Answer:
        """For the seat to act, with the `action` among those that it weighs."""
        view = self._view
        if not view.board:
            return self._before_flop.answer(view, action)
        street = self._street_with(view, action and within_stacks(view, action))
        waiting = waiting_all_in(view)
        equities = beating(view, best_of(view, self.ranges, waiting)) if waiting else None
        return street.answer(self._node, self._hand, equities)

    def _follow(self, view: PokerView, action: Action) -> None:
        self._arrive(view)
        own = self.ranges[seat_to_act(view)]
        if action == FOLD:
            self._street = None
        elif len(rivals(view)) > 1:
            own *= balanced_likelihoods(view, own, action)
        else:
            street = self._street_with(view, action)
            actions, mix, evs, _ = street.answer(self._node)
            chosen, chances = actions.index(action), own / own.sum()
            self._node = street.children(self._node)[action]
            if is_rare := mix[chosen] @ chances < RARE:
                self._assumed.add(seat_to_act(view))
                self._street = None
            if is_rare and action.amount:
                own *= balanced_likelihoods(view, own, action)
            else:
                own *= likelihoods(mix, evs, chances, chosen, view.pot)

    def _arrive(self, view: PokerView) -> None:
        if not self.starts or self.starts[-1].view.board != view.board:
            relative = self.ranges / self.ranges.max(axis=1, keepdims=True)
            self.ranges = np.maximum(relative, _LEAST) * (MASKS & card_sums(view.board).mask == 0)
            self.starts.append(StreetStart(view, self.ranges.copy()))
            self._street = None

    def _street_with(self, view: PokerView, action: Action | None) -> SolvedStreet:
        total = action.amount if action else 0
        if self._street and (not total or action in self._street.children(self._node)):
            return self._street
        tree, is_own = (
            StreetTree.at(view, self.house, self._effort.sizes),
            view.seat == self._view.seat,
        )
        tree = tree.adding(total, not is_own) if total else tree
        betting = [seat for seat in rivals(view) if seat not in waiting_all_in(view)]
        ranges = [self.ranges[seat_to_act(view)], best_of(view, self.ranges, betting)]
        hands = [self._hand, None] if is_own else [None, self._hand]
        if tree.root.player:
            ranges, hands = ranges[::-1], hands[::-1]
        self._node = 0
        self._street = solve_street(tree, view.board, np.array(ranges), hands, self._effort)
        return self._street
