"""What every hand would do at one turn."""

import numpy as np

from cardtable.games.poker.rules.actions import CALL, CHECK, FOLD, Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import all_in, called_total
from cardtable.support.kernels.arrays import Floats

Mix = dict[Action, Floats]  # The chance of each action, by combination.

_RARE = 0.03  # A smaller chance is mostly left over from the first iterations.


def purified(mix: Mix) -> Mix:
    if not mix:
        return {}
    chances = np.array(list(mix.values()))
    chances[chances < _RARE] = 0
    return dict(zip(mix, chances / chances.sum(axis=0), strict=True))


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
