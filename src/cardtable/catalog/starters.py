"""Starter bots. A game may bring its own, in a folder `starters` beside its module."""

import sys
from pathlib import Path

from cardtable.errors import InputError
from cardtable.kit.game import Game

_ANY_GAME = '''"""A bot for {name}. See that it plays legally with: cardtable check {name} BOT"""

from cardtable import Player


class MyBot(Player):
    def choose(self, view, choices):
        # `view` is all that your seat may know, and `choices` are your legal moves.
        return self.rng.choice(choices)
'''


def starter(game: type[Game], language: str) -> dict[str, str]:
    """The text of each file of a starter bot."""
    folder = Path(sys.modules[game.__module__].__file__ or ".").with_name("starters")
    if language == "python":
        own = folder / "starter.py.txt"
        return {
            "bot.py": own.read_text("utf-8") if own.is_file() else _ANY_GAME.format(name=game.name)
        }
    if not (folder / language).is_dir():
        raise InputError(f"{game.name} has no {language} starter: leave out --language")
    return {path.name: path.read_text("utf-8") for path in sorted((folder / language).iterdir())}
