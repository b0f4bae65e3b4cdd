"""A record as pictures of the table."""

from collections.abc import Sequence

from msgspec import Struct, structs

from cardtable.catalog.games import game_of
from cardtable.display.scene import Scene, Zone
from cardtable.engine.dealer import Dealer, UnknownCardsError
from cardtable.engine.events import Event
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.engine.replay import replay_record
from cardtable.errors import BrokenGameError, InputError, printable
from cardtable.kit.game import Game
from cardtable.records.wording import wording_of
from cardtable.web.limits import MOST_CHAIRS
from cardtable.web.messages import Picture, SeatPicture, Snapshot


class Watched(Struct):
    """One game, which opens at the step `start`."""

    number: int
    caption: str
    steps: list[Snapshot]
    start: int = 0


def watched(
    record: Record, number: int, caption: str, names: Sequence[str], at_action: int = 0
) -> Watched:
    """It opens just before `at_action`, counted from 1. A fault is told only by its kind."""
    if len(names) > MOST_CHAIRS:
        raise InputError(
            f"game {number} has {len(names)} players, and the table seats {MOST_CHAIRS}: "
            "read it with cardtable replay --show"
        )
    game = game_of(record)
    try:
        replay_record(game, record)
    except BrokenGameError as error:
        raise InputError(f"game {number} is broken: {error}") from None
    table = _OpenTable(game, record, [printable(name, 60) for name in names])
    start = 0
    for action, move in enumerate(record.actions, 1):
        table.go_on()
        start = len(table.steps) - 1 if action == at_action else start
        table.note_faults(action)
        table.referee.answer(move.seat, move.action)
    table.finish()
    return Watched(number, caption, table.steps, start)


class _OpenTable:
    def __init__(self, game: Game, record: Record, names: Sequence[str]) -> None:
        self.referee = Referee(game, Dealer.repeating(record.dealer))
        self.steps: list[Snapshot] = []
        self._wording = wording_of(record)
        self._record = record
        self._names = names
        self._events: list[Event] = []
        self._notes = self._wording.preface()

    def go_on(self) -> None:
        while not (self.referee.waiting or self.referee.result):
            events = self.referee.advance()
            if self.referee.result and (result := self._record.result):
                # The record's result allows for faults, of which this referee has not been told.
                events[-1] = structs.replace(events[-1], winners=result.winners)
            self._events += events
            lines = filter(None, (self._wording.sentence(event, self._names) for event in events))
            self.steps.append(Snapshot(self._picture(), [*self._notes, *lines]))
            self._notes = []

    def note_faults(self, action: int) -> None:
        self._notes += [
            f"{self._names[fault.seat]} has a fault ({fault.kind}), so the referee plays for it."
            for fault in self._record.faults
            if fault.action == action
        ]

    def finish(self) -> None:
        try:
            self.go_on()
        except UnknownCardsError:  # An unfinished hand stops where its cards do.
            if not self.steps:
                raise InputError("this game stops before the deal") from None

    def _picture(self) -> Picture:
        referee, result = self.referee, self.referee.result and self._record.result
        if result:
            scene = self._wording.closing_scene(referee.view(None), self._events, self._names)
        else:
            scene = self._wording.scene(referee.view(None))
        views = [referee.view(seat) for seat in range(len(self._names))]
        origin, count = self._record.origin, len(views)
        nearest = (origin and origin.hero) or 0  # The first chair is drawn before the viewer.
        seats = [
            SeatPicture((s - nearest) % count, name, len(views[s].hand), s in referee.waiting)
            for s, name in enumerate(self._names)
        ]
        shown = {zone.seat for zone in _hands(scene)}
        hands = [
            zone
            for seat, view in enumerate(views)
            for zone in _hands(self._wording.scene(view))
            if zone.seat == seat and seat not in shown
        ]
        scene = structs.replace(scene, zones=(*scene.zones, *hands))
        return Picture(None, seats, scene, result.winners if result else None)


def _hands(scene: Scene) -> list[Zone]:
    return [zone for zone in scene.zones if zone.label == "hand" and zone.cards]
