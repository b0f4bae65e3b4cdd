"""How each opponent has played so far, beside how an ordinary player would have."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from cardtable.games.poker.events import Acted, PokerView

BOARD_SIZES = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}

# By situation: how often an ordinary player raises, and its odds of folding beside the odds that
# would make a bluff break even.
_ORDINARY = {
    "unraised": (0.20, 1.5),  # Before the flop.
    "raised": (0.07, 1.3),
    "reraised": (0.12, 0.5),  # Raised after having put chips in by choice.
    "checked to": (0.35, 0.0),
    "bet into": (0.09, 0.9),
    "raised back": (0.12, 0.5),  # After having bet on this street.
}
_TRUST = 8  # The ordinary player counts for this many actions.


@dataclass(frozen=True)
class Moment:
    """An action and what it faced. `price` is the call's share of the pot that it would make."""

    seat: int
    street: str
    situation: str
    price: float
    kind: str
    size: float  # Of a raise, beside the pot.


class Ledger:
    """Follows the chips of a hand, to tell what each action faced."""

    def __init__(self) -> None:
        self.pot = 0
        self._street = "preflop"
        self._bets: dict[int, int] = {}
        self._entered: set[int] = set()
        self._raisers: set[int] = set()

    def post(self, seat: int, chips: int, is_live: bool) -> None:
        self.pot += chips
        self._bets[seat] = self._bets.get(seat, 0) + chips * is_live

    def situation(self, seat: int, street: str, raised: bool = False) -> str:
        """Where a seat stands now, or would if it were `raised`."""
        raisers = self._raisers if street == self._street else set()
        if not (raisers or raised):
            return "unraised" if street == "preflop" else "checked to"
        if street == "preflop":
            return "reraised" if seat in self._entered else "raised"
        return "raised back" if seat in raisers else "bet into"

    def note(self, acted: Acted) -> Moment:
        seat, kind = acted.seat, acted.action.kind
        if acted.street != self._street:
            self._street, self._bets, self._raisers = acted.street, {}, set()
        owed = max(self._bets.values(), default=0) - self._bets.get(seat, 0)
        owed = {"call": acted.chips, "check": 0}.get(kind, owed)
        pot = max(self.pot + owed, 1)
        situation = self.situation(seat, acted.street)
        moment = Moment(seat, acted.street, situation, owed / pot, kind, (acted.chips - owed) / pot)
        self.post(seat, acted.chips, is_live=True)
        if acted.chips:
            self._entered.add(seat)
        if kind == "raise":
            self._raisers.add(seat)
        return moment

    def replay(self, view: PokerView) -> Iterator[Moment]:
        """A view does not list what was posted, so this takes the blinds to be the usual ones."""
        posted = max(view.pot - sum(acted.chips for acted in view.history), 0)
        small = view.button + (view.players > 2)
        self.post(small % view.players, view.big_blind // 2, is_live=True)
        self.post((small + 1) % view.players, view.big_blind, is_live=True)
        self.pot = posted
        return map(self.note, view.history)


@dataclass
class _Tally:
    turns: int = 0
    raises: int = 0
    asked: int = 0  # Turns with something to pay.
    folds: int = 0
    ordinary_folds: float = 0.0


@dataclass
class Habits:
    """One opponent's. With nothing seen, they are an ordinary player's."""

    _tallies: Mapping[str, _Tally] = field(default_factory=lambda: {s: _Tally() for s in _ORDINARY})
    _raises_shown: int = 0
    _weak_raises: int = 0

    def note(self, moment: Moment) -> None:
        tally = self._tallies[moment.situation]
        tally.turns += 1
        tally.raises += moment.kind == "raise"
        if moment.price:
            tally.asked += 1
            tally.folds += moment.kind == "fold"
            tally.ordinary_folds += _chance(_ordinary_odds(moment.situation, moment.price))

    def note_shown_raise(self, is_weak: bool) -> None:
        """`is_weak`: the hand was in the worse half of all hands when it raised."""
        self._raises_shown += 1
        self._weak_raises += is_weak

    def raising(self, situation: str, ordinary: float | None = None) -> float:
        """`ordinary` is how often an ordinary player would, if more than the situation is known."""
        tally = self._tallies[situation]
        ordinary = ordinary or _ORDINARY[situation][0]
        return (tally.raises + _TRUST * ordinary) / (tally.turns + _TRUST)

    def folding(self, situation: str, price: float) -> float:
        own = self._tallies[situation]
        folds = due = asked = 0.0
        for tally in self._tallies.values():  # Other situations are evidence too, but weaker.
            weight = 1.0 if tally is own else 0.1
            folds += weight * tally.folds
            due += weight * tally.ordinary_folds
            asked += weight * tally.asked
        prior = _TRUST / 4
        leaning = (folds + prior) / (due + prior) * (asked - due + prior) / (asked - folds + prior)
        return _chance(_ordinary_odds(situation, price) * leaning)

    @property
    def bluffing(self) -> float:
        """The share of raises made with any two cards, half of which would be weak."""
        return min(1.0, (2 * self._weak_raises + 0.2 * _TRUST) / (self._raises_shown + _TRUST))


def _ordinary_odds(situation: str, price: float) -> float:
    # The odds stop growing at about twice the pot: whoever calls that would call more.
    price = min(price, 0.4)
    return _ORDINARY[situation][1] * price / (1 - 2 * price)


def _chance(odds: float) -> float:
    return odds / (1 + odds)
