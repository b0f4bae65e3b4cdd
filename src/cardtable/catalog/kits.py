"""What a game brings for bot authors and the arena, in a `kit` folder beside its module."""

import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardtable.engine.game import Game
from cardtable.engine.options import configure
from cardtable.errors import InputError

_ANY_GAME = '''"""A bot for {name}. See that it plays legally with: cardtable check {name} BOT"""

from cardtable import Player


class MyBot(Player):
    def choose(self, view, choices):
        # `view` is all that your seat may know, and `choices` are your legal moves.
        return self.rng.choice(choices)
'''


def starter(game: type[Game], language: str) -> dict[str, str]:
    """The text of each file of a starter bot."""
    kit = _kit(game)
    if language == "python":
        own = kit / "starter.py.txt"
        return {
            "bot.py": own.read_text("utf-8") if own.is_file() else _ANY_GAME.format(name=game.name)
        }
    if not (kit / language).is_dir():
        raise InputError(f"{game.name} has no {language} starter: leave out --language")
    return {path.name: path.read_text("utf-8") for path in sorted((kit / language).iterdir())}


def tables_to_check(game: type[Game], chosen: dict[str, object]) -> list[Game]:
    """Tables that bring out a bot's mistakes. The `chosen` options hold at all of them."""
    listed = _settings(game).get("check") or [{"players": count} for count in range(2, 8)]
    tables = [configure(game, chosen)]
    for options in listed:
        with suppress(InputError):  # The game has no such table, or not with the chosen options.
            tables.append(configure(game, options | chosen))
    return list(dict.fromkeys(tables))


def stake(game: Game) -> tuple[int, str] | None:
    """For a game ranked by its scores and not by wins: the unit of score, and its name."""
    if ranking := _settings(type(game)).get("ranking"):
        return max(1, getattr(game, ranking["option"])), ranking["unit"]
    return None


def _kit(game: type[Game]) -> Path:
    return Path(sys.modules[game.__module__].__file__ or ".").with_name("kit")


def _settings(game: type[Game]) -> dict[str, Any]:
    path = _kit(game) / "arena.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
