"""A position as plain text, for a language model or a log."""

from collections.abc import Iterator, Sequence

from cardtable.cards import spell
from cardtable.display.sentences import sentence
from cardtable.engine.choices import Choices
from cardtable.engine.events import Event
from cardtable.engine.generics import View
from cardtable.engine.teams import partners_of
from cardtable.errors import InputError, quoted
from cardtable.kit.game import Game
from cardtable.support.words import listed


def describe(game: Game, view: View, choices: Choices | None = None) -> str:
    """What a seat sees, what has happened, and what it may do. It is made from the view alone."""
    if not isinstance(game, Game):
        raise InputError(f"{quoted(game)} is not a game: in a bot, give self.game")
    if not hasattr(view, "history"):
        raise InputError(f"{quoted(view)} is not a view")
    names = [f"Seat {seat}" for seat in range(game.players)]
    lines = [_opening(game, view), *_table(game, view, names)]
    if happened := [*filter(None, (_told(game, each, names) for each in view.history))]:
        lines += ["", "So far:", *happened]
    if choices:
        lines += ["", f"Your choices: {choices.describe()}"]
    return "\n".join(lines)


def _opening(game: Game, view: View) -> str:
    title = f"{game.title or game.name.capitalize()} for {game.players}."
    if view.seat is None:
        return f"{title} You are watching."
    partners = [f"seat {seat}" for seat in partners_of(game, view.seat)]
    with_whom = f", on a team with {listed(partners)}" if partners else ""
    return f"{title} You are seat {view.seat}{with_whom}."


def _table(game: Game, view: View, names: Sequence[str]) -> Iterator[str]:
    scene = game.scene(view)
    facts = [
        (each.seat, f"{each.label}: {spell(each.cards)}") for each in scene.zones if each.cards
    ]
    facts += [
        (each.seat, f"{each.label}: {each.value}") for each in scene.counters if each.value != ""
    ]
    facts += [(mark.seat, mark.text) for mark in scene.marks]
    yield scene.status
    yield from (text[:1].upper() + text[1:] for seat, text in facts if seat is None)
    for seat, name in enumerate(names):
        if own := [text for whose, text in facts if whose == seat]:
            yield f"{name}{' (you)' if seat == view.seat else ''} - {'; '.join(own)}"


def _told(game: Game, entry: object, names: Sequence[str]) -> str | None:
    """A game's history need not be made of its events."""
    if isinstance(entry, Event):
        return sentence(game, entry, names)
    if hasattr(entry, "seat") and hasattr(entry, "action"):
        return f"{names[entry.seat]}: {entry.action}"
    return str(entry)
