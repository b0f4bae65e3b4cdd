"""The games as the first page offers them."""

import dataclasses
import types
import typing
from typing import Any, Literal

from cardtable.catalog.games import game_classes
from cardtable.display.controls import SeatNumber
from cardtable.engine.options import option_text
from cardtable.engine.teams import partners_of
from cardtable.kit.game import Game, usual_bot
from cardtable.search.advice import has_advisor
from cardtable.tables.blinds import has_blinds
from cardtable.tables.cash import CanRunTwice
from cardtable.tables.schedule import TournamentOptions
from cardtable.web.limits import MOST_CHAIRS
from cardtable.web.stored.games import for_players, title_of


def menu() -> list[dict[str, Any]]:
    """Games with more bots to play against come first."""
    entries = [entry for entry in map(_entry, game_classes()) if entry]
    return sorted(entries, key=lambda entry: -len(entry["bots"]))


def _entry(kind: type[Game]) -> dict[str, Any] | None:
    sizes = range(1, MOST_CHAIRS + 1)
    games = {game.players: game for size in sizes if (game := for_players(kind, size))}
    if not games:
        return None
    usual = getattr(kind, "players", None)
    game = games.get(usual or 0) or games[max(games)]
    return {
        "name": kind.name,
        "title": title_of(kind),
        "summary": (kind.__doc__ or "").strip().partition("\n")[0],
        "players": game.players,
        "sizes": list(games),
        "partners": partners_of(game, 0),
        "bots": list(kind.bots()),
        "bot": usual_bot(game),
        "options": _options(kind),
        "hints": has_advisor(game) and game.players > 1,
        "run_twice": isinstance(game, CanRunTwice),
        "tournament": _options(TournamentOptions) if has_blinds(kind) else None,
    }


def _options(kind: Any) -> list[dict[str, Any]]:
    hints = typing.get_type_hints(kind)
    annotated = typing.get_type_hints(kind, include_extras=True)
    return [
        {
            "name": field.name,
            "default": option_text(field.default),
            "meaning": field.metadata.get("meaning", ""),
            "values": _values(hints[field.name]),
            "takes": ["seat"] if _is_seat(annotated[field.name]) else _takes(hints[field.name]),
        }
        for field in dataclasses.fields(kind)
        if field.name != "players" and "game" not in field.metadata
    ]


def _is_seat(kind: Any) -> bool:
    return SeatNumber in (kind, *typing.get_args(kind))


def _takes(kind: Any) -> list[str]:
    """Is it a whole number, a list, or either? A comma means something else in each."""
    members = typing.get_args(kind) if isinstance(kind, types.UnionType) else [kind]
    kinds = {typing.get_origin(member) or member for member in members}
    return [name for name, each in (("number", int), ("list", tuple)) if each in kinds]


def _values(kind: Any) -> list[str]:
    """All that an option can be, if they are few."""
    if kind is bool:
        return ["true", "false"]
    if typing.get_origin(kind) is Literal:
        return list(typing.get_args(kind))
    match typing.get_args(kind):
        case (words, types.NoneType) if typing.get_origin(words) is Literal:
            return ["none", *_values(words)]
    return []
