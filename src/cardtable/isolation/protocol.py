"""The messages between the arena and a bot's program. `docs/bots/protocol.md` describes them."""

from typing import Any

from msgspec import Struct

VERSION = 1


class Hello(Struct):
    id: int
    protocol: int
    game: str
    name: str
    seed: str


class TurnMessage(Struct, omit_defaults=True):
    """Without `choices` it only brings the news of a game's end."""

    id: int
    events: list[Any]
    view: Any = None
    choices: list[str] | None = None
    time_left: float | None = None


class Reply(Struct, omit_defaults=True):
    id: int
    action: str | None = None
    protocol: int | None = None
    name: str | None = None
    error: str | None = None
    traceback: str = ""
    # Only our own host sends the rest.
    kind: str = ""  # "illegal" or "unusable", for an error that is no crash.
    listens: bool = True
    lacks: str = ""  # A module that could not be imported, or "threads".
