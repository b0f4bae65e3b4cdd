"""A Python bot, which is reached through our own `Host`."""

import pickle
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from cardtable.catalog.game_files import source_of
from cardtable.catalog.sources import Source
from cardtable.engine.choices import CardChoices
from cardtable.engine.events import Event, Start
from cardtable.isolation.host import AFRESH, GOING_ON, HELLO
from cardtable.isolation.limits import BotLimits, TimeBank
from cardtable.isolation.logs import Log
from cardtable.isolation.remote import Channel, RemotePlayer
from cardtable.kit.game import Game

_REMEMBERED = 300  # Messages, whose objects both sides keep so as not to send them again.


class HostedPlayer(RemotePlayer):
    def __init__(
        self, source: Source, channel: Channel, limits: BotLimits, bank: TimeBank, log: Log
    ) -> None:
        super().__init__(channel, limits, bank, log)
        self._source = source
        self._parts: list[bytes] = []
        self._pickler = pickle.Pickler(SimpleNamespace(write=self._parts.append), 4)
        self._to_remember = 0
        self._is_built_in = False

    def _hello(self, game: Game, name: str, seed: int) -> bytes:
        kind, self._to_remember = type(game), 0
        self._is_built_in = kind.__module__.startswith("cardtable.")
        hello = {"bot": _as_sent(self._source), "name": name, "seed": seed, "game": game.name}
        hello |= {"game_class": f"{kind.__module__}:{kind.__qualname__}"}
        return _framed(HELLO, pickle.dumps(hello | {"game_source": source_of(game)}, 4))

    def _turn(self, events: list[Event], view: Any, choices: Any, left: float | None) -> bytes:
        kind: Any = type(choices)
        if kind is CardChoices:  # Cards come out as themselves anyway, and sooner than from text.
            actions, fields = choices[:], None
        else:
            actions, fields = [*map(str, choices or ())], _fields_of(choices)
        mark = GOING_ON
        may_remember = self._is_built_in or _cannot_change(view, events, fields)
        if not (may_remember and self._to_remember):
            self._pickler.clear_memo()
            mark, self._to_remember = AFRESH, _REMEMBERED if may_remember else 1
        self._to_remember -= 1
        self._pickler.dump((events, view, kind, actions, fields, left))
        data = b"".join(self._parts)
        self._parts.clear()
        return _framed(mark, data)


def _fields_of(choices: Any) -> tuple[tuple[str, bool, object], ...]:
    """Each one's name, whether it is an action, and its value or that action's text."""
    return tuple(
        (name, True, str(value)) if type(value) is type(choices[0]) else (name, False, value)
        for name, value in getattr(choices, "__dict__", {}).items()
    )


def _framed(mark: int, data: bytes) -> bytes:
    return ((len(data) + 1) << 8 | mark).to_bytes(5) + data


def _cannot_change(view: object, events: list[Event], fields: object) -> bool:
    """A list that somebody's game has changed since it was sent would be taken for the old one."""
    try:
        hash((view, fields, *[event for event in events if type(event) is not Start]))
    except TypeError:
        return False
    return True


@lru_cache(maxsize=256)
def _as_sent(source: Source) -> tuple[Any, ...]:
    """`source` is an installed copy, which never changes."""
    return source.files, source.main, source.class_name, source.text(), source.generators()
