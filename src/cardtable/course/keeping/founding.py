"""Starting a course: a whole folder, or none."""

import json
import shutil
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import jinja2

from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.course.keeping.database import DATABASE, CourseDatabase
from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.links import LINKS, PrivateLink, enrol, students_in
from cardtable.course.keeping.people import People
from cardtable.course.rosters import Listed
from cardtable.course.settings import SETTINGS, CourseSettings, read_settings
from cardtable.engine.options import option_text
from cardtable.errors import InputError, printable, quoted
from cardtable.support.files.text import explained, read_text, write_text

_TEMPLATE = Path(__file__).parents[1] / "templates" / SETTINGS
_WEEKS = 4


@dataclass(frozen=True)
class NewCourse:
    students: list[PrivateLink]
    teacher: PrivateLink


def new_course(
    folder: Path,
    game: str,
    roster: Path,
    *,
    options: Mapping[str, object] | None = None,
    address: str | None = None,
) -> NewCourse:
    with explained(folder, "write"):
        if folder.exists() and any(folder.iterdir()):
            raise InputError(f"{folder} has files in it already: name a new folder")
    students, wanted = students_in(roster), CourseSettings(game, options=dict(options or {}))
    if address is not None:
        scheme, _, host = address.rstrip("/").partition("://")
        if scheme not in ("http", "https") or not host or "/" in host or " " in host:
            raise InputError(f"write an address like https://bots.example, not {quoted(address)}")
        wanted.address = address
    text = _settings_text(wanted, students)
    with explained(folder, "write"):
        folder.absolute().parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".cardtable-", dir=folder.absolute().parent) as scratch:
            (draft := Path(scratch, "course")).mkdir(0o700)
            if wanted.game_file():
                shutil.copy(wanted.game_file(), draft)
            write_text(draft / SETTINGS, text)
            made = _enrol(draft, students)
            Course(draft).close()  # This forms the teams.
            folder.mkdir(0o700, exist_ok=True)
            for file in sorted(draft.iterdir(), key=lambda file: file.name == DATABASE):
                shutil.move(file, folder)
    return made


def _enrol(folder: Path, students: Sequence[Listed]) -> NewCourse:
    address = read_settings(folder / SETTINGS).address.rstrip("/")
    with closing(CourseDatabase(folder / DATABASE)) as database, database.transaction():
        people = People(database)
        links = enrol(people, [each.person for each in students], address, folder / LINKS)
        path = people.new_link(None)
    return NewCourse(links, PrivateLink("Teacher", "", "", path, address + path))


def _settings_text(wanted: CourseSettings, students: Sequence[Listed]) -> str:
    game = wanted.load_game(Path())
    teams = defaultdict(list)
    for each in students:
        if each.group:
            teams[_toml(each.group)].append(_toml(each.person.id or each.person.name))
    dates = [date.today() + timedelta(weeks=week) for week in range(1, _WEEKS + 1)]
    usual = {name: value for name, value in game.options().items() if name not in wanted.options}
    template = jinja2.Environment(keep_trailing_newline=True).from_string(read_text(_TEMPLATE, 1))
    return template.render(
        title=_toml(f"{game.title or game.name.capitalize()} competition"),
        address=_toml(wanted.address),
        game=_toml(Path(wanted.game).name if wanted.game_file() else game.name),
        baselines=[_toml(name) for name in ("random", "heuristic") if name in game.bots()],
        games=2000 if ranking_unit(game) else 100,  # A few large pots decide a short match.
        options=[(name, _toml(text)) for name, text in wanted.option_texts().items()],
        usual=[(name, _toml(option_text(value))) for name, value in usual.items()],
        teams=list(teams.items()),
        rounds=[
            (f"Week {week}", f"{day} 17:00", f"{day + timedelta(days=2)} 17:00")
            for week, day in enumerate(dates, 1)
        ],
    )


def _toml(text: str) -> str:
    return json.dumps(printable(text), ensure_ascii=False)
