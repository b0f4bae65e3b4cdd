"""From what a user calls a player to a bot. None of a user's files is run here."""

import os
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cardtable.catalog import sources
from cardtable.catalog.sources import MANIFEST, Source
from cardtable.engine.player import Player
from cardtable.errors import InputError, printable, quoted
from cardtable.kit.game import Game, usual_bot
from cardtable.support.words import listed, suggestion

BotSpec = str | os.PathLike[str] | type[Player]


@dataclass(frozen=True)
class Bot:
    """Something that makes players. One that has a `problem` cannot start."""

    name: str
    spec: str  # As the user wrote it.
    source: type[Player] | Source | None
    can_travel: bool = True  # Can another process make it? Not if it is the caller's own class.
    problem: str = ""


def find_bots(game: Game, specs: Sequence[BotSpec], hidden: Collection[Path] = ()) -> list[Bot]:
    """No bot is given another's file, or any of the `hidden` ones."""
    paths = [
        Path(_file_and_class(spec)[0]) for spec in specs if isinstance(spec, str | os.PathLike)
    ]
    barred = {Path(os.path.realpath(path)) for path in (*paths, *hidden) if "\0" not in str(path)}
    return [_locate(game, spec, barred) for spec in specs]


def house_bot(game: Game) -> Bot:
    name = usual_bot(game)
    return Bot(name, name, game.bots()[name])


def told_apart(bots: Sequence[Bot]) -> list[Bot]:
    """Different bots that would share a name go by what the user wrote."""
    specs = Counter(name for name, _ in {(bot.name, bot.spec) for bot in bots})
    return [replace(bot, name=printable(bot.spec)) if specs[bot.name] > 1 else bot for bot in bots]


def _file_and_class(spec: str | os.PathLike[str]) -> tuple[str, str | None]:
    file, _, class_name = os.fspath(spec).rpartition(":")
    if file.lower().endswith(".py") and class_name.isidentifier():
        return file, class_name
    return os.fspath(spec), None


def _locate(game: Game, spec: BotSpec, barred: Collection[Path]) -> Bot:
    if isinstance(spec, type) and issubclass(spec, Player):
        return Bot(spec.__name__, spec.__name__, spec, can_travel=False)
    if isinstance(spec, Player):
        name = type(spec).__name__
        raise InputError(f"give the class {name}, not an instance: a match makes its own players")
    if not isinstance(spec, str | os.PathLike):
        raise InputError(f"{quoted(spec)} is not a player: give a Player subclass, or a bot's name")
    if isinstance(spec, str) and spec in game.bots():
        return Bot(spec, spec, game.bots()[spec])
    if spec == "human":
        raise InputError(f"a human can sit only at the terminal: use cardtable play {game.name}")

    text, (file, class_name) = os.fspath(spec), _file_and_class(spec)
    path = Path(file).parent if Path(file).name == MANIFEST else Path(file)
    if file and os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a very long name)
        return Bot(printable(path.resolve().name), text, _in_folder(path))
    if path.suffix.lower() != ".py":
        mend = suggestion(text, [*game.bots(), "a .py file", "a folder"])
        if text == "search":
            mend = "a game gets that one by defining sample_state(view, rng)"
        raise InputError(f"{game.name} has no bot {quoted(text)}; {mend}")
    source = sources.with_neighbours(path, class_name, barred)
    return Bot(printable(class_name or path.stem), text, source)


def _in_folder(folder: Path) -> Source:
    found = sources.bots_in(folder)
    if not found:
        raise InputError(f"{folder} holds no {MANIFEST}, and no .py file with a subclass of Player")
    if len(found) > 1:
        names = listed(str(place) for place, _ in found)
        raise InputError(f"{folder} holds several bots ({names}): name one of them")
    return found[0][1]
