"""The games as the first page offers them."""

import dataclasses
import types
import typing
from typing import Any, Literal

from cardtable.catalog.games import game_classes
from cardtable.engine.options import configure, option_text
from cardtable.errors import InputError
from cardtable.kit.game import Game, usual_bot
from cardtable.web.limits import MOST_CHAIRS


def menu() -> list[dict[str, Any]]:
    """Games with more bots to play against come first."""
    entries = [entry for entry in map(_entry, game_classes()) if entry]
    return sorted(entries, key=lambda entry: -len(entry["bots"]))


def _entry(kind: type[Game]) -> dict[str, Any] | None:
    games = {game.players: game for n in range(1, MOST_CHAIRS + 1) if (game := _seated(kind, n))}
    if not games:
        return None
    usual = getattr(kind, "players", None)
    game = games.get(usual or 0) or games[max(games)]
    hints = typing.get_type_hints(kind)
    return {
        "name": kind.name,
        "title": kind.title or kind.name.capitalize(),
        "summary": (kind.__doc__ or "").strip().partition("\n")[0],
        "players": game.players,
        "sizes": list(games),
        "bots": list(kind.bots()),
        "bot": usual_bot(game),
        "options": [
            {
                "name": field.name,
                "default": option_text(field.default),
                "meaning": field.metadata.get("meaning", ""),
                "values": _values(hints[field.name]),
                "takes": _takes(hints[field.name]),
            }
            for field in dataclasses.fields(kind)
            if field.name != "players"
        ],
    }


def _seated(kind: type[Game], players: int) -> Game | None:
    try:
        return configure(kind, {"players": players})
    except InputError:
        return None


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
