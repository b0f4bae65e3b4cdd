"""Enrolling students, and the list of private links for a mail merge."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from cardtable.course.keeping.folder import open_database
from cardtable.course.keeping.people import Directory, People
from cardtable.course.rosters import Listed, read_roster
from cardtable.course.settings import SETTINGS, read_settings
from cardtable.course.students import Identity
from cardtable.errors import InputError, quoted
from cardtable.support.files.text import explained, write_csv

LINKS = "links.csv"


@dataclass(frozen=True)
class PrivateLink:
    name: str
    id: str
    email: str
    path: str
    link: str


@dataclass(frozen=True)
class Enrolment:
    """The `file` lists the new `students`."""

    students: list[PrivateLink]
    file: Path | None
    notices: list[str]


def students_in(roster: Path) -> list[Listed]:
    students = read_roster(roster).students
    for reference, times in Counter(_key(each.person) for each in students).items():
        if times > 1:
            raise InputError(
                f"{roster} lists {quoted(reference)} {times} times: give each student one row, "
                "and namesakes an ID"
            )
    return students


def enrol(people: People, new: Sequence[Identity], address: str, file: Path) -> list[PrivateLink]:
    """Call it in a transaction, so that nobody is enrolled whose link was not written down."""
    links = []
    for person in new:
        path = people.new_link(people.add(person))
        email = next((word for word in (person.id, *person.other_ids) if "@" in word), "")
        links.append(PrivateLink(person.name, person.id, email, path, address.rstrip("/") + path))
    with explained(file, "write"):
        file.touch(0o600)
    rows = ([each.name, each.id, each.email, each.link, each.path] for each in links)
    write_csv(file, [["name", "id", "email", "link", "path"], *rows])
    return links


def add_students(folder: Path, roster: Path) -> Enrolment:
    """Those of the roster who are not in the course yet. Nobody is ever taken out."""
    listed = students_in(roster)
    with closing(open_database(folder)) as database, database.transaction():
        people, address = People(database), read_settings(folder / SETTINGS).address
        members = people.members()
        known = {_key(each.person) for each in members}
        new = [each for each in listed if _key(each.person) not in known]
        if not new:
            return Enrolment([], None, [])
        names = {each.person.name.casefold() for each in members}
        notices = [
            f"{each.person.name} has a namesake in the course, and is taken for another student."
            for each in new
            if each.person.name.casefold() in names
        ]
        if any(each.group for each in new):
            notices.append(f"Put the new students into their teams in {folder / SETTINGS}.")
        files = (folder / f"links-{number}.csv" for number in range(2, 10**6))
        file = next(file for file in files if not file.exists())
        links = enrol(people, [each.person for each in new], address, file)
        return Enrolment(links, file, notices)


def replace_link(folder: Path, student: str | None, *, withdraw: bool = False) -> str:
    """A new link for a student, or with `None` for the teacher. Withdrawing makes none."""
    with closing(open_database(folder)) as database:
        people, address = People(database), read_settings(folder / SETTINGS).address
        number = None if student is None else Directory(people.members()).find(student).number
        if withdraw:
            people.withdraw_link(number)
            return ""
        return address.rstrip("/") + people.new_link(number)


def _key(person: Identity) -> str:
    """A spreadsheet may drop the zeros before an id."""
    return (person.id.lstrip("0") or person.id or person.name).casefold()
