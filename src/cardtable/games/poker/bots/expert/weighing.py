"""From what the expert has seen, to its move and to what it learns."""

import random
from collections.abc import Iterable, Mapping, Sequence

from cardtable.cards import Card
from cardtable.games.poker.advice.answers import legal
from cardtable.games.poker.bots.expert.habits import Habits
from cardtable.games.poker.bots.expert.postflop import Postflop
from cardtable.games.poker.bots.expert.preflop import Preflop
from cardtable.games.poker.bots.expert.ranges import Ranges, strength
from cardtable.games.poker.bots.expert.starting import usual_total
from cardtable.games.poker.rules.actions import CALL, FOLD, Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import Moment, all_in, called_pot, called_total, moments

_SIZES = (0.5, 0.75, 1.0, 1.5)  # Of the pot.
_SHOVE = 3  # Going all in is considered up to this many pots,
_SHORT = 15  # and always with fewer big blinds than this.


def best_action(
    view: PokerView,
    choices: PokerChoices,
    habits: Mapping[int, Habits],
    is_fixed_limit: bool,
    deals: int,
    rng: random.Random,
) -> Action:
    ranges = Ranges(view.players, habits)
    for moment in moments(view):
        ranges.follow(moment)
    decision = (
        Postflop(view, ranges, is_fixed_limit, deals, rng)
        if view.board
        else Preflop(view, ranges.starting, is_fixed_limit)
    )
    actions = {choices[1], *(legal(Action("raise", n), choices) for n in _totals(view))}
    # The first to enter a pot raises or folds. A limp shows a weak hand, and invites a raise.
    if not view.board and len(actions) > 1 and all(each.action == FOLD for each in view.history):
        actions.discard(CALL)
    worth = {
        each: decision.chips_by(each.amount or called_total(view))
        for each in sorted(actions, key=lambda each: each.amount)
    }
    free = choices.fallback()
    worth[free] = max(worth.get(free, 0), 0)
    return max(worth, key=worth.__getitem__)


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


def _totals(view: PokerView) -> list[int]:
    """The raises worth weighing."""
    pot, level, most = called_pot(view), called_total(view), all_in(view)
    totals = [level + round(size * pot) for size in _SIZES] if view.board else [usual_total(view)]
    if most - level <= _SHOVE * pot or most < _SHORT * max(view.blinds):
        totals.append(most)
    return [min(total, most) for total in totals]
