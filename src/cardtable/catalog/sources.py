"""What a bot is made of, found by reading its files and never by running them."""

import hashlib
import os
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from cardtable.errors import InputError, NoBotError, printable
from cardtable.files import MEGABYTE, explained, read_text

BOT_MEGABYTES = 100
BOT_FILES = 2000
MANIFEST = "bot.toml"

_CLASS = re.compile(r"^[ \t]*class\s+(\w+)\s*\(([^)]*)", re.MULTILINE)
_IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)
_LITERAL = re.compile(r"""["']([^"'\n/\\]{1,100})[/"']""")
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "venv")


@dataclass(frozen=True)
class Source:
    """The `files` under `folder` that a bot may see, and how to run it."""

    folder: Path
    files: tuple[str, ...]
    main: str  # A Python file, or the manifest.
    class_name: str | None = None

    @property
    def path(self) -> Path:
        return self.folder / self.main

    @property
    def is_python(self) -> bool:
        return self.main != MANIFEST

    def contents(self) -> dict[str, tuple[bytes, bool]]:
        """Each file's bytes, and whether it is executable."""
        with explained(self.folder, "read"):
            paths = {name: self.folder / name for name in self.files}
            if sum(path.stat().st_size for path in paths.values()) > BOT_MEGABYTES * MEGABYTE:
                raise NoBotError(f"the bot's files are larger than the limit, {BOT_MEGABYTES} MB")
            return {name: (p.read_bytes(), os.access(p, os.X_OK)) for name, p in paths.items()}

    def digest(self) -> str:
        digest = hashlib.sha256(f"{self.main}:{self.class_name}".encode(errors="replace"))
        for name, (data, _) in sorted(self.contents().items()):
            digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(data).digest())
        return digest.hexdigest()

    def commands(self) -> tuple[list[str] | None, list[str]]:
        """The manifest's `build`, if it has one, and its `run`."""
        try:
            manifest = tomllib.loads(read_text(self.path, megabytes=1))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise NoBotError(
                f"{MANIFEST} is not valid TOML: {printable(str(error), 200)}"
            ) from None
        if not manifest.get("run"):
            raise NoBotError(f'{MANIFEST} needs a command to run, like run = "./bot"')
        build = manifest.get("build")
        return _command("build", build) if build else None, _command("run", manifest["run"])


def _command(key: str, value: object) -> list[str]:
    words = ["/bin/sh", "-c", value] if isinstance(value, str) else value
    if isinstance(words, list) and all(isinstance(w, str) and "\0" not in w for w in words):
        return words
    raise NoBotError(f"{key} in {MANIFEST} must be a command, as text or as a list of words")


def is_clutter(path: Path) -> bool:
    return path.name.startswith(".") or path.name in _CLUTTER


def children(folder: Path) -> list[Path]:
    """Without clutter, and without links, which could lead to someone else's files."""
    with explained(folder, "read"):
        found = [path for path in folder.iterdir() if not (is_clutter(path) or path.is_symlink())]
        return sorted(path for path in found if path.is_file() or path.is_dir())


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def player_files(folder: Path, helpers_too: bool = False) -> list[Path]:
    """The Python files that define a player and are not there for another of them to import."""
    texts = {path: _text(path) for path in children(folder) if is_python(path)}
    classes = [
        (path, name, set(re.findall(r"\w+", bases)))
        for path, text in texts.items()
        for name, bases in _CLASS.findall(text)
    ]
    players = {"Player", "TrickPlayer", "ShipPlayer", "AutoPlayer"}
    players.update(*(re.findall(r"Player\s+as\s+(\w+)", text) for text in texts.values()))
    while more := {name for _, name, bases in classes if bases & players} - players:
        players |= more
    found = sorted({path for path, _, bases in classes if bases & players})
    if helpers_too:
        return found
    wanted = {name for path in found for name in imports(path) - {path.stem}}
    return [path for path in found if path.stem not in wanted] or found


def imports(path: Path) -> set[str]:
    return {
        part.split()[0].partition(".")[0]
        for origin, modules in _IMPORT.findall(_text(path))
        for part in (origin or modules).split(",")
        if part.strip()
    }


def whole_folder(folder: Path, main: str) -> Source:
    return Source(folder, _listing(folder, children(folder)), main)


def with_neighbours(path: Path, class_name: str | None, barred: Collection[Path]) -> Source:
    """A file, with the modules beside it that it imports and the data files that it names.

    Its folder may hold anything else, so it gets no more than that, and nothing that is `barred`.
    """
    with explained(path, "read"):
        path.stat()
    beside = [each for each in children(path.parent) if each.resolve() not in barred]
    taken = [path]
    for file in taken:  # It grows as modules import others.
        if is_python(file):
            modules, names = imports(file), set(_LITERAL.findall(_text(file)))
            for each in beside:
                is_module = is_python(each) or each.is_dir()
                is_named = each.name in names and not is_python(each)
                if each not in taken and (is_named or (is_module and each.stem in modules)):
                    taken.append(each)
    return Source(path.parent, _listing(path.parent, taken, barred), path.name, class_name)


def _listing(folder: Path, paths: Iterable[Path], barred: Collection[Path] = ()) -> tuple[str, ...]:
    def files(path: Path, depth: int) -> Iterator[Path]:
        if not path.is_dir():
            yield path
        elif depth < 20:
            for child in children(path):
                if child.resolve() not in barred:
                    yield from files(child, depth + 1)

    names: list[str] = []
    for file in (file for path in paths for file in files(path, 0)):
        names.append(file.relative_to(folder).as_posix())
        if len(names) > BOT_FILES:
            raise NoBotError(f"the bot has more files than the limit, {BOT_FILES:,}")
    return tuple(names)


def _text(path: Path) -> str:
    try:
        return read_text(path, megabytes=20)
    except InputError:
        return ""  # Whoever runs it is told why.
