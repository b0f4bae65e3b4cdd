"""A decision on the turn or the river with two players left, weighed by the solver."""

from collections.abc import Mapping

import numpy as np

from cardtable.games.poker.bots.expert.habits import Habits
from cardtable.games.poker.bots.expert.prospects import Prospect
from cardtable.games.poker.bots.expert.ranges import Ranges
from cardtable.games.poker.bots.solver.mixes import within_stacks
from cardtable.games.poker.bots.solver.streets import Limits, solve_street, thinned
from cardtable.games.poker.rules.actions import FOLD, Action
from cardtable.games.poker.rules.events import Acted, PokerView
from cardtable.games.poker.rules.moments import Moment, moments, rivals, seat_to_act
from cardtable.poker.odds.combos import MASKS, number_of
from cardtable.poker.solver.shares import shares
from cardtable.support.kernels.arrays import Floats


def is_solvable(view: PokerView) -> bool:
    return len(view.board) >= 4 and len(rivals(view)) == 1


def solved_prospects(
    view: PokerView, action: Action, habits: Mapping[int, Habits], limits: Limits
) -> dict[Action, Prospect]:
    """For the tree's actions and the given one, or for none if the tree cannot hold the betting."""
    me, hand, past = seat_to_act(view), number_of(view.hand), moments(view)
    line = [each for each in past if each.view.street == view.street and is_solvable(each.view)]
    ranges = Ranges(view.players, habits)
    for moment in past[: len(past) - len(line)]:
        ranges.follow(moment)
    own, rival = (ranges.weights(seat, view.board) for seat in (me, *rivals(view)))
    own = thinned(own, view.board)
    own[hand] = max(own[hand], 1e-6)
    asked = [*line, Moment(view, Acted(me, action, view.street))]
    solved, node = solve_street(asked[0].view, asked, me, np.array([own, rival]), limits), 0
    for then, acted in line:
        if (made := within_stacks(then, acted.action)) not in solved.children(node):
            return {}
        node = solved.children(node)[made]
    chips, rival = solved.outlook(node, hand)
    rival *= MASKS & MASKS[hand] == 0
    if not rival.any() or (action != FOLD and within_stacks(view, action) not in chips):
        return {}
    held = np.flatnonzero(rival).astype(np.uint16)
    equity = shares([int(card) for card in view.board], np.array([hand], np.uint16), held)[0]

    def prospect(chips: float, folding: Floats) -> Prospect:
        callers = rival[held] * (1 - folding[held] + 1e-12)
        folds = 1 - callers.sum() / rival.sum()
        return Prospect(chips, float(equity @ callers / callers.sum()), folds=max(float(folds), 0))

    mixes, never = solved.mixes(), np.zeros_like(rival)
    return {
        each: prospect(chips[each], mixes.get(child, {}).get(FOLD, never))
        for each, child in solved.children(node).items()
        if each != FOLD
    }
