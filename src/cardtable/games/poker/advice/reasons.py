"""From the solver's answer for every hand, to advice for the one that is held."""

import numpy as np

from cardtable.games.poker.advice.answers import Answer, legal, within_stacks
from cardtable.games.poker.advice.crowds import waiting_all_in
from cardtable.games.poker.advice.following import Following
from cardtable.games.poker.advice.terms import House
from cardtable.games.poker.rules.actions import CALL, FOLD, MUCK, SHOW, Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import called_pot, raisers, rivals
from cardtable.poker.odds.combos import CELL, number_of
from cardtable.poker.solver.preflop.classes import SIZES, equities
from cardtable.poker.solver.shares import equities_against
from cardtable.search.advisor import Advice


def advice_from(
    following: Following, view: PokerView, choices: PokerChoices, action: Action
) -> list[Advice]:
    """Best first, with the `action` among it."""
    is_known = view.board or (raisers(view) and len(rivals(view)) == 1)
    equity = _equity(following, view) if is_known else None
    if SHOW in choices:
        assert equity is not None
        return [
            Advice(SHOW, equity * view.pot, f"{equity:.0%} equity, and showing is free", 1.0),
            Advice(MUCK, 0.0, "gives up the pot", 0.0),
        ]
    answer, hand = following.answer(action).purified(), number_of(view.hand)
    mix, evs = answer.mix[:, hand], answer.evs[:, hand]
    # What the solution never does meets rough replies, so it may only seem to be better.
    evs = np.minimum(evs, evs[mix > 0].max())
    found = {} if view.to_call else {FOLD: Advice(FOLD, 0.0, "checking is free", 0.0)}
    for place, each in enumerate(answer.actions):
        made = (
            action if each == within_stacks(view, action) and each.amount else legal(each, choices)
        )
        if each != FOLD or view.to_call:
            before = found.get(made)
            often = float(mix[place]) + (before.frequency or 0 if before else 0)
            worth = float(evs[place]) if not before or mix[place] else before.estimate
            # A hand that can stay for nothing is never better off folding.
            worth = max(worth, 0.0) if made.kind == "check" else worth
            reason = _reason(view, following.house, answer, place, often, equity)
            found[made] = Advice(made, worth, reason, often)
    if action not in found:  # A raise that nobody can match is a call.
        same = found[choices[1]]
        found[action] = Advice(action, same.estimate, same.reason, same.frequency)
    return sorted(found.values(), key=lambda each: (-each.estimate, -(each.frequency or 0)))


def _reason(
    view: PokerView, house: House, answer: Answer, place: int, often: float, equity: float | None
) -> str:
    is_crowd = bool(view.board) and len(rivals(view)) > 1
    played = "always played" if often > 0.995 else f"played {often:.0%} of the time"
    parts = [*["an estimate"] * is_crowd, played if often else "never played"]
    if equity is not None:
        parts.append(f"{equity:.0%} equity")
    if answer.actions[place].amount and answer.folds:
        crowd = "those with chips fold" if waiting_all_in(view) else "all fold"
        parts.append(f"{crowd if is_crowd else 'gets a fold'} {answer.folds[place]:.0%}")
    elif answer.actions[place] == CALL and (view.board or raisers(view)):
        parts.append(f"a call needs {view.to_call / house.raked(called_pot(view)):.0%}")
    return ", ".join(parts)


def _equity(following: Following, view: PokerView) -> float:
    hand = number_of(view.hand)
    if not view.board:
        return float(equities(np.bincount(CELL, following.rival_range) / SIZES)[CELL[hand]])
    board, own = [int(card) for card in view.board], np.array([hand], np.uint16)
    return float(equities_against(board, own, following.rival_range)[0])
