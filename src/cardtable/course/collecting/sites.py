"""Whose files are whose, in each site's download."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import msgspec
import yaml
from msgspec import Struct

from cardtable.catalog import sources
from cardtable.catalog.entries import shared_modules
from cardtable.catalog.sources import children, is_python
from cardtable.catalog.workspace import source_text
from cardtable.course.collecting.archives import ARCHIVE
from cardtable.course.students import Person, Site
from cardtable.errors import InputError, printable, quoted
from cardtable.support.files import read_text

_CANVAS = re.compile(r"(.*?)_(?:(LATE|late)_)?(\d+)_(?:(\d+)_(.+)|(?:text|link)\.html)", re.DOTALL)
_MOODLE = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+_?(.*)", re.DOTALL)
_GRADESCOPE = "submission_metadata.yml"
_TEMPLATE = re.compile(r"(.*[-_])?(template|starter([-_]code)?)", re.IGNORECASE)
_HANDED_IN = re.compile(r"\.(py|py\.txt|ipynb|7z|rar)$|" + ARCHIVE.pattern, re.IGNORECASE)


@dataclass
class Submission:
    """`uploads` are files or folders, the latest last, each with the name that it should have."""

    people: list[Person]
    uploads: list[tuple[Path, str]]
    late: bool = False
    time: datetime | None = None


@dataclass
class Download:
    site: Site
    submissions: list[Submission]
    strays: list[Path] = field(default_factory=list)  # They are nobody's.
    templates: list[Path] = field(default_factory=list)


def read_download(folder: Path, logins: Collection[str], was_zipped: bool) -> Download:
    """`logins` are the class's names on GitHub, if the roster has them."""
    levels = [children(folder)]
    while len(inner := [path for path in levels[-1] if path.is_dir()]) == 1 and len(levels) < 5:
        if any(_HANDED_IN.search(path.name) for path in levels[-1]):
            break
        levels.append(children(inner[0]))
    for paths in levels:
        if found := _gradescope(paths) or _moodle(paths) or _canvas(paths):
            return found
    for paths in reversed(levels):
        if found := _classroom(paths, logins):
            return found
    return _plain(levels[1] if was_zipped and len(levels) > 1 else levels[0])


def read_time(text: str) -> datetime:
    """Without a zone it is this machine's time, and a day alone lasts to its end."""
    plain = re.sub(r" ?(UTC|Z)$", "Z", re.sub(r" (?=[-+]\d\d:?\d\d$)", "", text.strip()))
    try:
        return datetime.fromisoformat(plain + " 23:59:59" * (len(plain) <= 10)).astimezone()
    except (ValueError, OverflowError, OSError):
        raise InputError(f"write a time like 2026-03-01 17:00, not {quoted(text)}") from None


def _shown(name: str) -> str:
    return printable(unicodedata.normalize("NFC", name).strip(), 200)


def _canvas(paths: Sequence[Path]) -> Download | None:
    found = {path: each for path in paths if (each := _CANVAS.fullmatch(path.name))}
    strays = [path for path in paths if path not in found]
    if len(found) <= sum(path.is_dir() or bool(_HANDED_IN.search(path.name)) for path in strays):
        return None
    by_user = defaultdict(list)
    for path in sorted(found, key=lambda path: int(found[path][4] or 0)):  # File ids only grow.
        by_user[found[path][3]].append(path)
    submissions = []
    for user, files in by_user.items():
        code = "\n".join(source_text(path) for path in files if path.suffix in (".py", ".ipynb"))
        uploads = [(path, _before_canvas(found[path][5] or path.name, code)) for path in files]
        latest = found[files[-1]]
        person = Person(_shown(latest[1]) or user, user, "Canvas")
        submissions.append(Submission([person], uploads, late=bool(latest[2])))
    return Download("Canvas", submissions, strays)


def _before_canvas(name: str, code: str) -> str:
    """Canvas calls a second `bot.py` `bot-1.py`, but the code may really ask for `table-1.csv`."""
    if not name.endswith(".py") and name in code:
        return name
    return re.sub(r"(?<=.)(-\d{1,3})+(?=(\.\w+)*$)", "", name)


def _moodle(paths: Sequence[Path]) -> Download | None:
    by_number: dict[str, Submission] = {}
    strays = []
    for path in paths:
        if found := _MOODLE.fullmatch(path.name):
            person = Person(_shown(found[1]) or found[2], found[2], "Moodle")
            submission = by_number.setdefault(found[2], Submission([person], []))
            submission.uploads.append((path, found[3] or ("" if path.is_dir() else path.name)))
        else:
            strays.append(path)
    return Download("Moodle", list(by_number.values()), strays) if by_number else None


