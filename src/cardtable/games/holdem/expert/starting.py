"""Which hands are worth entering a pot with, by position."""

from functools import cache

from cardtable.games.holdem.events import HoldemView
from cardtable.poker.starting_hands import LETTERS, best_first, classes

# The share of all hands to open with, by the number of players who have yet to speak.
_OPENING = (1.0, 0.5, 0.45, 0.28, 0.21, 0.17, 0.15, 0.13, 0.12, 0.11)
_HEADS_UP = 0.85  # The small blind has the button.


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


def opening_share(view: HoldemView) -> float:
    if view.players == 2:
        return _HEADS_UP
    spoken = {view.seat, *(acted.seat for acted in view.history)}
    return _OPENING[view.players - len(spoken)]
