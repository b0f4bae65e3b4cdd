"""The program in a Python bot's own process: it turns messages back into calls on a `Player`."""

import faulthandler
import json
import os
import shutil
import signal
import sys
import traceback
from contextlib import ExitStack, suppress
from functools import cache, lru_cache, reduce
from importlib import import_module
from operator import or_
from pathlib import Path
from types import FrameType, MappingProxyType
from typing import Any

import msgspec
from msgspec.structs import replace

from cardtable.catalog.bot_files import player_from
from cardtable.catalog.game_files import module_from
from cardtable.catalog.games import add_game
from cardtable.catalog.workspace import Workspace
from cardtable.engine.events import Event, Start
from cardtable.engine.options import configure
from cardtable.engine.player import Player, own_name, sit_at
from cardtable.engine.wire import encode, reader
from cardtable.errors import MoveError, NoBotError
from cardtable.isolation.protocol import COMPILED, VERSION, Reply
from cardtable.kit.game import Game
from cardtable.support.crashes import BOT_ERRORS, bot_traceback, describe_crash, is_bots_code


class _Message(msgspec.Struct):
    """A hello or a turn. Its events and view are read once their classes are known."""

    id: int
    python: dict[str, Any] = {}
    protocol: int = 0
    game: str = ""
    name: str = ""
    seed: str = ""
    events: msgspec.Raw = msgspec.Raw()
    view: msgspec.Raw = msgspec.Raw()
    choices: list[str] | None = None


class Host:
    _player: Player
    _history: tuple[Any, ...]

    def __init__(self) -> None:
        self._stay = ExitStack()
        self._game_class: type[Game] | None = None
        self._event_classes: list[Any] = []

    def answer(self, message: _Message) -> Reply:
        try:
            return self._start(message) if message.protocol else self._take_turn(message)
        except MoveError as error:
            return Reply(message.id, error=str(error)[:1000], kind="illegal")
        except BOT_ERRORS as error:
            if message.protocol and isinstance(error, NoBotError):
                trace = bot_traceback(error.__cause__) if error.__cause__ else ""
                return Reply(message.id, error=str(error), traceback=trace, kind="unusable")
            return Reply(message.id, error=describe_crash(error), traceback=bot_traceback(error))

    def _start(self, hello: _Message) -> Reply:
        self._stay.close()
        if source := hello.python["source"]:
            module_from(*source)
        with suppress(AttributeError):  # The caller's script may define it, out of our reach.
            self._game_class = _class_at(hello.python["game"])
            add_game(self._game_class)
        main, files = json.loads(hello.python["files"])
        workspace, seed = Workspace(Path.cwd(), files, main, int(hello.seed)), int(hello.seed)
        made = player_from(workspace, hello.python["class"], hello.game, hello.name, seed)
        self._player = self._stay.enter_context(made)
        self._stay.enter_context(workspace)  # For good, since this bot has the process to itself.
        name = own_name(self._player)
        name = name[:200].encode(errors="replace").decode() if isinstance(name, str) else None
        return Reply(hello.id, protocol=VERSION, name=name)

    def _take_turn(self, turn: _Message) -> Reply:
        for kind in map(_class_at, turn.python.get("classes", ())):
            if issubclass(kind, Event):
                self._event_classes.append(kind)
                self._read_events = reader(list[reduce(or_, self._event_classes)])  # type: ignore[misc]
            else:
                self._read_view = reader(kind)
        for event in self._read_events(turn.events):
            if type(event) is Start:
                options = {k: tuple(v) if type(v) is list else v for k, v in event.options.items()}
                event = replace(event, options=MappingProxyType(options))
                if self._game_class:
                    sit_at(self._player, _configured(self._game_class, *options.items()))
            self._player.observe(event)
        if turn.choices is None:
            return Reply(turn.id)
        kind, read = _choices_at(turn.python["choices"])
        choices = kind(map(read, turn.choices))
        for name, (is_action, value) in turn.python.get("fields", {}).items():
            setattr(choices, name, read(value) if is_action else value)
        view = self._read_view(turn.view)
        if "continues" in turn.python:
            view = replace(view, history=self._history + view.history)
        self._history = view.history
        answer = self._player.choose(view, choices)
        return Reply(turn.id, str(choices.read(answer)))


@lru_cache(maxsize=1)
def _configured(kind: type[Game], *options: tuple[str, object]) -> Game:
    return configure(kind, dict(options))


@cache
def _choices_at(path: str) -> tuple[Any, Any]:
    """A class of choices, and its way from text to an action, which needs no real choices."""
    kind = _class_at(path)
    return kind, lru_cache(4096)(kind((None, None)).read)


def _class_at(path: str) -> Any:
    module, _, name = path.partition(":")
    return reduce(getattr, name.split("."), import_module(module))


def _say_where(frame: FrameType | None) -> None:
    """The arena asks this of a bot whose time has run out."""
    places = [place for place in traceback.extract_stack(frame) if is_bots_code(place.filename)]
    print(
        "Its time ran out here:\n", *traceback.format_list(places), sep="", end="", file=sys.stderr
    )


def _take_up_compiled_code() -> None:
    """Numba reads its cache only from a folder that it can write."""
    if os.access(COMPILED, os.W_OK):
        os.environ["NUMBA_CACHE_DIR"] = str(Path.cwd() / COMPILED)
    elif Path(COMPILED).is_dir():
        os.environ["NUMBA_CACHE_DIR"] = copy = str(Path.home() / COMPILED)
        with suppress(OSError):
            shutil.copytree(COMPILED, copy, symlinks=True)


def main() -> None:
    _take_up_compiled_code()
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # So that input() fails at once,
    os.dup2(2, 1)  # and print() goes to the log.
    faulthandler.enable()
    if sys.platform == "win32":
        from cardtable.isolation.windows.interrupts import on_interrupt

        on_interrupt(_say_where)
    else:
        signal.signal(signal.SIGUSR1, lambda _, frame: _say_where(frame))
    host, read = Host(), msgspec.json.Decoder(_Message).decode
    for line in requests:
        replies.write(encode(host.answer(read(line))) + b"\n")
        replies.flush()


if __name__ == "__main__":
    main()
