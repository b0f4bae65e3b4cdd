"""The messages between the arena and a bot's process. See `docs/bots/protocol.md`."""

from typing import Any

from msgspec import Struct

VERSION = 1
HOST = "cardtable.isolation.host"
COMPILED = ".compiled"  # In a bot's folder: Numba's cache, as its practice left it.


class Hello(Struct, omit_defaults=True):
    id: int
    protocol: int
    game: str
    name: str
    seed: str
    python: dict[str, Any] | None = None  # For our own host: what to load.


class TurnMessage(Struct, omit_defaults=True):
    """Without `choices` it only brings the news of a game's end."""

    id: int
    events: list[Any]
    view: Any = None
    choices: list[str] | None = None
    python: dict[str, Any] | None = None  # For our own host: what JSON does not say of the objects.


class Reply(Struct, omit_defaults=True):
    id: int
    action: str | None = None
    protocol: int | None = None
    name: str | None = None
    error: str | None = None
    traceback: str = ""
    kind: str = ""  # From our own host: "illegal" or "unusable", for an error that is no crash.


def class_path(kind: type) -> str:
    return f"{kind.__module__}:{kind.__qualname__}"
