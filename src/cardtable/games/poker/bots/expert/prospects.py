"""The table after an action, and what a seat can win of its pots."""

from collections.abc import Callable

import numpy as np

from cardtable.games.poker.rules.actions import CALL, Action
from cardtable.games.poker.rules.events import Acted, PokerView
from cardtable.games.poker.rules.moments import (
    after,
    called_total,
    on_this_street,
    reach,
    rivals,
    seat_to_act,
)
from cardtable.support.kernels.arrays import Flags, Floats


def brought_to(view: PokerView, total: int) -> PokerView:
    """The table once the seat has made its bet on this street `total`."""
    seat, action = seat_to_act(view), Action("raise", total) if total > called_total(view) else CALL
    return after(view, Acted(seat, action, view.street, total - view.bets[seat]))


def has_a_say(turn: PokerView) -> bool:
    """Would the seat be asked, if the table stood so?"""
    has_spoken = any(acted.seat == turn.seat for acted in on_this_street(turn))
    return turn.stacks[seat_to_act(turn)] > 0 and (turn.to_call > 0 or not has_spoken)


def pots_won(
    view: PokerView, total: float, stays: Flags, share: Callable[[Flags], Floats]
) -> Floats:
    """By case: what the seat wins if the betting stops at `total`, with side pots.

    `stays` is by rival and case, and `share` gives the seat's of a pot that those rivals contest.
    """
    bets = np.array([[view.bets[seat]] for seat in rivals(view)], float)
    most = np.array([[reach(view, seat)] for seat in rivals(view)], float)
    paid = np.minimum(np.where(stays, most, bets), total)
    won, floor, dead = np.zeros(stays.shape[1]), 0.0, view.pot - sum(view.bets)
    lost = [bet for seat, bet in enumerate(view.bets) if view.folded[seat]]
    for level in sorted({*np.minimum(most, total).ravel().tolist(), total}):
        layer = dead + level - floor + (np.clip(paid, floor, level) - floor).sum(axis=0)
        layer += sum(min(max(bet, floor), level) - floor for bet in lost)
        won += layer * share(stays & (most >= level))
        dead, floor = 0, level
    return won
