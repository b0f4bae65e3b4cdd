"""A player that stands in for a bot's process."""

import json
import sys
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from cardtable.catalog.game_files import source_of
from cardtable.catalog.sources import Source
from cardtable.engine.events import End, Event, Start
from cardtable.engine.player import Player
from cardtable.engine.wire import encode
from cardtable.errors import FaultError, NoBotError, printable, quoted
from cardtable.isolation.child import Program
from cardtable.isolation.limits import BotLimits
from cardtable.isolation.logs import Log
from cardtable.isolation.machine import check_room, check_starting
from cardtable.isolation.process import Process
from cardtable.isolation.protocol import HOST, VERSION, Hello, Reply, TurnMessage, class_path
from cardtable.kit.game import Game

_decode = msgspec.json.Decoder(Reply).decode


class RemotePlayer(Player):
    """Events wait until the bot's next turn or the game's end, so a move takes one round trip."""

    def __init__(
        self, source: Source, game: Game, limits: BotLimits, log: Log, *, practises: bool = False
    ) -> None:
        self._source = source
        self._limits = limits
        self._log = log
        self._is_ours = source.is_python
        command = (
            [sys.executable, "-P", "-B", "-m", HOST] if self._is_ours else source.commands()[1]
        )
        program = Program(
            command, source.folder, limits, packages=_package_of(game), practises=practises
        )
        self._process = Process(program, log)
        self._events: list[Event] = []
        self._classes: set[type] = set()
        self._history: tuple[Any, ...] = ()
        self._name: str | None = None
        self._sent = 0

    def greet(self, game: Game, name: str, seed: int) -> None:
        """Our own host may be greeted again, and then makes a new player from a fresh module."""
        hello = Hello(self._sent, VERSION, game.name, name, str(seed))
        if self._is_ours:
            # The standard encoder can also write the name of a file that is not UTF-8.
            hello.python = {
                "files": json.dumps([self._source.main, self._source.files]),
                "class": self._source.class_name,
            }
            hello.python |= {"game": class_path(type(game)), "source": source_of(game)}
        self._events, self._history = [], ()
        reply = self._exchange(hello, self._limits.start_time)
        if reply.protocol != VERSION:
            raise FaultError("start", f"answered with protocol {reply.protocol}, not {VERSION}")
        self._name = reply.name

    def observe(self, event: Event) -> None:
        if type(event) is Start:
            event = replace(event, options=dict(event.options))
        self._events.append(event)
        if type(event) is End:
            self._take_turn(None, None)

    def choose(self, view: Any, choices: Any) -> str:
        action = self._take_turn(view, choices).action
        if action is None:
            raise FaultError("illegal", "answered without an action")
        return action

    def close(self) -> None:
        self._process.close()

    def _own_name(self) -> str | None:
        return self._name

    def _take_turn(self, view: Any, choices: Any) -> Reply:
        turn = TurnMessage(self._sent, self._events, view, choices and [*map(str, choices)])
        self._events = []
        if self._is_ours:
            turn.python = self._description(turn, choices) or None
        return self._exchange(turn, self._limits.move_time)

    def _description(self, turn: TurnMessage, choices: Any) -> dict[str, Any]:
        notes: dict[str, Any] = {}
        classes = {type(turn.view), *map(type, turn.events)}
        if new := classes - self._classes:
            self._classes |= new
            notes["classes"] = [class_path(kind) for kind in new if kind is not type(None)]
        if isinstance(turn.view, msgspec.Struct):
            # Most of a view is its history, of which the host has had all but the end.
            before, self._history = self._history, turn.view.history  # type: ignore[attr-defined]
            if before and self._history[: len(before)] == before:
                notes["continues"] = True
                turn.view = replace(turn.view, history=self._history[len(before) :])
        if choices:
            notes["choices"] = class_path(type(choices))
            for name, value in getattr(choices, "__dict__", {}).items():
                is_action = type(value) is type(choices[0])
                notes.setdefault("fields", {})[name] = is_action, str(value) if is_action else value
        return notes

    def _exchange(self, message: Hello | TurnMessage, seconds: float) -> Reply:
        self._sent += 1
        try:
            line = self._process.exchange(encode(message) + b"\n", seconds)
        except FaultError as fault:
            if fault.kind == "timeout" and self._is_ours:
                self._process.ask_for_traceback()
            if fault.kind == "crash" and isinstance(message, Hello):
                check_starting(self._source.folder.parent, self._limits)
            self._check_room()
            raise
        try:
            reply = _decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            sent = quoted(line.decode(errors="replace"))
            raise FaultError("crash", f"sent {sent}, which is no reply: {error}") from None
        if reply.id != message.id:
            raise FaultError("crash", f"answered message {quoted(reply.id)}, not {message.id}")
        if reply.error is None:
            return reply
        if reply.kind != "illegal":
            self._check_room()
        if reply.kind == "unusable" and isinstance(message, Hello):
            self._log.add(reply.traceback.encode())
            raise NoBotError(printable(reply.error, 400))
        kind = "illegal" if reply.kind == "illegal" else "crash"
        raise FaultError(kind, reply.error, reply.traceback)

    def _check_room(self) -> None:
        if not self._process.is_sandboxed:  # In the sandbox it writes only to memory.
            check_room(self._source.folder.parent)


def _package_of(game: Game) -> list[Path]:
    """Where somebody else's game is installed, since a Python bot's process must import it."""
    top = sys.modules[type(game).__module__.partition(".")[0]]
    if top.__name__ in ("cardtable", "__main__") or source_of(game):
        return []
    return [
        Path(place).absolute() for place in getattr(top, "__path__", None) or [str(top.__file__)]
    ]
