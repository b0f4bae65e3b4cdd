"""Starter bots. A game may bring its own, in a folder `starters` beside its module."""

import sys
from pathlib import Path

from cardtable.errors import InputError, printable
from cardtable.kit.game import Game

LANGUAGES = ("python", "cpp", "java", "javascript")

_FOR_ANY_GAME = Path(__file__).with_name("starter_files")


def starter_folders(game: type[Game]) -> list[Path]:
    own = Path(sys.modules[game.__module__].__file__ or ".").with_name("starters")
    return [folder for folder in (own, _FOR_ANY_GAME) if folder.is_dir()]


def starter(game: type[Game], language: str, argument: str) -> dict[str, str]:
    """The text of each file of a starter bot. `argument` names the game on a command line."""
    name = "starter.py.txt" if language == "python" else language
    places = [folder / name for folder in starter_folders(game) if (folder / name).exists()]
    if not places:
        raise InputError(f"{game.name} has no {language} starter: choose another --language")
    place = places[0]
    files = {p.name: p for p in sorted(place.iterdir())} if place.is_dir() else {"bot.py": place}
    # Java reads a backslash as an escape even in a comment, and Windows takes either slash.
    title, argument = (printable(t).replace("\\", "/") for t in (game.title or game.name, argument))
    return {
        file: path.read_text("utf-8").replace("{title}", title).replace("{game}", argument)
        for file, path in files.items()
        if path.is_file()
    }


def kit(game: type[Game], language: str, argument: str) -> dict[str, str]:
    """What a class is given: the starter, and over it any files in the game's `kits`."""
    files = starter(game, language, argument)
    for folder in starter_folders(game):
        for path in (folder / "kits" / language).glob("*.*"):
            files[path.name.removesuffix(".txt")] = path.read_text("utf-8")
    return files