class _Submitter(Struct, rename=lambda name: f":{name}"):
    name: str = ""
    sid: str = ""
    email: str = ""


class _Metadata(Struct, rename=lambda name: f":{name}"):
    submitters: list[_Submitter]
    created_at: str = ""


def _gradescope(paths: Sequence[Path]) -> Download | None:
    by_name = {path.name: path for path in paths}
    if not (file := by_name.pop(_GRADESCOPE, None)):
        return None
    try:
        # This loader makes only text, so an id keeps its zeros, and Ruby's tags do no harm.
        metadata = yaml.load(read_text(file, megabytes=50), yaml.BaseLoader)
        listed = msgspec.convert(metadata, dict[str, _Metadata])
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError) as error:
        reason = printable(" ".join(str(error).split()), 200)
        raise InputError(f"cannot read {_GRADESCOPE} ({reason}): export it again") from None
    submissions = []
    for name, each in listed.items():
        people = [
            Person(_shown(p.name or p.email), _shown(p.sid or p.email), "Gradescope", (p.email,))
            for p in each.submitters
        ]
        uploads = (
            [(path, "" if path.is_dir() else name)] if (path := by_name.pop(name, None)) else []
        )
        time = read_time(each.created_at) if each.created_at else None
        submissions.append(Submission(people or [Person(_shown(name))], uploads, time=time))
    return Download("Gradescope", list(_latest(submissions)), list(by_name.values()))


def _latest(submissions: Sequence[Submission]) -> Iterator[Submission]:
    seen: set[tuple[str, str]] = set()
    for each in sorted(submissions, key=lambda s: -s.time.timestamp() if s.time else 0):
        each.people = [person for person in each.people if (person.name, person.id) not in seen]
        seen.update((person.name, person.id) for person in each.people)
        if each.people:
            yield each


def _classroom(paths: Sequence[Path], logins: Collection[str]) -> Download | None:
    folders = [path for path in paths if path.is_dir()]
    templates = [
        path
        for path in folders
        if _TEMPLATE.fullmatch(path.name)
        or (len(folders) > 1 and all(f"{o.name}-".startswith(f"{path.name}-") for o in folders))
    ]
    clones = [path for path in folders if path not in templates]
    start = os.path.commonprefix([path.name for path in clones])  # noqa: RUF071 (names, not paths)
    prefix = start[: start.rfind("-") + 1]
    if not prefix or any(is_python(path) for path in paths):
        return None
    shared = set.intersection(*({each.name for each in path.iterdir()} for path in clones))
    # Folders like team-a and team-b are no clones, unless they have more than a bot in common.
    if not (logins or templates or ".git" in shared or len(shared) > 1 < len(clones)):
        return None
    submissions = []
    for path in clones:
        # All the logins may begin alike, and then that part is not the assignment's name.
        endings = [path.name[cut + 1 :] for cut, sign in enumerate(prefix) if sign == "-"]
        login = _shown(next((each for each in endings if each.casefold() in logins), endings[-1]))
        submissions.append(Submission([Person(login, login, "GitHub Classroom")], [(path, "")]))
    strays = [path for path in paths if path not in folders]
    return Download("GitHub Classroom", submissions, strays, templates)


def _plain(paths: Sequence[Path]) -> Download:
    modules = shared_modules(paths)
    templates = [path for path in paths if _TEMPLATE.fullmatch(path.name.removesuffix(".py"))]
    own = [path for path in paths if path.is_dir() or _HANDED_IN.search(path.name)]
    own = [path for path in own if path not in modules and path not in templates]
    barred, used = {path.resolve() for path in own}, {*own, *modules, *templates}
    by_name: dict[str, Submission] = {}
    for path in own:
        name = path.name if path.is_dir() else _HANDED_IN.sub("", path.name)
        name = _shown(re.sub(r" ?\(\d+\)$", "", name)) or _shown(path.name)
        uploads = [(path, "" if path.is_dir() else path.name)]
        if is_python(path):
            files = sources.with_neighbours(path, None, barred).files
            uploads = [(path.parent / file, file) for file in files]
            used.update(path.parent / Path(file).parts[0] for file in files)
        by_name.setdefault(name, Submission([Person(name)], [])).uploads += uploads
    return Download("", list(by_name.values()), [p for p in paths if p not in used], templates)
