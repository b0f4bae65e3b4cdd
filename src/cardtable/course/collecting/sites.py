"""Whose files are whose, in each site's download."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

import msgspec
import yaml
from msgspec import Struct

from cardtable.catalog import sources
from cardtable.catalog.entries import shared_modules
from cardtable.catalog.sources import children, is_python, source_text
from cardtable.course.collecting.archives import ARCHIVE
from cardtable.course.collecting.likeness import is_code
from cardtable.course.matching import Register
from cardtable.course.students import Identity, Site
from cardtable.errors import InputError, printable, quoted
from cardtable.support.files.text import read_text

_CANVAS_ENDING = r"_(?:(?P<file>\d+)_(?P<name>.+)|(?:text|link)\.html)"
_CANVAS = re.compile(rf"_(?P<late>LATE_|late_)?(?P<user>\d+){_CANVAS_ENDING}", re.DOTALL)
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<user>[^\W_]{{5}}){_CANVAS_ENDING}", re.DOTALL)
# What Canvas adds to a name that it has seen: a count, and from the eighth time a UUID.
_CANVAS_COPY = re.compile(
    r"(?<=.)(-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d{1,3})+(?=(\.\w+)*$)"
)
_CANVAS_TESTER = "studenttest", "teststudent"
# The group of those who are in no group has no number.
_MOODLE = re.compile(r"(.*?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)", re.DOTALL)
_GRADESCOPE = "submission_metadata.yml"
_TEMPLATE = re.compile(r"(.*[-_])?(template|starter([-_]code)?)", re.IGNORECASE)
_HANDED_IN = re.compile(
    rf"\.(py|java|js|cpp|cc)(\.txt)?$|\.(ipynb|7z|rar)$|{ARCHIVE.pattern}", re.IGNORECASE
)
_LITERAL = re.compile(r"""["']([^"'\n/\\]{1,100})[/"']""")


@dataclass
class Submission:
    """`uploads` are files or folders, the latest last, each with the name that it should have."""

    people: list[Identity]
    uploads: list[tuple[Path, str]]
    late: bool = False
    time: datetime | None = None


@dataclass
class Download:
    site: Site
    submissions: list[Submission]
    strays: list[Path] = field(default_factory=list)  # They are nobody's.
    templates: list[Path] = field(default_factory=list)


def read_download(folder: Path, register: Register, was_zipped: bool) -> Download:
    """Where a name can be read in two ways, the `register` of the class decides."""
    levels = [children(folder)]
    while len(inner := [path for path in levels[-1] if path.is_dir()]) == 1 and len(levels) < 5:
        if any(_HANDED_IN.search(path.name) for path in levels[-1]):
            break
        levels.append(children(inner[0]))
    for paths in levels:
        if found := _gradescope(paths) or _moodle(paths) or _canvas(paths, register):
            return found
    for paths in reversed(levels):
        if found := _classroom(paths, register):
            return found
    return _plain(levels[1] if was_zipped and len(levels) > 1 else levels[0], register)


def read_time(text: str) -> datetime:
    """Without a zone it is this machine's time, and a day alone lasts to its end."""
    plain = re.sub(r" ?(UTC|Z)$", "Z", re.sub(r" (?=[-+]\d\d:?\d\d$)", "", text.strip()))
    try:
        return datetime.fromisoformat(plain if plain[10:] else f"{plain} 23:59:59").astimezone()
    except (ValueError, OverflowError, OSError):
        raise InputError(f"write a time like 2026-03-01 17:00, not {quoted(text)}") from None


def _shown(name: str) -> str:
    return printable(unicodedata.normalize("NFC", name).strip(), 200)


def _canvas(paths: Sequence[Path], register: Register) -> Download | None:
    found = {path: each for path in paths if (each := _canvas_name(path.name, register))}
    strays = [path for path in paths if path not in found]
    if len(found) <= sum(path.is_dir() or bool(_HANDED_IN.search(path.name)) for path in strays):
        return None
    by_user = defaultdict(list)
    for path in sorted(found, key=lambda path: int(found[path][1]["file"] or 0)):  # Ids only grow.
        by_user[found[path][0].id].append(path)
    submissions = []
    for files in by_user.values():
        code = "\n".join(source_text(p) for p in files if is_code(p) or p.suffix == ".ipynb")
        uploads = [(p, _before_canvas(found[p][1]["name"] or p.name, code)) for p in files]
        person, latest = found[files[-1]]
        if person.name not in _CANVAS_TESTER:
            submissions.append(Submission([person], uploads, late=bool(latest["late"])))
    return Download("Canvas", submissions, strays)


def _canvas_name(name: str, register: Register) -> tuple[Identity, re.Match[str]] | None:
    """In `team_1_14_900_bot.py`, either 1 or 14 may be the user."""
    readings = [
        (Identity(_shown(name[:cut]) or found["user"], found["user"], "Canvas"), found)
        for cut in range(len(name))
        if (found := _CANVAS.fullmatch(name, cut))
    ]
    if found := _ANONYMOUS.fullmatch(name):
        readings.insert(0, (Identity(f"anon_{found['user']}", found["user"], "Canvas"), found))
    return max(readings, key=lambda reading: register.fit(reading[0]), default=None)


def _before_canvas(name: str, code: str) -> str:
    """Canvas calls a second `bot.py` `bot-1.py`, but the code may really ask for `table-1.csv`."""
    is_asked_for = name in code and not name.endswith((".py", ".java"))
    return name if is_asked_for else _CANVAS_COPY.sub("", name)


