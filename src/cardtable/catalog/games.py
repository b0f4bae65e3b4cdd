"""The installed games, found through the `cardtable.games` entry point."""

from functools import cache
from typing import Any

from cardtable.engine.game import Game
from cardtable.engine.options import configure, suggestion
from cardtable.errors import InputError, quoted


@cache
def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points  # Slow to import, and bots never need it.

    return {entry.name: entry for entry in entry_points(group="cardtable.games")}


def game_classes() -> list[type[Game]]:
    return [game_class(name) for name in _entry_points()]


def game_class(name: str) -> type[Game]:
    known = _entry_points()
    if not isinstance(name, str) or name not in known:
        raise InputError(f"there is no game {quoted(name)}; {suggestion(str(name), known)}")
    found: type[Game] = known[name].load()
    return found


def load_game(name: str, /, **options: object) -> Game:
    """A game by its name, with any of the options that `cardtable games` lists."""
    return configure(game_class(name), options)


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(f"{quoted(game)} is not a game: get one from cardtable.load_game(name)")
    return game
