"""Events in words, for any game."""

from collections.abc import Sequence

from cardtable.cards import by_suit, spell
from cardtable.engine.events import Dealt, Event
from cardtable.engine.game import Game


def sentence(game: Game, event: Event, names: Sequence[str]) -> str | None:
    if isinstance(event, Dealt):
        cards = sorted(event.cards, key=by_suit) if len(event.cards) > 2 else event.cards
        return f"{names[event.seat]} is dealt {spell(cards) or 'unknown cards'}."
    return game.sentence(event, names)
