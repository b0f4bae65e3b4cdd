"""What every hand would do at one turn."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from cardtable.games.poker.rules.actions import CALL, CHECK, FOLD, Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import all_in, called_total
from cardtable.support.kernels.arrays import Floats

MIXED = 0.03  # A smaller chance is mostly left over from the first iterations.


class Answer(NamedTuple):
    """`mix` and `evs` are by action and combination, in chips beside folding."""

    actions: Sequence[Action]
    mix: Floats
    evs: Floats
    folds: Sequence[
        float
    ] = ()  # By action: how often it wins the pot at once, where that is known.

    def purified(self) -> Self:
        mix = np.where(self.mix < MIXED, 0, self.mix)
        return self._replace(mix=mix / mix.sum(axis=0))


def within_stacks(view: PokerView, action: Action) -> Action:
    """Raises that nobody could match are all alike, and may come to no more than a call."""
    if action.kind != "raise":
        return action
    if all_in(view) <= called_total(view):
        return CALL if view.to_call else CHECK
    return Action("raise", min(action.amount, all_in(view)))


def legal(action: Action, choices: PokerChoices) -> Action:
    """A short stack can be put all in only by a full raise."""
    if action.kind == "raise" and choices.amounts:
        return Action("raise", min(max(action.amount, choices.amounts[0]), choices.amounts[-1]))
    return action if action == FOLD else choices[1]
