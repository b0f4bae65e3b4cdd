"""One game at a table, and what each viewer sees of it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from msgspec import structs

from cardtable.cards import Card, spell
from cardtable.display.controls import HasPlans, Plan
from cardtable.display.scene import Scene, Zone
from cardtable.display.sentences import sentence
from cardtable.display.teams import with_teams
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.events import Event
from cardtable.engine.referee import Referee
from cardtable.engine.replay import as_played
from cardtable.tables.blinds import HasBlinds
from cardtable.tables.cash import CanRunTwice
from cardtable.web.entries import StoredMove
from cardtable.web.messages import Picture, Prompt, SeatPicture
from cardtable.web.stored.games import served_game
from cardtable.web.stored.occupants import Lineup


class Deal:
    """The same moves always lead to the same place, whether they are live or stored."""

    def __init__(self, seed: int, lineup: Lineup) -> None:
        self.number = lineup.number
        self.lineup = lineup
        self.names = [occupant.name for occupant in lineup.occupants]
        self.was_eventful = True  # Did the last step bring more than a move, to be taken in?
        self.plans: dict[int, str] = {}  # By seat, the action of the plan that it has chosen.
        self.consents: dict[int, bool] = {}  # By seat, to running it twice.
        self._seed = seed
        self._begin()

    def play(self, move: StoredMove) -> list[Event]:
        """Nothing happens until the last of the seats that choose together has chosen."""
        seat, action = move
        if seat is not None:
            self.referee.answer(seat, action)
            self.plans.pop(seat, None)
        self.moves.append(move)
        self._seats: list[SeatPicture] = []
        if self.referee.waiting:
            self._chosen[seat] = action
            return []
        events = self.referee.advance()
        self.events += events
        self.step += 1
        self.was_eventful = len(events) > 1
        self._views: dict[int | None, Any] = {}
        self._chosen: dict[int | None, str | None] = {}
        self.plans = {seat: plan for seat, plan in self.plans.items() if self._plan(seat, plan)}
        return events

    def take_new_options(self) -> None:
        """Go through the game again, with options that differ only in what is yet to come."""
        moves = self.moves
        self._begin()
        for move in moves:
            self.play(move)

    def view(self, seat: int | None) -> Any:
        if seat not in self._views:
            self._views[seat] = self.referee.view(seat)
        return self._views[seat]

    def lines(self, events: Iterable[Event]) -> list[tuple[Event, str]]:
        said = [(event, sentence(self.game, event, self.names)) for event in events]
        return [(event, line) for event, line in said if line]

    @cached_property
    def stakes(self) -> str:
        return self.game.blinds_in_words() if isinstance(self.game, HasBlinds) else ""

    @cached_property
    def award_count(self) -> int:
        """Of a game that is over."""
        return len(self._closing_scene(None).awards)

    def picture(self, seat: int | None) -> Picture:
        if not (result := self.referee.result):
            scene = with_teams(self.game.scene(self.view(seat)), self.game, seat)
            return Picture(seat, self._public_seats(), scene, None)
        scene = with_teams(self._closing_scene(seat), self.game, seat)
        for shower in self.lineup.shown:
            scene = _with_hand(scene, self._own_hand(shower))
        return Picture(seat, self._public_seats(), scene, result.winners)

    def turn(self, seat: int | None) -> Prompt | None:
        if seat is None or seat not in self.referee.waiting or self.planned_move(seat):
            return None
        choices = self.referee.waiting[seat]
        controls = self.game.controls(self.view(seat), choices)
        cards = [action for action in choices if isinstance(action, Card)]
        return Prompt(controls.prompt, cards, controls.buttons, controls.slider, controls.selection)

    def chosen(self, seat: int | None) -> str | None:
        """A seat's own answer, while the referee holds it for the others."""
        return self._chosen.get(seat)

    def offered_plans(self, seat: int | None) -> Sequence[Plan]:
        if seat is None or self.referee.result or not self._planner:
            return ()
        return self._planner.plans(self.view(seat))

    def planned_move(self, seat: int) -> str | None:
        """What a seat whose turn it is has chosen in advance."""
        plan = self._plan(seat, self.plans[seat]) if seat in self.plans else None
        choices = self.referee.waiting.get(seat, ())
        return next((move for move in plan.moves if move in choices), None) if plan else None

    def may_show(self, seat: int | None) -> bool:
        """Is the game over, and does this seat hold cards that the others have not seen?"""
        if seat is None or not self.lineup.is_finished or seat in self.lineup.shown:
            return False
        return bool(self.view(seat).hand) and seat in self._seats_unseen

    def shown_in_words(self, seat: int) -> str:
        return f"{self.names[seat]} shows {spell(self.view(seat).hand)}."

    def all_in_seats(self) -> Sequence[int]:
        """Those who could agree to run it twice, if the betting has just ended for good."""
        has_dealt_on = bool(self.moves) and self.moves[-1][0] is None
        if has_dealt_on or self.referee.waiting or self.referee.result:
            return ()
        return self.game.all_in_seats(self.view(None)) if isinstance(self.game, CanRunTwice) else ()

    def _begin(self) -> None:
        lineup = self.lineup
        self.game = as_played(served_game(lineup.game), lineup.rules, lineup.options)
        self.referee = Referee(self.game, SeededDealer(self._seed, self.number - 1))
        self.events = self.referee.opening() + self.referee.advance()
        self.moves: list[StoredMove] = []
        self.step = 1  # It changes whenever seats are asked anew.
        self._planner = self.game if isinstance(self.game, HasPlans) else None
        self._views, self._chosen, self._seats = {}, {}, []

    def _plan(self, seat: int, action: str) -> Plan | None:
        return next((plan for plan in self.offered_plans(seat) if plan.action == action), None)

    def _closing_scene(self, seat: int | None) -> Scene:
        told = [event for event in self.events if event.reaches(seat)]
        return self.game.closing_scene(self.view(seat), told, self.names)

    @cached_property
    def _seats_unseen(self) -> set[int]:
        zones = self._closing_scene(None).zones
        seen = {zone.seat for zone in zones if zone.label == "hand" and zone.cards}
        return {seat for seat in range(len(self.names)) if seat not in seen}

    def _own_hand(self, seat: int) -> Zone:
        hands = (zone for zone in self._closing_scene(seat).zones if zone.label == "hand")
        plain = Zone("hand", tuple(self.view(seat).hand), seat)
        return next((zone for zone in hands if zone.seat == seat), plain)

    def _public_seats(self) -> Sequence[SeatPicture]:
        seated = zip(self.lineup.chairs, self.names, self.lineup.occupants, strict=True)
        self._seats = self._seats or [
            SeatPicture(
                chair, name, len(self.view(seat).hand), seat in self.referee.waiting, who.id
            )
            for seat, (chair, name, who) in enumerate(seated)
        ]
        return self._seats


def _with_hand(scene: Scene, hand: Zone) -> Scene:
    """A whole hand takes the place of those of its cards that were face up already."""
    others = [z for z in scene.zones if z.seat != hand.seat or not (z.held or z.label == "hand")]
    return structs.replace(scene, zones=(*others, hand))
