"""What may be done at one table. Every change is checked, then stored, then carried out."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from cardtable.catalog.games import game_class
from cardtable.engine.events import Event
from cardtable.engine.options import configure
from cardtable.errors import IllegalMoveError, InputError, MoveError
from cardtable.kit.game import usual_bot
from cardtable.web.journal import (
    BoughtIn,
    Ended,
    Entry,
    Journal,
    Left,
    Rested,
    Setup,
    Status,
    StoredMove,
)
from cardtable.web.limits import RefusedError
from cardtable.web.stored.bots import TableBot
from cardtable.web.stored.deal import Deal
from cardtable.web.stored.seating import Occupant, Seating

_LINES_KEPT = 200


class Line(NamedTuple):
    """A line of the log, for everyone or for those with certain keys."""

    text: str
    keys: frozenset[str | None] | None = None


class StoredTable:
    def __init__(self, table: str, setup: Setup, journal: Journal, most_entries: int) -> None:
        self.id = table
        self.setup = setup
        self.game = configure(game_class(setup.game), setup.options)
        if setup.rules != self.game.rules_version:
            raise InputError(f"it was played by version {setup.rules} of the rules of {setup.game}")
        self.seating = Seating(self.game)
        self.deal: Deal | None = None
        self.bots: dict[Occupant, TableBot] = {}
        self.log: deque[Line] = deque(maxlen=_LINES_KEPT)
        self.unsaid: list[Line] = []
        self.changes = 0
        self._journal = journal
        self._most_entries = most_entries
        for entry in journal.entries(table):
            self.seating.apply(entry)
        if self.seating.lineups:
            deal = self._open_deal()
            for move in journal.moves(table, deal.number):
                self._tell(deal, deal.play(move))
        self.unsaid.clear()

    def sit(self, key: str, name: str) -> None:
        """Take an empty chair, or else a bot's, from the next game on."""
        seating = self.seating
        if key in seating.people:
            raise RefusedError("You have a seat already.")
        if None in seating.chairs:
            self._enter(seating.person(seating.chairs.index(None), name, key))
        elif bot := next((occupant for occupant in seating.occupants() if occupant.bot), None):
            self._enter(Left(bot.chair), seating.person(bot.chair, name, key))
        else:
            raise RefusedError("Every seat is taken, but you may watch.")

    def seat_bot(self, chair: int, bot: str) -> None:
        if chair >= len(self.seating.chairs) or self.seating.chairs[chair]:
            raise RefusedError("That seat is not free.")
        self._enter(self.seating.bot(chair, bot))

    def leave(self, occupant: Occupant) -> None:
        self._enter(Left(occupant.chair))

    def rest(self, occupant: Occupant, status: Status) -> None:
        if status == "out" and not self.seating.table.runs_on:
            raise RefusedError("Nobody can sit out of this game, but you may leave.")
        if status != occupant.status:
            self._enter(Rested(occupant.chair, status))

    def buy_in(self, occupant: Occupant) -> None:
        if self.seating.chips(occupant) != 0:
            raise RefusedError("You can buy in again only when your chips are gone.")
        self._enter(BoughtIn(occupant.chair))

    def start(self) -> None:
        """Begin the next game. Bots take the empty chairs that it cannot do without."""
        seating = self.seating
        if seating.is_playing:
            raise RefusedError("A game is being played.")
        empty = [chair for chair, occupant in enumerate(seating.chairs) if not occupant]
        missing = max(0, seating.table.fewest - len(seating.ready()))
        if missing > len(empty):
            raise RefusedError("Too few players are ready.")
        for chair in empty[:missing]:
            self.seat_bot(chair, usual_bot(self.game))
        for occupant in seating.ready():
            if seating.chips(occupant) == 0:
                self.buy_in(occupant)
        try:
            began = seating.next_game([occupant.chair for occupant in seating.ready()])
        except InputError as error:
            raise RefusedError(f"The next game cannot start: {error}.") from None
        self._enter(began)
        self._open_deal()

    def answer(self, seat: int, answer: object) -> None:
        assert self.deal
        try:
            action = self.deal.referee.check(seat, answer)
        except IllegalMoveError as error:
            raise RefusedError(f"Not allowed: you {error}.") from None
        except MoveError as error:
            raise RefusedError(f"Not a move: {error}.") from None
        self.play((seat, str(action)))

    def play(self, move: StoredMove) -> None:
        deal = self.deal
        assert deal
        self._journal.add_move(self.id, deal.number, deal.moves, move)
        self.changes += 1
        self._tell(deal, deal.play(move))
        self.settle()

    def settle(self) -> None:
        """Put a game that has just ended into the ledger."""
        if self.deal and self.deal.referee.result and self.seating.is_playing:
            self._enter(Ended(self.deal.referee.result))

    def finished_game(self, number: int) -> tuple[Deal, list[StoredMove]]:
        """A game as it began, and the moves that it went through."""
        if not 1 <= number <= self.seating.finished:
            raise RefusedError(f"This table has no finished game {number}.", 404)
        return self._new_deal(number), self._journal.moves(self.id, number)

    def _enter(self, *entries: Entry) -> None:
        if self.seating.entries >= self._most_entries and not isinstance(entries[0], Ended):
            raise RefusedError("This table has run as long as a table can: open a new one.")
        self._journal.add_entries(self.id, self.seating.entries, entries)
        self.changes += 1
        self._say(Line(news) for entry in entries if (news := self.seating.apply(entry)))

    def _new_deal(self, number: int) -> Deal:
        return Deal(type(self.game), int(self.setup.seed), number, self.seating.lineups[number - 1])

    def _open_deal(self) -> Deal:
        self.deal = deal = self._new_deal(len(self.seating.lineups))
        self.bots = {
            occupant: self.bots.get(occupant)
            or TableBot(self.game.bots()[occupant.bot], occupant.name)
            for occupant in deal.lineup.occupants
            if occupant.bot
        }
        self._say([Line(f"Game {deal.number} begins.")])
        self._tell(deal, deal.events)
        return deal

    def _tell(self, deal: Deal, events: list[Event]) -> None:
        occupants = deal.lineup.occupants
        for seat, occupant in enumerate(occupants):
            if occupant.bot:
                self.bots[occupant].hear(event for event in events if event.reaches(seat))
        for event, text in deal.lines(events):
            seats = event.audience
            keys = None if seats is None else frozenset(occupants[seat].key for seat in seats)
            self._say([Line(text, keys)])

    def _say(self, lines: Iterable[Line]) -> None:
        for line in lines:
            self.log.append(line)
            self.unsaid.append(line)
