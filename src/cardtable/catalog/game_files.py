"""Games from a user's file, which travel to other processes as their source."""

import copyreg
import hashlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.support.crashes import BOT_ERRORS, describe_crash
from cardtable.support.files.text import read_text
from cardtable.support.words import listed

_sources: dict[str, tuple[str, str]] = {}


def games_in_file(path: Path) -> dict[str, type[Game]]:
    """By the name of the class."""
    source = read_text(path, megabytes=5)
    try:
        games = _games_of(module_from(source, str(path.absolute())))
    except BOT_ERRORS as error:
        raise InputError(f"cannot load {path}: {describe_crash(error)}") from None
    if not games:
        raise InputError(f"{path} defines no subclass of cardtable.games.Game")
    return games


def game_in_file(path: Path, class_name: str | None) -> type[Game]:
    games = games_in_file(path)
    if class_name is None and len(games) == 1:
        (class_name,) = games
    if class_name not in games:
        raise InputError(f"choose a game in {path}: {listed((f'{path}:{g}' for g in games), 'or')}")
    game = games[class_name]
    wanted = [name for name in ("name", "score_unit", "players") if not hasattr(game, name)]
    if missing := [*sorted(game.__abstractmethods__), *wanted]:
        raise InputError(f"{class_name} in {path} has yet to define {listed(missing)}")
    if "__dataclass_fields__" not in vars(game):
        raise InputError(f"{class_name} in {path} needs @dataclass(frozen=True, kw_only=True)")
    return game


def source_of(game: Game) -> tuple[str, str] | None:
    """What `module_from` needs, if the game came from a file."""
    return _sources.get(type(game).__module__)


def module_from(source: str, file: str) -> ModuleType:
    name = f"_cardtable_game_{hashlib.sha256(source.encode()).hexdigest()[:16]}"
    if name not in _sources:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = file
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        _sources[name] = source, file
        for game in _games_of(module).values():
            copyreg.pickle(game, _packed)
    return sys.modules[name]


def _games_of(module: ModuleType) -> dict[str, type[Game]]:
    own = {n: v for n, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__}
    return {n: v for n, v in own.items() if isinstance(v, type) and issubclass(v, Game)}


def _packed(game: Game) -> tuple[Any, ...]:
    return _unpacked, (source_of(game), type(game).__name__, game.options())


def _unpacked(source: tuple[str, str], class_name: str, options: dict[str, Any]) -> Game:
    return _games_of(module_from(*source))[class_name](**options)
