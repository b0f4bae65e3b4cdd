"""The entries in a folder of submissions, as a course site exports it."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import Struct

from cardtable.catalog import sources
from cardtable.catalog.bots import Bot
from cardtable.catalog.libraries import is_library
from cardtable.catalog.sources import MANIFEST, children, is_python
from cardtable.errors import InputError, printable
from cardtable.support.files.text import explained, read_json

COLLECTED, COLLECTED_CSV = "collected.json", "collected.csv"
UNFINISHED = ".collect-unfinished"  # While it is there, entries may be part old and part new.

_CODE = {".py", ".ipynb", ".c", ".cc", ".cpp", ".cs", ".go", ".java", ".js", ".rs"}
_ARCHIVES = {".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"}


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
    if (folder / UNFINISHED).exists():
        raise InputError(f"collect was stopped before it finished {folder}: give its command again")
    usable = [path for path in children(folder) if path.resolve() != results.resolve()]
    helpers = shared_modules(usable)
    set_aside = _set_aside(folder)
    barred = {path.resolve() for path in everything if path not in helpers}
    stems = Counter(_shown(path.stem if is_python(path) else path.name) for path in usable)

    entries = Entries()
    for path in everything:
        if path.name in (COLLECTED, COLLECTED_CSV):
            continue
        name = _shown(path.name)
        if is_python(path) and stems[_shown(path.stem)] == 1:
            name = _shown(path.stem)
        while name in entries.by_entrant:  # Two spellings of one accent.
            name += "'"
        is_entry = path in usable and path not in helpers
        if is_entry and (bots := _entrants_bots(name, path, barred, set_aside)):
            entries.by_entrant[name] = bots
        elif path.resolve() != results.resolve():
            entries.ignored.append(f"{_shown(path.name)}: {_why_ignored(path, helpers)}")
    if not entries.by_entrant:
        raise InputError(f"{folder} holds no entries: each is a .py file, or a folder with a bot")
    return entries


def shared_modules(paths: Sequence[Path]) -> list[Path]:
    """The teacher's own modules, which lie among the entries that import them."""
    imported = {n for path in paths if is_python(path) for n in sources.imports(path) - {path.stem}}
    # Whoever imports `statistics` means the library, and not a classmate's file of that name.
    imported = {name for name in imported if not is_library(name)}
    return [path for path in paths if path.stem in imported and _is_module(path)]


class _Collected(Struct):
    set_aside: list[str] = []


def _set_aside(folder: Path) -> set[Path]:
    """The starters that `collect` left in place, since a student's bot may import them."""
    if not (folder / COLLECTED).exists():
        return set()
    return {folder / path for path in read_json(folder / COLLECTED, _Collected).set_aside}


def _is_module(path: Path) -> bool:
    """Python with no player in it."""
    files = [path] if is_python(path) else list(path.rglob("*.py"))
    return bool(files) and not sources.player_classes(files) and not any(path.glob(MANIFEST))


def _entrants_bots(name: str, path: Path, barred: set[Path], set_aside: set[Path]) -> list[Bot]:
    try:
        if not path.is_dir():
            return (
                [Bot(name, str(path), sources.with_neighbours(path, None, barred))]
                if is_python(path)
                else []
            )
        found = sources.bots_in(path)
        found = [
            (place, source) for place, source in found if source.path not in set_aside
        ] or found
        places = [place for place, _ in found]
        bots = [Bot(name + _within(place, places), str(path), source) for place, source in found]
        return bots or _without_a_bot(name, path)
    except InputError as error:
        return [Bot(name, str(path), None, problem=printable(str(error)))]


def _within(place: Path, places: list[Path]) -> str:
    """As much of a bot's path as tells it from the entrant's other bots."""
    if len(places) == 1:
        return ""
    folders = [
        each for each in reversed(place.parents) if sum(each in p.parents for p in places) == 1
    ]
    is_clear = not any(place.with_suffix("") in other.parents for other in places)
    return "/" + _shown(
        (folders[0] if folders else place.with_suffix("") if is_clear else place).as_posix()
    )


def _without_a_bot(name: str, folder: Path) -> list[Bot]:
    """Code with no bot that we can see is still somebody's entry, and deserves a reason."""
    suffixes = {Path(file).suffix.lower() for file in sources.whole_folder(folder, "").files}
    if suffixes & _ARCHIVES:
        problem = "it holds an archive: unpack it first"
    else:
        problem = f"there is no {MANIFEST}, and no .py file with a subclass of Player"
    return [Bot(name, str(folder), None, problem=problem)] if suffixes & (_CODE | _ARCHIVES) else []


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
