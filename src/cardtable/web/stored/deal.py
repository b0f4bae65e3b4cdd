"""One game at a table, and what each viewer sees of it."""

from collections.abc import Iterable, Sequence
from typing import Any

from cardtable.cards import Card
from cardtable.display.sentences import sentence
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.events import Event
from cardtable.engine.options import configure
from cardtable.engine.referee import Referee
from cardtable.kit.game import Game
from cardtable.web.journal import StoredMove
from cardtable.web.messages import Picture, Prompt, SeatPicture
from cardtable.web.stored.seating import Lineup


class Deal:
    """The same moves always lead to the same place, whether they are live or stored."""

    def __init__(self, kind: type[Game], seed: int, number: int, lineup: Lineup) -> None:
        self.number = number
        self.lineup = lineup
        self.names = [occupant.name for occupant in lineup.occupants]
        self.game = configure(kind, lineup.options)
        self.referee = Referee(self.game, SeededDealer(seed, number - 1))
        self.events = self.referee.opening() + self.referee.advance()
        self.moves = 0
        self.step = 1  # It changes whenever seats are asked anew.
        self.was_eventful = True  # Did the last step bring more than a move, to be taken in?
        self._views: dict[int | None, Any] = {}
        self._chosen: dict[int | None, str | None] = {}
        self._seats: list[SeatPicture] = []

    def play(self, move: StoredMove) -> list[Event]:
        """Nothing happens until the last of the seats that choose together has chosen."""
        seat, action = move
        if seat is not None:
            self.referee.answer(seat, action)
        self.moves += 1
        self._seats = []
        if self.referee.waiting:
            self._chosen[seat] = action
            return []
        events = self.referee.advance()
        self.events += events
        self.step += 1
        self.was_eventful = len(events) > 1
        self._views, self._chosen = {}, {}
        return events

    def view(self, seat: int | None) -> Any:
        if seat not in self._views:
            self._views[seat] = self.referee.view(seat)
        return self._views[seat]

    def lines(self, events: Iterable[Event]) -> list[tuple[Event, str]]:
        said = [(event, sentence(self.game, event, self.names)) for event in events]
        return [(event, line) for event, line in said if line]

    def picture(self, seat: int | None) -> Picture:
        if result := self.referee.result:
            told = [event for event in self.events if event.reaches(seat)]
            scene = self.game.closing_scene(self.view(seat), told, self.names)
        else:
            scene = self.game.scene(self.view(seat))
        return Picture(seat, self._public_seats(), scene, result.winners if result else None)

    def turn(self, seat: int | None) -> Prompt | None:
        if seat is None or seat not in self.referee.waiting:
            return None
        choices = self.referee.waiting[seat]
        controls = self.game.controls(self.view(seat), choices)
        cards = [action for action in choices if isinstance(action, Card)]
        return Prompt(controls.prompt, cards, controls.buttons, controls.slider, controls.selection)

    def chosen(self, seat: int | None) -> str | None:
        """A seat's own answer, while the referee holds it for the others."""
        return self._chosen.get(seat)

    def _public_seats(self) -> Sequence[SeatPicture]:
        self._seats = self._seats or [
            SeatPicture(
                occupant.chair,
                occupant.name,
                len(self.view(seat).hand),
                seat in self.referee.waiting,
            )
            for seat, occupant in enumerate(self.lineup.occupants)
        ]
        return self._seats