def _moodle(paths: Sequence[Path]) -> Download | None:
    by_person: dict[Identity, Submission] = {}
    strays = []
    for path in paths:
        if found := _MOODLE.fullmatch(path.name):
            person = Identity(_shown(found[1] or found[2] or "_"), found[2] or "", "Moodle")
            submission = by_person.setdefault(person, Submission([person], []))
            submission.uploads.append((path, found[3] or ("" if path.is_dir() else path.name)))
        else:
            strays.append(path)
    return Download("Moodle", list(by_person.values()), strays) if by_person else None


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
            Identity(_shown(p.name or p.email), _shown(p.sid or p.email), "Gradescope", (p.email,))
            for p in each.submitters
        ]
        uploads = (
            [(path, "" if path.is_dir() else name)] if (path := by_name.pop(name, None)) else []
        )
        time = read_time(each.created_at) if each.created_at else None
        submissions.append(Submission(people or [Identity(_shown(name))], uploads, time=time))
    return Download("Gradescope", list(_latest(submissions)), list(by_name.values()))


def _latest(submissions: Sequence[Submission]) -> Iterator[Submission]:
    seen: set[tuple[str, str]] = set()
    for each in sorted(submissions, key=lambda s: -s.time.timestamp() if s.time else 0):
        each.people = [person for person in each.people if (person.name, person.id) not in seen]
        seen.update((person.name, person.id) for person in each.people)
        if each.people:
            yield each


def _classroom(paths: Sequence[Path], register: Register) -> Download | None:
    folders = [path for path in paths if path.is_dir()]
    repositories = {each.repository.casefold() for each in register.students}
    listed = {path for path in folders if path.name.casefold() in repositories}
    start = _common_start(folders)
    templates = [
        path
        for path in folders
        if path not in listed
        and (_TEMPLATE.fullmatch(path.name) or (folders[1:] and f"{path.name}-" == start))
    ]
    clones = [path for path in folders if path not in templates]
    start = _common_start(clones)
    # All the logins may begin alike, and then that part is not the assignment's name.
    cuts = [cut + 1 for cut, sign in enumerate(start) if sign == "-"]
    cuts = [cut for cut in cuts if all(path.name[cut:] for path in clones)]
    if not (cuts or listed) or any(is_python(path) for path in paths):
        return None
    shared = set.intersection(*({each.name for each in path.iterdir()} for path in clones))
    has_logins = any(each.person.site == "GitHub Classroom" for each in register.students)
    # `gh classroom clone` puts bot-ann in bot-submissions.
    by_gh = [cut for cut in cuts if clones[0].parent.name == f"{start[:cut]}submissions"]
    is_cloned = by_gh or ".git" in shared
    # Folders like team-a and team-b are no clones, unless they have more than a bot in common.
    if not (has_logins or templates or is_cloned or len(shared) > 1 < len(clones)):
        return None

    def owner(clone: Path, cut: int) -> Identity:
        login = _shown(clone.name[cut:])
        return Identity(login, login, "GitHub Classroom", repository=_shown(clone.name))

    def fit(cut: int) -> int:
        return sum(register.fit(owner(clone, cut)) for clone in clones)

    best = max(by_gh or reversed(cuts), key=fit, default=0)
    submissions = [Submission([owner(clone, best)], [(clone, "")]) for clone in clones]
    strays = [path for path in paths if not path.is_dir()]
    return Download("GitHub Classroom", submissions, strays, templates)


def _common_start(paths: Sequence[Path]) -> str:
    return os.path.commonprefix([f"{path.name}-" for path in paths])  # noqa: RUF071 (mere names)


def _plain(paths: Sequence[Path], register: Register) -> Download:
    templates = [path for path in paths if _TEMPLATE.fullmatch(_HANDED_IN.sub("", path.name))]
    given = {*shared_modules(paths), *templates}
    own = [path for path in paths if path.is_dir() or _HANDED_IN.search(path.name)]
    own = [path for path in own if path not in given]
    beside = {path.name: path for path in set(paths).difference(own)}
    by_name: dict[str, Submission] = {}
    for path in own:
        name = _shown(path.name if path.is_dir() else _HANDED_IN.sub("", path.name))
        if not register.fit(Identity(name)):  # Or the number is their id, and not that of a copy.
            name = re.sub(r" ?\(\d\d?\)$", "", name) or _shown(path.name)
        uploads = [(path, "")] if path.is_dir() else list(_with_what_it_names(path, beside))
        by_name.setdefault(name, Submission([Identity(name)], [])).uploads += uploads
    used = {path for each in by_name.values() for path, _ in each.uploads} | given
    return Download("", list(by_name.values()), [p for p in paths if p not in used], templates)


def _with_what_it_names(file: Path, beside: Mapping[str, Path]) -> Iterator[tuple[Path, str]]:
    """The modules that it imports and the data that it opens, which the class may share."""
    taken = [file]
    for path in taken:  # It grows as modules import others.
        if is_python(path):
            modules = {
                module + ending for module in sources.imports(path) for ending in ("", ".py")
            }
            names = modules | set(_LITERAL.findall(source_text(path)))
            taken += [beside[n] for n in sorted(names) if n in beside and beside[n] not in taken]
    for path in taken:
        inside = sources.whole_folder(path, "").files if path.is_dir() else [""]
        yield from ((path / name, Path(path.name, name).as_posix()) for name in inside)
