"""Beside a Python bot, in any sandbox: turning the arena's messages back into calls on a `Player`.

The arena sends pickles, which are quick to read and need send an object only once. It never reads
one: replies are the protocol's lines of JSON.
"""

import io
import json
import pickle
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cache, lru_cache, reduce
from importlib import import_module
from json.encoder import encode_basestring_ascii
from pathlib import Path
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from cardtable.catalog.bot_files import player_from
from cardtable.catalog.game_files import module_from
from cardtable.catalog.games import add_game
from cardtable.catalog.workspace import Workspace
from cardtable.engine.events import Start
from cardtable.engine.options import configure
from cardtable.engine.player import Player, own_name, set_time_left, sit_at
from cardtable.engine.runner import listens
from cardtable.errors import MoveError, NoBotError
from cardtable.isolation.protocol import VERSION
from cardtable.kit.game import Game
from cardtable.support.crashes import BOT_ERRORS, bot_traceback, describe_crash

# A message's first byte. After `AFRESH`, no pickle refers to an object in an earlier one.
HELLO, AFRESH, GOING_ON = b"HAG"


class Host:
    _player: Player
    _unpickler: pickle.Unpickler

    def __init__(self, unpickler: type[pickle.Unpickler] = pickle.Unpickler) -> None:
        self._new_unpickler = unpickler
        self._inbox = io.BytesIO()
        self._stay = ExitStack()
        self._game_class: type[Game] | None = None
        self._number = -1

    def answer(self, message: bytes) -> str:
        self._number += 1
        try:
            if message[0] == HELLO:
                return self._reply(**self._start(**pickle.loads(message[1:])))
            if message[0] == AFRESH:
                self._unpickler = self._new_unpickler(self._inbox)
            self._inbox.__init__(message[1:])  # type: ignore[misc]
            return self._take_turn(*self._unpickler.load())
        except MoveError as error:
            return self._reply(error=str(error)[:1000], kind="illegal")
        except BOT_ERRORS as error:
            if message[0] == HELLO and isinstance(error, NoBotError):
                trace = bot_traceback(cause) if (cause := error.__cause__) else ""
                about = {"error": str(error), "traceback": trace, "kind": "unusable"}
                return self._reply(**about, lacks=_lack(cause))
            about = {"error": describe_crash(error), "traceback": bot_traceback(error)}
            return self._reply(**about, lacks=_lack(error))

    def _reply(self, **fields: object) -> str:
        return json.dumps({"id": self._number, **fields})

    def _start(
        self,
        bot: tuple[Any, ...],
        game: str,
        game_class: str,
        game_source: tuple[str, str] | None,
        name: str,
        seed: int,
    ) -> dict[str, object]:
        """It may be asked again, and then makes a new player from a fresh module."""
        self._stay.close()
        if game_source:
            module_from(*game_source)
        with suppress(AttributeError):  # The caller's script may define it, out of our reach.
            self._game_class = _class_at(game_class)
            add_game(self._game_class)
        files, main, class_name, text, generators = bot
        workspace = Workspace(Path.cwd(), files, main, generators, seed)
        made = player_from(workspace, text, class_name, game, name, seed)
        self._player = self._stay.enter_context(made)
        self._stay.enter_context(workspace)  # For good, since this bot has the process to itself.
        own = own_name(self._player)
        own = own[:200].encode(errors="replace").decode() if isinstance(own, str) else None
        return {"protocol": VERSION, "name": own, "listens": listens(self._player)}

    def _take_turn(
        self,
        events: list[Any],
        view: Any,
        kind: Any,
        actions: Sequence[Any],
        fields: Sequence[tuple[str, bool, Any]] | None,
        time_left: float | None,
    ) -> str:
        player = self._player
        if time_left is not None:
            set_time_left(player, time_left)
        for event in events:
            if type(event) is Start:
                event = replace(event, options=MappingProxyType(event.options))
                if self._game_class:
                    sit_at(player, _configured(self._game_class, *event.options.items()))
            player.observe(event)
        if not actions:
            return self._reply()
        choices = kind(actions if fields is None else map(_reader(kind), actions))
        for name, is_action, value in fields or ():
            setattr(choices, name, _reader(kind)(value) if is_action else value)
        action = encode_basestring_ascii(str(choices.read(player.choose(view, choices))))
        return f'{{"id":{self._number},"action":{action}}}'


def _lack(error: BaseException | None) -> str:
    """What the portable sandbox may be to blame for."""
    if isinstance(error, ModuleNotFoundError):
        return error.name or ""
    is_thread = isinstance(error, RuntimeError) and "start new thread" in str(error)
    return "threads" if is_thread and sys.platform == "wasi" else ""


@lru_cache(maxsize=64)
def _configured(kind: type[Game], *options: tuple[str, object]) -> Game:
    return configure(kind, dict(options))


@cache
def _reader(choices: Any) -> Any:
    """Actions travel as text, so that each comes out as the very object that its game knows."""
    return lru_cache(4096)(choices((None, None)).read)


def _class_at(path: str) -> Any:
    module, _, name = path.partition(":")
    return reduce(getattr, name.split("."), import_module(module))
