"""The actions of a hand, written as PHH."""

from collections.abc import Callable, Sequence

from cardtable.cards import UNKNOWN
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt, Event, Shown
from cardtable.games.poker.rules.events import Acted, Board, DealtUp, Discarded
from cardtable.poker.hands.variants import Variant

_VERBS = {"fold": "f", "check": "cc", "call": "cc", "bring-in": "pb", "muck": "sm"}


class ActionWriter:
    """Watches a replay. Cards come from the dealer, since events leave out the unknown ones."""

    def __init__(self, variant: Variant, order: Sequence[int], money: Callable[[int], str]) -> None:
        self._board_sizes = {street.name: street.board or 1 for street in variant.streets}
        self._names = {seat: f"p{place + 1}" for place, seat in enumerate(order)}
        self._money = money
        self._lines: list[str] = []
        self._hands: dict[int, list[str]] = {seat: [] for seat in order}
        self._dealt = 0
        self._draw = ""
        self._replacements: list[str] = []  # PHH deals them once everybody has discarded.

    def watch(self, events: list[Event], dealer: Dealer) -> None:
        cards = dealer.outcomes().cards.split()[self._dealt :]
        self._dealt += len(cards)
        shared = sum(self._board_sizes[e.street] for e in events if isinstance(e, Board))
        own, board = cards[: len(cards) - shared], cards[len(cards) - shared :]
        draws = [e for e in events if isinstance(e, Acted) and e.action.kind == "draw"]
        if not draws or draws[0].street != self._draw:
            self.finish()
        for acted in draws:
            self._discard(acted, events)
        seats = [*dict.fromkeys(e.seat for e in events if isinstance(e, Dealt | DealtUp))]
        for place, seat in enumerate(seats):
            self._hands[seat] += (new := own[place :: len(seats)])
            lines = self._replacements if draws else self._lines
            lines.append(f"d dh {self._names[seat]} {''.join(new)}")
        for event in events:
            if line := self._line(event, board):
                self.finish().append(line)

    def finish(self) -> list[str]:
        self._lines += self._replacements
        self._replacements = []
        return self._lines

    def _discard(self, acted: Acted, events: list[Event]) -> None:
        known = [str(card) for e in events if isinstance(e, Discarded) for card in e.cards]
        thrown = known + [UNKNOWN] * (acted.action.amount - len(known))
        for card in thrown:
            self._hands[acted.seat].remove(card)
        self._draw = acted.street
        self._lines.append(f"{self._names[acted.seat]} sd {''.join(thrown)}".rstrip())

    def _line(self, event: Event, board: list[str]) -> str | None:
        match event:
            case Acted(seat, action) if action.kind == "raise":
                return f"{self._names[seat]} cbr {self._money(action.amount)}"
            case Acted(seat, action) if action.kind in _VERBS:
                return f"{self._names[seat]} {_VERBS[action.kind]}"
            case Board(run=0):
                return f"d db {''.join(board)}"
            case Shown(seat):
                return f"{self._names[seat]} sm {''.join(self._hands[seat])}"
        return None
