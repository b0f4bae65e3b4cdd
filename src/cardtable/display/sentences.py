"""Events in words, for any game."""

from collections.abc import Sequence
from typing import Any, Protocol

from cardtable.cards import by_suit, spell
from cardtable.display.scene import Scene
from cardtable.engine.events import Dealt, Event


class Displayed(Protocol):
    """A game that can be shown to people."""

    def scene(self, view: Any) -> Scene: ...

    def sentence(self, event: Event, names: Sequence[str]) -> str | None: ...


def sentence(game: Displayed, event: Event, names: Sequence[str]) -> str | None:
    if isinstance(event, Dealt):
        cards = sorted(event.cards, key=by_suit) if len(event.cards) > 2 else event.cards
        return f"{names[event.seat]} is dealt {spell(cards) or 'unknown cards'}."
    return game.sentence(event, names)


def distinct(names: Sequence[str]) -> list[str]:
    """Players who share a name are told apart by their seats."""
    return [f"{name} {seat}" if names.count(name) > 1 else name for seat, name in enumerate(names)]
