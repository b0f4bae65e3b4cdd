"""What an action is worth in chips beside folding now, and the reason in words."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cardtable.games.poker.rules.actions import CALL, Action
from cardtable.games.poker.rules.events import Acted, PokerView
from cardtable.games.poker.rules.moments import (
    after,
    called_pot,
    called_total,
    on_this_street,
    reach,
    rivals,
    seat_to_act,
)
from cardtable.support.kernels.arrays import Flags, Floats


class Prospect(NamedTuple):
    """`equity` is against the `callers`, if any, and `folds` is the chance that there are none."""

    chips: float
    equity: float
    callers: float = 1.0
    folds: float = 0.0


def staying_reason(view: PokerView, call: Prospect) -> str:
    """The last two shares always compare as calling and folding do."""
    words = f"{call.equity:.0%} equity"
    if not view.to_call:
        return words
    share, needed = (call.chips + view.to_call) / called_pot(view), view.to_call / called_pot(view)
    if abs(share - call.equity) >= 0.015 or (share - needed) * (call.equity - needed) < 0:
        words += f", worth {share:.0%} of the pot with the bets to come"
    return f"{words}, {needed:.0%} needed"


def raising_reason(view: PokerView, raised: Prospect) -> str:
    if raised.chips < 0:
        purpose = "at a loss"
    elif not view.board and not any(acted.chips for acted in view.history):
        purpose = "to open"
    elif raised.equity >= 1 / (1 + raised.callers):
        purpose = "for value"
    elif raised.folds < 0.2:
        purpose = "from behind"
    else:
        purpose = (
            "as a semi-bluff" if raised.equity > 0.25 and len(view.board) < 5 else "as a bluff"
        )
    return f"{purpose}, {raised.equity:.0%} equity if called, all fold {raised.folds:.0%}"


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
