"""A player that stands in for a bot which is kept apart."""

import math
from abc import ABC, abstractmethod
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace

from cardtable.engine.events import End, Event, Start
from cardtable.engine.player import Player
from cardtable.engine.wire import encode
from cardtable.errors import FaultError, NoBotError, printable, quoted
from cardtable.isolation.limits import BotLimits, TimeBank
from cardtable.isolation.logs import Log
from cardtable.isolation.protocol import VERSION, Hello, Reply, TurnMessage
from cardtable.kit.game import Game

_decode = msgspec.json.Decoder(Reply).decode


class Channel(Protocol):
    """The way to a running bot: a process, or an instance of the portable sandbox."""

    def exchange(self, request: bytes, seconds: float) -> bytes:
        """The reply, or a `FaultError` if there is none within the time."""

    def time_used(self) -> float:
        """By the bot's own clock, since this was last asked."""

    def look_into(self, failure: FaultError | Reply, is_starting: bool) -> None:
        """Raise a `MachineError` if the bot is not to blame."""

    def close(self) -> None: ...


class RemotePlayer(Player, ABC):
    """Events wait until the bot's next turn or the game's end, so a move takes one round trip."""

    def __init__(self, channel: Channel, limits: BotLimits, bank: TimeBank, log: Log) -> None:
        self._channel, self._limits, self._bank, self._log = channel, limits, bank, log
        self._move_time = limits.longest_move
        self._events: list[Event] = []
        self._listens = True
        self._name: str | None = None
        self._sent = 0

    @abstractmethod
    def _hello(self, game: Game, name: str, seed: int) -> bytes: ...

    @abstractmethod
    def _turn(self, events: list[Event], view: Any, choices: Any, left: float | None) -> bytes: ...

    def greet(self, game: Game, name: str, seed: int) -> None:
        self._events = []
        reply = self._exchange(self._hello(game, name, seed), self._limits.start_time, True)
        if reply.protocol != VERSION:
            raise FaultError("start", f"answered with protocol {reply.protocol}, not {VERSION}")
        self._name, self._listens = reply.name, reply.listens
        if self._limits.match_time:
            self._channel.time_used()  # Starting has its own allowance.

    def observe(self, event: Event) -> None:
        if type(event) is Start:
            self._events = [replace(event, options=dict(event.options))]
        elif self._listens:
            self._events.append(event)
            if type(event) is End:
                self._take_turn(None, None)

    def choose(self, view: Any, choices: Any) -> str:
        action = self._take_turn(view, choices).action
        if action is None:
            raise FaultError("illegal", "answered without an action")
        return action

    def close(self) -> None:
        self._channel.close()

    def _own_name(self) -> str | None:
        return self._name

    def _take_turn(self, view: Any, choices: Any) -> Reply:
        events, self._events, bank = self._events, [], self._bank
        if bank.left == math.inf:
            return self._exchange(self._turn(events, view, choices, None), self._move_time)
        allowed = min(self._move_time, bank.left)
        try:
            reply = self._exchange(self._turn(events, view, choices, bank.left), allowed)
        except FaultError as fault:
            if fault.kind != "timeout" or allowed < bank.left:
                raise
            bank.left = 0
        finally:
            bank.left -= self._channel.time_used()
        if bank.left <= 0:
            raise FaultError("timeout", f"used up its match time of {self._limits.match_time:g} s")
        return reply

    def _exchange(self, request: bytes, seconds: float, is_starting: bool = False) -> Reply:
        number, self._sent = self._sent, self._sent + 1
        try:
            line = self._channel.exchange(request, seconds)
        except FaultError as fault:
            self._channel.look_into(fault, is_starting)
            raise
        try:
            reply = _decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            sent = quoted(line.decode(errors="replace"))
            raise FaultError("crash", f"sent {sent}, which is no reply: {error}") from None
        if reply.id != number:
            raise FaultError("crash", f"answered message {quoted(reply.id)}, not {number}")
        if reply.error is None:
            return reply
        if reply.kind == "illegal":
            raise FaultError("illegal", reply.error, reply.traceback)
        self._channel.look_into(reply, is_starting)
        if reply.kind == "unusable" and is_starting:
            self._log.add(reply.traceback.encode())
            raise NoBotError(printable(reply.error, 400))
        raise FaultError("crash", reply.error, reply.traceback)


class ProgramPlayer(RemotePlayer):
    """A bot in any language, which is sent lines of JSON."""

    def _hello(self, game: Game, name: str, seed: int) -> bytes:
        return encode(Hello(self._sent, VERSION, game.name, name, str(seed))) + b"\n"

    def _turn(self, events: list[Event], view: Any, choices: Any, left: float | None) -> bytes:
        texts = choices and [*map(str, choices)]
        return encode(TurnMessage(self._sent, events, view, texts, left)) + b"\n"
