"""A student at the table with their own bot. Such games count for nothing, and are not stored."""

import threading
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

from msgspec import Struct

from cardtable.arena.playing.seating import Seat
from cardtable.cards import Card
from cardtable.catalog.bots import Bot
from cardtable.course.keeping.versions import Version
from cardtable.course.marking.faults import OWN_NAME
from cardtable.course.running.copies import Copies
from cardtable.display.sentences import sentence
from cardtable.display.teams import with_teams
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.events import Event
from cardtable.engine.player import Player
from cardtable.engine.referee import Referee
from cardtable.engine.runner import Turn, game_turns
from cardtable.errors import MoveError
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game
from cardtable.support.seeds import seed_or_secret
from cardtable.web.limits import MOST_CHAIRS, RefusedError
from cardtable.web.messages import Picture, Prompt, SeatPicture

MOST_GAMES = 20
IDLE_MINUTES = 10


class HandPosition(Struct):
    """`moves` counts the game's moves so far, and `printed` is the end of the bot's log."""

    picture: Picture
    turn: Prompt | None
    moves: int
    log: Sequence[str]
    printed: str


class _Game:
    def __init__(self, game: Game, bot: Bot, limits: BotLimits) -> None:
        self._game, self.touched_at = game, time.monotonic()
        self._referee = referee = Referee(game, SeededDealer(seed_or_secret(None)))
        self._events: list[Event] = []
        self._seats = {seat: Seat(bot, game, limits) for seat in range(1, game.players)}
        numbers = [f" {seat}" if game.players > 2 else "" for seat in self._seats]
        self._names = ["Student", *(OWN_NAME + number for number in numbers)]
        self._turns = self._play(referee)
        next(self._turns, None)

    def move(self, action: str, after: int) -> None:
        self.touched_at = time.monotonic()
        if after != len(self._referee.actions):
            raise RefusedError("The game has moved on since then. Load the page again.", 409)
        try:
            self._referee.check(0, action)
        except MoveError as error:
            raise RefusedError(f"That is not allowed: you {error}.") from None
        with suppress(StopIteration):
            self._turns.send(action)

    def position(self) -> HandPosition:
        game, referee, names = self._game, self._referee, self._names
        view, told = referee.view(0), [event for event in self._events if event.reaches(0)]
        scene = game.closing_scene(view, told, names) if referee.result else game.scene(view)
        seats = [
            SeatPicture(seat, name, len(referee.view(seat).hand), seat in referee.waiting)
            for seat, name in enumerate(names)
        ]
        winners = referee.result.winners if referee.result else None
        turn = None
        if choices := referee.waiting.get(0):
            ask, cards = game.controls(view, choices), [c for c in choices if isinstance(c, Card)]
            turn = Prompt(ask.prompt, cards, ask.buttons, ask.slider, ask.selection)
        lines = [line for event in told if (line := sentence(game, event, names))]
        lines += [
            f"{names[fault.seat]} has a fault, so the referee plays for it: {fault.message}."
            for fault in referee.fault_list()
        ]
        printed = "".join(seat.log.text() for seat in self._seats.values())[-3000:]
        picture = Picture(0, seats, with_teams(scene, game, 0), winners)
        return HandPosition(picture, turn, len(referee.actions), lines, printed)

    def close(self) -> None:
        self._turns.close()

    def _play(self, referee: Referee) -> Generator[Turn, object, None]:
        with ExitStack() as stay:
            players: list[Player] = [Player()]
            for number, seat in self._seats.items():
                stay.enter_context(closing(seat))
                players.append(seat.join(referee, number, seed_or_secret(None) % 2**63))
            yield from game_turns(
                referee,
                players,
                forgive=lambda number, error: self._seats[number].note(error),
                watch=self._events.append,
                apart=[0],
            )


class HandGames:
    """One for each student. Their bots are started by threads that last, and so outlive them."""

    def __init__(self, game: Game, copies: Copies, limits: BotLimits) -> None:
        self._game, self._copies, self._limits = game, copies, limits
        self._games: dict[int, _Game] = {}
        self._locks: dict[int, threading.Lock] = {}
        self._threads = ThreadPoolExecutor(4)

    def begin(self, student: int, version: Version) -> Future[HandPosition]:
        def work() -> HandPosition:
            if self._game.players > MOST_CHAIRS:
                raise RefusedError(f"The table seats only {MOST_CHAIRS}.")
            with self._alone(student):
                self._end(student)
                if len(self._games) >= MOST_GAMES:
                    raise RefusedError(f"All {MOST_GAMES} tables are taken. Try again soon.", 429)
                bot = self._copies.of(version).bot
                self._games[student] = _Game(self._game, bot, self._limits)
                return self._shown(student)

        return self._threads.submit(work)

    def move(self, student: int, action: str, after: int) -> Future[HandPosition]:
        def work() -> HandPosition:
            with self._alone(student):
                if student not in self._games:
                    raise RefusedError(f"A game ends after {IDLE_MINUTES} idle minutes.", 409)
                self._games[student].move(action, after)
                return self._shown(student)

        return self._threads.submit(work)

    def end_idle(self, minutes: float = IDLE_MINUTES) -> None:
        for student, game in list(self._games.items()):
            if game.touched_at + 60 * minutes <= time.monotonic():
                with suppress(RefusedError), self._alone(student):
                    self._end(student)

    def close(self) -> None:
        self.end_idle(0)
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _shown(self, student: int) -> HandPosition:
        if not (position := self._games[student].position()).turn:
            self._end(student)
        return position

    def _end(self, student: int) -> None:
        if game := self._games.pop(student, None):
            game.close()

    @contextmanager
    def _alone(self, student: int) -> Iterator[None]:
        lock = self._locks.setdefault(student, threading.Lock())
        if not lock.acquire(blocking=False):
            raise RefusedError("Your bot is still thinking.", 409)
        try:
            yield
        finally:
            lock.release()
