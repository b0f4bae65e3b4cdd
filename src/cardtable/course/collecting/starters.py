"""Telling a student's own bots from those that the whole class was given."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardtable.catalog import sources
from cardtable.catalog.games import game_classes
from cardtable.catalog.sources import Source
from cardtable.catalog.starters import starter_folders
from cardtable.course.collecting.kits import Kit, read_kit
from cardtable.course.collecting.likeness import fingerprint, is_code, tokens_of
from cardtable.support.files.text import explained


def code_of(bot: Source) -> list[Path]:
    """A Python bot's file and the modules that it imports, or all the code of another bot."""
    if bot.is_python:
        own = sources.with_neighbours(bot.path, None, ())
        modules = sources.imports(bot.path)
        above = [bot.folder / f for f in bot.files if Path(Path(f).parts[0]).stem in modules]
        return sorted({*filter(is_code, [*(own.folder / file for file in own.files), *above])})
    return [bot.folder / file for file in bot.files if is_code(Path(file))]


@dataclass
class Starters:
    """Those of `new-bot`, the teacher's own, and the examples that most of the class handed in.

    `kits` are the starters that a student may hand in only part of, with the teacher's first.
    """

    kits: list[Kit]
    code: dict[str, list[str]] = field(default_factory=dict)  # Tokens, by their fingerprint.

    def learn_from(self, entries: Sequence[Sequence[Source]]) -> None:
        """A bot that most have is an example if somebody has it beside a bot of their own."""
        held = [{_fingerprint(bot): bot for bot in bots} for bots in entries if bots]
        counts = Counter(key for bots in held for key in bots)
        common = {key for key, count in counts.items() if count > max(1, len(held) / 2)}
        for bots in held:
            rarest = min(counts[key] for key in bots)
            for key in common & bots.keys():
                if counts[key] > rarest:
                    self.add(code_of(bots[key]))
                    common.remove(key)

    def has(self, file: Path) -> bool:
        return fingerprint(tokens_of(file)) in self.code

    def is_unchanged(self, bot: Source) -> bool:
        files = code_of(bot)
        return bool(files) and all(map(self.has, files))

    def add(self, files: Iterable[Path]) -> None:
        for words in map(tokens_of, filter(is_code, files)):
            self.code[fingerprint(words)] = words


def read_starters(teachers: Sequence[Path]) -> Starters:
    ours = sorted({folder for game in game_classes() for folder in starter_folders(game)})
    for path in teachers:
        with explained(path, "read"):
            path.stat()
    kits = [read_kit(path) for path in teachers]
    kits += [read_kit(path) for folder in ours for path in sources.children(folder)]
    starters = Starters(kits)
    starters.add(file for kit in kits for file in kit.files.values())
    return starters


def _fingerprint(bot: Source) -> str:
    return fingerprint(sorted(fingerprint(tokens_of(file)) for file in code_of(bot)))
