"""The games: those of the `cardtable.games` entry point, and those added from a user's file."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from cardtable.catalog.game_files import game_in_file, games_in_file
from cardtable.engine.options import configure
from cardtable.engine.record import Record
from cardtable.engine.replay import as_played
from cardtable.errors import InputError, quoted
from cardtable.kit.game import Game
from cardtable.support.words import suggestion

_added: dict[str, type[Game]] = {}


@cache
def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points  # Slow to import, and bots never need it.

    return {entry.name: entry for entry in entry_points(group="cardtable.games")}


def game_classes() -> list[type[Game]]:
    return [game_class(name) for name in _entry_points() | _added]


def game_class(name: str, own: str = "--game path.py:Class") -> type[Game]:
    """Only ever a game that is installed or added, so a name from a record or a visitor is safe."""
    known = _entry_points() | _added
    if not isinstance(name, str) or name not in known:
        mend = f"{suggestion(str(name), known)} (give a game of your own as {own})"
        raise InputError(f"there is no game {quoted(name)}; {mend}")
    found: type[Game] = _added.get(name) or _entry_points()[name].load()
    return found


def known_game(name: str) -> type[Game]:
    """As `game_class`, but capitals do not count."""
    is_text = isinstance(name, str) and name not in _added
    return game_class(name.lower() if is_text else name, own="path.py:Class")


def named_game(name: str) -> type[Game]:
    """A game as its user names it, which may be as `path.py:Class`. That game is then added."""
    found = (
        re.fullmatch(r"(.+\.py)(?::(\w+))?", name, re.IGNORECASE) if isinstance(name, str) else None
    )
    if not found:
        return known_game(name)
    game = game_in_file(Path(found[1]), found[2])
    if game.name in _entry_points():
        raise InputError(f"an installed game is called {game.name} already")
    add_game(game)
    return game


def add_named_games(name: str) -> None:
    """As `named_game`, but a file's name alone stands for all the finished games in it."""
    games = games_in_file(Path(name)) if name.lower().endswith(".py") else {}
    own = [f"{name}:{class_name}" for class_name, game in games.items() if "name" in vars(game)]
    for each in own or [name]:
        named_game(each)


def add_game(game: type[Game]) -> None:
    """From now on this process knows the game by its name."""
    _added[game.name] = game


def has_added_games() -> bool:
    """If so, another process does not know all the games that this one does."""
    return bool(_added)


def load_game(name: str, /, **options: object) -> Game:
    """A game by its name or as `path.py:Class`, with the options that `cardtable games` lists."""
    return configure(named_game(name), options)


def checked_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InputError(f"{quoted(game)} is not a game: get one from cardtable.load_game(name)")
    return game


def game_of(record: Record) -> Game:
    """With its options, under the rules that it was played by."""
    return _configured(record.game, record.rules, msgspec.json.encode(record.options))


@lru_cache(maxsize=64)
def _configured(name: str, rules: int, options: bytes) -> Game:
    return as_played(game_class(name), rules, msgspec.json.decode(options))
