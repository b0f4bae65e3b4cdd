"""What the bot would do with every hand, going by what both players have seen."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from cardtable.games.poker.bots.solver.blueprint import Blueprint
from cardtable.games.poker.bots.solver.mixes import Mix, purified, within_stacks
from cardtable.games.poker.bots.solver.streets import Limits, solve_street
from cardtable.games.poker.rules.actions import CALL, FOLD, Action
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import Moment, all_in, moments, seat_to_act, turn_of
from cardtable.poker.odds.combos import CELL, COUNT
from cardtable.poker.solver.push_fold import solved_for
from cardtable.support.kernels.arrays import Floats

SHORT = 10  # Big blinds. With no more, the bot goes all in or folds.

_SURPRISE = 0.02  # The rival may do with any hand what it does at all, this much as often.


class _Street(NamedTuple):
    """By node. The solver's own arrays are large, and are not kept."""

    mixes: dict[int, Mix]
    children: dict[int, dict[Action, int]]


def strategy(view: PokerView, limits: Limits) -> Mix:
    """It is empty where the bot has none: in other games than heads-up no-limit with two blinds,
    and after a move that it would make with no hand. A hand that it would not hold has no chances.
    """
    if view.players != 2 or limits.betting != "no-limit" or view.big_blind <= 0:
        return {}
    return _strategy(turn_of(view, seat_to_act(view)), limits)


@lru_cache(maxsize=64)
def _strategy(view: PokerView, limits: Limits) -> Mix:
    seat, past = seat_to_act(view), moments(view)
    first = past[0].view if past else view
    if first.street != "preflop" or not first.blinds[first.button] < first.blinds[1 - first.button]:
        return {}
    if short := _push_or_fold(view, first, past):
        return short
    ranges, blueprint = np.ones((2, COUNT)), Blueprint(all_in(first) / max(first.blinds))
    for moment in past:
        if len(moment.view.board) <= 3:
            own = blueprint.mix(moment.view) if moment.acted.seat == seat else {}
            if (chances := blueprint.follow(moment)) is None:
                return {}
            if not _narrow(ranges, moment, seat, own.get(_action(moment), chances)):
                return {}
    if len(view.board) <= 3:
        return _held(blueprint.mix(view), ranges[0])
    street, node = None, 0
    for size, on_street in groupby(past, lambda moment: len(moment.view.board)):
        street = None
        for moment in on_street if size > 3 else ():
            action = _action(moment)
            if street is None and (moment.acted.seat == seat or action.kind != "raise"):
                street, node = _solved(moment.view, (), seat, ranges.tobytes(), limits), 0
            if street is None or action not in street.children.get(node, ()):
                street, node = _solved(moment.view, (moment,), seat, ranges.tobytes(), limits), 0
            mix = street.mixes[node]
            chances = (purified(mix) if moment.acted.seat == seat else mix).get(action)
            if chances is None or not _narrow(ranges, moment, seat, chances):
                return {}
            node = street.children[node][action]
    if street is None or past[-1].view.street != view.street:
        street, node = _solved(view, (), seat, ranges.tobytes(), limits), 0
    return _held(purified(street.mixes.get(node, {})), ranges[0])


def _action(moment: Moment) -> Action:
    return within_stacks(moment.view, moment.acted.action)


def _narrow(ranges: Floats, moment: Moment, seat: int, chances: Floats) -> bool:
    """The first range is the seat's. Returns whether any of its hands is left."""
    if moment.acted.seat == seat:
        ranges[0] *= chances
    else:
        ranges[1] *= chances + _SURPRISE * np.average(chances, weights=ranges[1]) + 1e-9
    return bool(ranges[0].any())


def _held(mix: Mix, weights: Floats) -> Mix:
    return {action: chances * (weights > 0) for action, chances in mix.items()}


@lru_cache(maxsize=32)
def _solved(
    root: PokerView, line: tuple[Moment, ...], seat: int, ranges: bytes, limits: Limits
) -> _Street:
    solved = solve_street(root, line, seat, np.frombuffer(ranges).reshape(2, COUNT), limits)
    mixes = solved.mixes()
    return _Street(mixes, {node: solved.children(node) for node in mixes})


def _push_or_fold(view: PokerView, first: PokerView, past: list[Moment]) -> Mix:
    stack, big, small = all_in(first), max(first.blinds), min(first.blinds)
    push = within_stacks(first, Action("raise", stack))
    if not big < stack <= SHORT * big or [*map(_action, past)] not in ([], [push]):
        return {}
    ante = (first.pot - big - small) / 2  # Whoever paid it, it is dead money.
    chips = (round((each + ante) / big, 1) for each in (stack, small, big))
    hands = solved_for(*chips, iterations=400).hands
    stays = np.array([hand.call if past else hand.push for hand in hands])[CELL]
    return purified({FOLD: 1 - stays, CALL if past else push: stays})
