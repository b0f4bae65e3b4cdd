"""From what a user calls a player to something that makes such players."""

import os
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from cardtable.catalog.bot_files import file_in_folder, loaded
from cardtable.engine.game import Game
from cardtable.engine.options import suggestion
from cardtable.engine.player import Player
from cardtable.engine.runner import BOT_ERRORS
from cardtable.errors import InputError, printable, quoted

BotSpec = str | os.PathLike[str] | type[Player]


@dataclass(frozen=True)
class Bot:
    """A maker of players. `source` is a class, or a file that holds `class_name`."""

    name: str
    spec: str  # As the user wrote it.
    source: type[Player] | Path
    class_name: str | None = None
    portable: bool = True  # Can another process make it? Not if it is the caller's own class.

    @contextmanager
    def player(self, rng: random.Random) -> Iterator[Player]:
        with self._player_class() as kind:
            yield kind._create(self.name, rng)

    @contextmanager
    def _player_class(self) -> Iterator[type[Player]]:
        if isinstance(self.source, Path):
            with loaded(self.source, self.class_name) as kind:
                yield kind
        else:
            yield self.source


def find_bot(game: Game, spec: BotSpec) -> Bot:
    bot = _locate(game, spec)
    with bot._player_class() as kind:
        check_written_for(game, kind, bot.spec)
        if bot.portable and not isinstance(bot.source, Path):
            return bot
        with suppress(*BOT_ERRORS):  # If it cannot start, that is a fault in each game it misses.
            if kind._own_name is not Player._own_name:
                return replace(
                    bot, name=name_of(kind._create(bot.name, random.Random(0)), bot.name)
                )
    return bot


def name_of(player: Player, default: str) -> str:
    name = player._own_name()
    return printable(name.strip(), 60) if isinstance(name, str) and name.strip() else default


def check_written_for(game: Game, kind: type[Player], spec: str) -> None:
    if kind._written_for not in (None, game.name):
        raise InputError(f"{spec} is written for {kind._written_for}, and cannot play {game.name}")


def told_apart(bots: Sequence[Bot]) -> list[Bot]:
    """Different bots that would share a name go by what the user wrote."""
    specs = Counter(name for name, _ in {(bot.name, bot.spec) for bot in bots})
    return [replace(bot, name=printable(bot.spec)) if specs[bot.name] > 1 else bot for bot in bots]


def _locate(game: Game, spec: BotSpec) -> Bot:
    if isinstance(spec, type) and issubclass(spec, Player):
        return Bot(spec.__name__, spec.__name__, spec, portable=False)
    if isinstance(spec, Player):
        name = type(spec).__name__
        raise InputError(f"give the class {name}, not an instance: a match makes its own players")
    if not isinstance(spec, str | os.PathLike):
        raise InputError(f"{quoted(spec)} is not a player: give a Player subclass, or a bot's name")
    if isinstance(spec, str) and spec in game.bots():
        return Bot(spec, spec, game.bots()[spec])
    if spec == "human":
        raise InputError(f"a human can sit only at the terminal: use cardtable play {game.name}")

    text = os.fspath(spec)
    file, _, class_name = text.rpartition(":")
    if not (file.lower().endswith(".py") and class_name.isidentifier()):
        file, class_name = text, ""
    path = Path(file)
    if file and os.path.isdir(file):  # noqa: PTH112 (Path.is_dir raises on a very long name)
        return Bot(printable(path.resolve().name), text, file_in_folder(path).absolute())
    if path.suffix.lower() != ".py":
        mend = suggestion(text, [*game.bots(), "a .py file"])
        raise InputError(f"{game.name} has no bot {quoted(text)}; {mend}")
    return Bot(printable(class_name or path.stem), text, path, class_name or None)
