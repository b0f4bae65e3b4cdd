"""What a bot is made of, found by reading its files and never by running them."""

import hashlib
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import rtoml

from cardtable.errors import InputError, NoBotError, printable
from cardtable.support.files.text import MEGABYTE, explained, read_text

BOT_MEGABYTES = 100
BOT_FILES = 2000
MANIFEST = "bot.toml"
CODE_MEGABYTES = 20

Command = str | list[str]  # Text is for the system's shell.

_CLASS = re.compile(r"^[ \t]*class\s+(\w+)\s*\(([^)]*)", re.MULTILINE)
_IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE)
_LITERAL = re.compile(r"""["']([^"'\n/\\]{1,100})[/"']""")
_TEST = re.compile(r"(.*/)?(tests?/.*|test_[^/]*|[^/]*_test\.py|tests?\.py|conftest\.py)")
_CLUTTER = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages")


@dataclass(frozen=True)
class Source:
    """The `files` under `folder` that a bot may see, and how to run it."""

    folder: Path
    files: tuple[str, ...]
    main: str  # A Python file, or the manifest.
    class_name: str | None = None
    sandbox: str = "off"  # The one that an installed copy runs in.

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

    def text(self) -> str:
        """Of a Python bot's main file."""
        return read_text(self.path, CODE_MEGABYTES)

    def generators(self) -> tuple[str, ...]:
        """The modules whose global random generators it may use."""
        files = [self.folder / name for name in self.files if name.lower().endswith(".py")]
        code = "\n".join(map(source_text, files))
        uses = {
            "random": re.search(r"\b(import\b.*|from +)\brandom\b", code),
            "numpy.random": "numpy" in code and "random" in code,
        }
        return tuple(module for module, is_used in uses.items() if is_used)

    def digest(self) -> str:
        digest = hashlib.sha256(f"{self.main}:{self.class_name}".encode(errors="replace"))
        for name, (data, _) in sorted(self.contents().items()):
            digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(data).digest())
        return digest.hexdigest()

    def commands(self) -> tuple[Command | None, Command]:
        """The manifest's `build`, if it has one, and its `run`."""
        try:
            # Not tomllib, whose memory grows with the square of a dotted key's length.
            manifest = rtoml.loads(read_text(self.path, megabytes=1))
        except (ValueError, RecursionError) as error:
            raise NoBotError(
                f"{MANIFEST} is not valid TOML: {printable(str(error), 200)}"
            ) from None
        if not manifest.get("run"):
            raise NoBotError(f'{MANIFEST} needs a command to run, like run = "./bot"')
        build = manifest.get("build")
        return _command("build", build) if build else None, _command("run", manifest["run"])


def _command(key: str, value: object) -> Command:
    words = [value] if isinstance(value, str) else value
    if isinstance(words, list) and all(isinstance(w, str) and "\0" not in w for w in words):
        return value if isinstance(value, str) else words
    raise NoBotError(f"{key} in {MANIFEST} must be a command, as text or as a list of words")


def source_text(path: Path) -> str:
    try:
        return read_text(path, CODE_MEGABYTES)
    except InputError:
        return ""  # Whoever runs it is told why.


def is_clutter(path: Path) -> bool:
    return is_clutter_name(path.name) or any(path.glob("pyvenv.cfg"))


def is_clutter_name(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def children(folder: Path) -> list[Path]:
    """Without clutter, and without links, which could lead to someone else's files."""
    with explained(folder, "read"):
        found = [path for path in folder.iterdir() if not (is_clutter(path) or path.is_symlink())]
        return sorted(path for path in found if path.is_file() or path.is_dir())


def is_test(file: str) -> bool:
    return bool(_TEST.fullmatch(file))


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def player_classes(files: Iterable[Path]) -> list[tuple[Path, str, set[str]]]:
    """The file, the name and the bases of each class that descends from a player."""
    texts = {path: source_text(path) for path in files}
    classes = [
        (path, name, set(re.findall(r"\w+", bases)))
        for path, text in texts.items()
        for name, bases in _CLASS.findall(text)
    ]
    players = {
        "Player",
        "TrickPlayer",
        "ShipPlayer",
        "AutoPlayer",
        "MixedPlayer",
        "PolicyPlayer",
        "SearchPlayer",
        "Advisor",
    }
    players.update(*(re.findall(r"Player\s+as\s+(\w+)", text) for text in texts.values()))
    while more := {name for _, name, bases in classes if bases & players} - players:
        players |= more
    return [each for each in classes if each[2] & players]


def bots_in(folder: Path) -> list[tuple[Path, Source]]:
    """Each bot at any depth, with its place within the folder. Python bots get the whole folder."""
    if (folder / MANIFEST).is_file():
        return [(Path(), whole_folder(folder, MANIFEST))]
    files = [Path(name) for name in whole_folder(folder, "").files]
    built = [file.parent for file in files if file.name == MANIFEST]
    built = [place for place in built if not any(other in place.parents for other in built)]
    code = [f for f in files if is_python(folder / f) and not any(b in f.parents for b in built)]
    classes = player_classes(folder / file for file in code)
    found = {path for path, _, _ in classes}
    real = {path for path in found if not is_test(path.relative_to(folder).as_posix())} or found
    # A file is there for others if they import it and build on its player.
    bases = {
        path
        for path, name, _ in classes
        for user, _, parents in classes
        if user in real - {path} and name in parents and _mentions(user, path)
    }
    mains = [path.relative_to(folder) for path in sorted(real - bases or real)]
    if not (mains or built) and len(code) == 1:  # Running it will show what is amiss.
        mains = code
    return [
        *((main, whole_folder(folder, main.as_posix())) for main in mains),
        *((place / MANIFEST, whole_folder(folder / place, MANIFEST)) for place in built),
    ]


def _mentions(user: Path, module: Path) -> bool:
    name = module.parent.name if module.stem == "__init__" else module.stem
    return bool(
        re.search(rf"^\s*(from|import)\b.*\b{re.escape(name)}\b", source_text(user), re.MULTILINE)
    )


def imports(path: Path) -> set[str]:
    return {
        part.split()[0].partition(".")[0]
        for origin, modules in _IMPORT.findall(source_text(path))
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
            modules, names = imports(file), set(_LITERAL.findall(source_text(file)))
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
