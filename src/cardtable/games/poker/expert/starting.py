"""Which hands are worth entering a pot with, by position."""

import math
from functools import cache

from cardtable.games.poker.events import PokerView
from cardtable.poker.starting_hands import LETTERS, best_first, classes

# The share of all hands to open with, by the number of players who have yet to speak.
_OPENING = (1.0, 0.5, 0.45, 0.28, 0.21, 0.17, 0.15, 0.13, 0.12, 0.11)
_HEADS_UP = 0.85  # The small blind has the button.
# The same for going all in with ten big blinds: about what equilibrium charts give.
_SHOVING = (0.45, 0.58, 0.36, 0.28, 0.22, 0.18, 0.16, 0.14, 0.13, 0.12)
_OVER_A_RAISE = 0.4  # This part of those hands would go all in after a raise.
_SHORT = 20  # Big blinds. With more, going all in is no usual way to enter a pot.


@cache
def standings() -> dict[str, float]:
    """For each class of hand, the share of all hands that are better to start with."""

    def place(name: str) -> float:
        """Equity against a random hand underrates the hands that make sets, flushes and runs."""
        gap = LETTERS.index(name[1]) - LETTERS.index(name[0])
        runs = {1: 0.72, 2: 0.82, 3: 0.92}.get(gap, 1.0) if name[0] not in "AKQ" else 1.0
        return best_first().index(name) * (0.55 if not gap else runs * (0.75 if "s" in name else 1))

    better, shares = 0, {}
    for name in sorted(best_first(), key=place):
        shares[name] = better / 1326
        better += len(classes()[name])
    return shares


def short_shove_share(view: PokerView, place: int) -> float | None:
    """If that action of the history is a short stack's all-in, the share of hands that make it.

    It comes to the same when a large stack bets all that the others have.
    """
    acted, before = view.history[place], view.history[:place]
    raises = sum(each.action.kind == "raise" for each in before)
    if acted.street != "preflop" or acted.action.kind != "raise" or raises > 1:
        return None
    out = {acted.seat, *(each.seat for each in before if each.action.kind == "fold")}
    most_to_call = max(_chips_before(view, s) for s in range(view.players) if s not in out)
    at_stake = min(acted.action.amount, most_to_call)
    if not (acted.all_in or at_stake == most_to_call) or at_stake > _SHORT * view.big_blind:
        return None
    yet_to_speak = view.players - len({acted.seat, *(each.seat for each in before)})
    share = _SHOVING[yet_to_speak] * math.sqrt(10 * view.big_blind / at_stake)
    return min(share * (_OVER_A_RAISE if raises else 1), 0.95)


def _chips_before(view: PokerView, seat: int) -> int:
    put_in = sum(acted.chips for acted in view.history if acted.seat == seat)
    return max(view.stacks[seat] + max(put_in, view.bets[seat]), 1)


def opening_share(view: PokerView) -> float:
    if view.players == 2:
        return _HEADS_UP
    spoken = {view.seat, *(acted.seat for acted in view.history)}
    return _OPENING[view.players - len(spoken)]
