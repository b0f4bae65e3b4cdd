"""Telling a student's own bots from those that the whole class was given."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from cardtable.catalog import sources
from cardtable.catalog.games import game_classes
from cardtable.catalog.sources import Source
from cardtable.catalog.starters import starter_folders
from cardtable.course.collecting.likeness import fingerprint, is_code, tokens_of
from cardtable.support.files import explained


def code_of(bot: Source) -> list[Path]:
    """A Python bot's file and the modules that it imports, or all the code of another bot."""
    if bot.is_python:
        own = sources.with_neighbours(bot.path, None, ())
        modules = sources.imports(bot.path)
        above = [bot.folder / f for f in bot.files if Path(Path(f).parts[0]).stem in modules]
        return sorted({*filter(is_code, [*(own.folder / file for file in own.files), *above])})
    return [bot.folder / file for file in bot.files if is_code(Path(file))]


class Starters:
    """Those of `new-bot`, the teacher's own, and the examples that most of the class handed in."""

    def __init__(self, teachers: Sequence[Path]) -> None:
        ours = {folder for game in game_classes() for folder in starter_folders(game)}
        self.code: dict[str, list[str]] = {}
        for path in (*ours, *teachers):
            with explained(path, "read"):
                path.stat()
            files = sources.whole_folder(path, "").files if path.is_dir() else [""]
            self._add(path / file for file in files)

    def learn_from(self, entries: Sequence[Sequence[Source]]) -> None:
        """A bot that most have is an example if somebody has it beside a bot of their own."""
        held = [{_fingerprint(bot): bot for bot in bots} for bots in entries if bots]
        counts = Counter(key for bots in held for key in bots)
        common = {key for key, count in counts.items() if count > max(1, len(held) / 2)}
        for bots in held:
            rarest = min(counts[key] for key in bots)
            for key in common & bots.keys():
                if counts[key] > rarest:
                    self._add(code_of(bots[key]))
                    common.remove(key)

    def has(self, file: Path) -> bool:
        return fingerprint(tokens_of(file)) in self.code

    def is_unchanged(self, bot: Source) -> bool:
        files = code_of(bot)
        return bool(files) and all(map(self.has, files))

    def _add(self, files: Iterable[Path]) -> None:
        for words in map(tokens_of, filter(is_code, files)):
            self.code[fingerprint(words)] = words


def _fingerprint(bot: Source) -> str:
    return fingerprint(sorted(fingerprint(tokens_of(file)) for file in code_of(bot)))
