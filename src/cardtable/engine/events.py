"""What players are told. Each game adds events of its own."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from cardtable.cards import Card


class Event(Struct, frozen=True, kw_only=True, tag_field="kind"):
    """Something that happened. `audience` is the seats that may know, or `None` for everyone."""

    audience: tuple[int, ...] | None = None

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def reaches(self, seat: int | None) -> bool:
        """Is this seat told? `None` is a spectator."""
        return self.audience is None or seat in self.audience


class Start(Event, frozen=True, tag="start"):
    seat: int
    players: int
    game: str
    options: Mapping[str, Any]


class Dealt(Event, frozen=True, tag="deal"):
    seat: int
    cards: tuple[Card, ...]


class Shown(Event, frozen=True, tag="show"):
    seat: int
    cards: tuple[Card, ...]


class End(Event, frozen=True, tag="end"):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    ending: str
