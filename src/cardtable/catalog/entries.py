"""The entries in a folder of submissions, as a course site exports it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardtable.catalog import sources
from cardtable.catalog.bots import Bot
from cardtable.catalog.sources import MANIFEST, children, is_python, player_files
from cardtable.errors import InputError, printable
from cardtable.files import explained

_CODE = {".py", ".ipynb", ".c", ".cc", ".cpp", ".cs", ".go", ".java", ".js", ".rs"}
_ARCHIVES = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"}
_DEPTH = 4


@dataclass
class Entries:
    by_entrant: dict[str, list[Bot]] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)  # Each with the reason.

    @property
    def bots(self) -> list[Bot]:
        return [bot for bots in self.by_entrant.values() for bot in bots]


def find_entries(folder: Path, results: Path) -> Entries:
    with explained(folder, "read"):
        everything = sorted(folder.iterdir(), key=lambda path: _shown(path.name))
    usable = [path for path in children(folder) if path.resolve() != results.resolve()]
    imported = {name for path in usable if is_python(path) for name in sources.imports(path)}
    defining = player_files(folder, helpers_too=True)
    helpers = [p for p in usable if is_python(p) and p.stem in imported and p not in defining]
    barred = {path.resolve() for path in everything if path not in helpers}
    stems = Counter(_shown(path.stem if is_python(path) else path.name) for path in usable)

    entries = Entries()
    for path in everything:
        name = _shown(path.name)
        if is_python(path) and stems[_shown(path.stem)] == 1:
            name = _shown(path.stem)
        while name in entries.by_entrant:  # Two spellings of one accent.
            name += "'"
        if path in usable and path not in helpers and (bots := _entrants_bots(name, path, barred)):
            entries.by_entrant[name] = bots
        elif path.resolve() != results.resolve():
            entries.ignored.append(f"{_shown(path.name)}: {_why_ignored(path, helpers)}")
    if not entries.by_entrant:
        raise InputError(f"{folder} holds no entries: each is a .py file, or a folder with a bot")
    return entries


def _entrants_bots(name: str, path: Path, barred: set[Path]) -> list[Bot]:
    spec = str(path)
    try:
        if is_python(path):
            return [Bot(name, spec, sources.with_neighbours(path, None, barred))]
        bots = list(_bots_in(path, name, _DEPTH)) if path.is_dir() else []
        if not bots and path.is_dir():
            bots = _best_guess(path, name)
    except InputError as error:
        return [Bot(name, spec, None, problem=printable(str(error)))]
    return _called(name, bots)


def _called(name: str, bots: list[Bot]) -> list[Bot]:
    """A folder's only bot goes by the folder's name."""
    return [replace(bots[0], name=name)] if len(bots) == 1 else bots


def _bots_in(folder: Path, name: str, depth: int) -> Iterator[Bot]:
    if (folder / MANIFEST).is_file():
        yield Bot(name, str(folder), sources.whole_folder(folder, MANIFEST))
        return
    files = player_files(folder)
    for file in files:
        yield Bot(f"{name}/{_shown(file.stem)}", str(file), sources.whole_folder(folder, file.name))
    packages = {module for file in files for module in sources.imports(file)}
    for child in children(folder) if depth else ():
        if child.is_dir() and child.name not in packages:
            is_taken = any(file.stem == child.name for file in files)
            inner = f"{name}/{_shown(child.name)}{'/' * is_taken}"
            yield from _called(inner, list(_bots_in(child, inner, depth - 1)))


def _best_guess(folder: Path, name: str) -> list[Bot]:
    """Code with no bot that we can see is still somebody's entry, and deserves a reason."""
    code = [Path(f) for f in sources.whole_folder(folder, "").files if Path(f).suffix in _CODE]
    if len(code) == 1 and is_python(file := folder / code[0]):
        return [Bot(name, str(file), sources.whole_folder(file.parent, file.name))]
    problem = f"there is no {MANIFEST}, and no .py file with a subclass of Player"
    return [Bot(name, str(folder), None, problem=problem)] if code else []


def _why_ignored(path: Path, helpers: list[Path]) -> str:
    if sources.is_clutter(path):
        return "a hidden or system file"
    if path.is_symlink():
        return "a link; put a copy in its place"
    if path in helpers:
        return "a module that entries import"
    if path.suffix.lower() in _ARCHIVES:
        return "an archive; unpack it first"
    return "no code in it" if path.is_dir() else "not a .py file or a folder"


def _shown(name: str) -> str:
    """macOS writes an accent as a second character, and other systems do not."""
    return printable(unicodedata.normalize("NFC", name))
