"""A view as something to draw, so that no screen needs to know a game."""

from collections.abc import Iterable

from msgspec import Struct

from cardtable.cards import Card


class Zone(Struct, frozen=True):
    """Cards that lie together, before one seat or in the middle of the table."""

    label: str
    cards: tuple[Card, ...]
    seat: int | None = None


class Counter(Struct, frozen=True):
    """A figure or a word, about one seat or the whole table."""

    label: str
    value: int | str
    seat: int | None = None


class Scene(Struct, frozen=True):
    status: str
    zones: tuple[Zone, ...]
    counters: tuple[Counter, ...] = ()


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
