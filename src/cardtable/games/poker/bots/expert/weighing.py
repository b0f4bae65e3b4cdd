"""From what the expert has seen, to advice and to what it learns."""

import random
from collections.abc import Iterable, Mapping, Sequence

from cardtable.cards import Card
from cardtable.games.poker.bots.expert.habits import Habits
from cardtable.games.poker.bots.expert.postflop import Postflop
from cardtable.games.poker.bots.expert.preflop import Preflop
from cardtable.games.poker.bots.expert.prospects import Prospect, raising_reason, staying_reason
from cardtable.games.poker.bots.expert.ranges import Ranges, strength
from cardtable.games.poker.bots.expert.solved import is_solvable, solved_prospects
from cardtable.games.poker.bots.expert.starting import usual_total
from cardtable.games.poker.bots.solver.mixes import legal, within_stacks
from cardtable.games.poker.bots.solver.streets import Limits
from cardtable.games.poker.rules.actions import FOLD, MUCK, SHOW, Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import Moment, all_in, called_pot, called_total, moments
from cardtable.search.advisor import Advice

_SIZES = (0.5, 0.75, 1.0, 1.5)  # Of the pot.
_SHOVE = 3  # Going all in is considered up to this many pots,
_SHORT = 15  # and always with fewer big blinds than this.


def by_ranges(
    view: PokerView,
    choices: PokerChoices,
    action: Action,
    habits: Mapping[int, Habits],
    limits: Limits,
    deals: int,
    rng: random.Random,
) -> list[Advice]:
    """For the usual actions and the given one, in no order."""
    ranges, is_fixed_limit = Ranges(view.players, habits), limits.betting == "fixed-limit"
    for moment in moments(view):
        ranges.follow(moment)
    if SHOW in choices:
        equity = Postflop(view, ranges, is_fixed_limit, deals, rng).equity()
        return [
            Advice(SHOW, equity * view.pot, f"{equity:.0%} equity, and showing is free"),
            Advice(MUCK, 0.0, "gives up the pot"),
        ]
    decision = (
        Postflop(view, ranges, is_fixed_limit, deals, rng)
        if view.board
        else Preflop(view, ranges.starting, is_fixed_limit)
    )
    actions = {choices[1], action, *(legal(Action("raise", n), choices) for n in _totals(view))}
    prospects = {
        each: decision.prospect(each.amount or called_total(view))
        for each in sorted(actions - {FOLD}, key=lambda each: each.amount)
    }
    return _advice(view, prospects)


def by_the_solver(
    view: PokerView,
    choices: PokerChoices,
    action: Action,
    habits: Mapping[int, Habits],
    limits: Limits,
) -> list[Advice]:
    """Likewise, or nothing where the solver does not apply."""
    if SHOW in choices or not is_solvable(view):
        return []
    if not (solved := solved_prospects(view, action, habits, limits)):
        return []
    prospects = {legal(each, choices): prospect for each, prospect in reversed(solved.items())}
    prospects[choices[1]] = solved[choices[1]]
    if action.kind == "raise":
        prospects[action] = solved[within_stacks(view, action)]
    return _advice(view, dict(sorted(prospects.items(), key=lambda each: each[0].amount)))


def learn(
    past: Iterable[Moment],
    shown: Mapping[int, Sequence[Card]],
    own_seat: int,
    habits: Mapping[int, Habits],
) -> None:
    ranges = None
    for moment in past:
        view, seat = moment.view, moment.acted.seat
        ranges = ranges or Ranges(view.players, habits)
        if seat != own_seat:
            habits[seat].note(moment, ranges.ordinary(view))
            if moment.acted.action.kind == "raise" and seat in shown:
                habits[seat].note_shown_raise(is_weak=strength(shown[seat], view.board) < 0.5)
        if not view.board:  # Later, what is ordinary does not depend on the ranges.
            ranges.follow(moment)


def _advice(view: PokerView, prospects: Mapping[Action, Prospect]) -> list[Advice]:
    advice = []
    for action, prospect in prospects.items():
        if action.kind == "raise":
            advice.append(Advice(action, prospect.chips, raising_reason(view, prospect)))
        elif view.to_call:
            odds = staying_reason(view, prospect)
            advice += [Advice(action, prospect.chips, odds), Advice(FOLD, 0.0, odds)]
        else:  # A hand that can stay for nothing is never better off folding.
            advice.append(Advice(action, max(prospect.chips, 0.0), staying_reason(view, prospect)))
            advice.append(Advice(FOLD, 0.0, "checking is free"))
    return advice


def _totals(view: PokerView) -> list[int]:
    """The raises worth weighing."""
    pot, level, most = called_pot(view), called_total(view), all_in(view)
    totals = [level + round(size * pot) for size in _SIZES] if view.board else [usual_total(view)]
    if most - level <= _SHOVE * pot or most < _SHORT * max(view.blinds):
        totals.append(most)
    return [min(total, most) for total in totals]
