"""How each opponent has played so far, beside how an ordinary player would have."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import Moment, raisers

USUAL_BLUFFING = 0.2

_TRUST = 2  # The ordinary player counts for this many actions each way.
_ELSEWHERE = 0.1  # Other situations are evidence too, but weaker.
_BEFORE_THE_FLOP = ("unraised", "raised", "three-bet", "four-bet")
# But not for these, since a player who often gives up early is strong by then.
_COMMITTED = ("three-bet", "four-bet", "bet into again", "raised back")
_SHOWDOWNS = 8  # The ordinary player counts for this many raises that were shown.


class Frequencies(NamedTuple):
    """Shares of the hands that a player may hold."""

    raising: float
    folding: float


@dataclass
class _Tally:
    chances: int = 0
    taken: int = 0
    due: float = 0.0  # What an ordinary player would have taken.

    def add(self, is_taken: bool, ordinary: float) -> None:
        self.chances += 1
        self.taken += is_taken
        self.due += ordinary


class Habits:
    """One opponent's. With nothing seen, they are an ordinary player's."""

    def __init__(self) -> None:
        self._raises: defaultdict[str, _Tally] = defaultdict(_Tally)  # By situation.
        self._folds: defaultdict[str, _Tally] = defaultdict(_Tally)
        self._raises_shown = self._weak_raises = 0

    def note(self, moment: Moment, ordinary: Frequencies) -> None:
        view, kind = moment.view, moment.acted.action.kind
        if ordinary.raising:
            self._raises[situation(view)].add(kind == "raise", ordinary.raising)
        if view.to_call:
            self._folds[situation(view)].add(kind == "fold", ordinary.folding)

    def note_shown_raise(self, is_weak: bool) -> None:
        """`is_weak`: the hand was in the worse half of all hands when it raised."""
        self._raises_shown += 1
        self._weak_raises += is_weak

    def frequencies(self, view: PokerView, ordinary: Frequencies) -> Frequencies:
        now = situation(view)
        raising = _leaning(ordinary.raising, self._raises, now)
        return Frequencies(raising, min(_leaning(ordinary.folding, self._folds, now), 1 - raising))

    @property
    def bluffing(self) -> float:
        """The share of raises made with any two cards, half of which would be weak."""
        weak = 2 * self._weak_raises + USUAL_BLUFFING * _SHOWDOWNS
        return min(1.0, weak / (self._raises_shown + _SHOWDOWNS))


def situation(view: PokerView) -> str:
    raised_by = raisers(view)
    if view.street != "preflop":
        if view.seat in raised_by:
            return "raised back"
        has_paid = any(
            a.seat == view.seat and a.chips and a.street != "preflop" for a in view.history
        )
        return "no bet" if not raised_by else "bet into again" if has_paid else "bet into"
    return _BEFORE_THE_FLOP[min(len(raised_by), 3)]


def _leaning(ordinary: float, tallies: dict[str, _Tally], now: str) -> float:
    """An ordinary player's chance, with its odds scaled as this player's have been so far."""
    taken = due = chances = 0.0
    for name, tally in tallies.items():
        weight = 1.0 if name == now else _ELSEWHERE * (now not in _COMMITTED)
        taken += weight * tally.taken
        due += weight * tally.due
        chances += weight * tally.chances
    ratio = (
        (taken + _TRUST) / (due + _TRUST) * (chances - due + _TRUST) / (chances - taken + _TRUST)
    )
    return ordinary * ratio / (ordinary * ratio + 1 - ordinary)
