"""The students, the entries that they make alone or as teams, and everybody's private link."""

import hashlib
import secrets
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec

from cardtable.course.keeping.database import CourseDatabase
from cardtable.course.marking.board import alias_for
from cardtable.course.students import Identity
from cardtable.errors import InputError, quoted

_MEMBERS = """
    SELECT students.id, person, entry, alias, team, link IS NOT NULL
    FROM students JOIN entries ON entry = entries.id"""


@dataclass(frozen=True)
class Member:
    """A student of the course. Teammates share an `entry` and its `alias`."""

    number: int
    person: Identity
    entry: int
    alias: str
    team: str
    has_link: bool


class Directory:
    """Finds students by what a teacher calls them: an id, an email or a name."""

    def __init__(self, members: Sequence[Member]) -> None:
        self._by_id = {each.person.id.casefold(): [each] for each in members if each.person.id}
        self._by_other: dict[str, list[Member]] = defaultdict(list)
        for each in members:
            for word in {word.casefold() for word in (each.person.name, *each.person.other_ids)}:
                self._by_other[word].append(each)

    def find(self, reference: str | int) -> Member:
        word = str(reference).strip().casefold()
        found = self._by_id.get(word) or self._by_other.get(word, [])
        if len(found) > 1:
            raise InputError(f"{len(found)} students are called {quoted(reference)}: give the id")
        if not found:
            raise InputError(f"no student has the id, email or name {quoted(reference)}")
        return found[0]


class People:
    def __init__(self, database: CourseDatabase) -> None:
        self._database = database

    def members(self) -> list[Member]:
        return self._members("ORDER BY students.id")

    def teammates(self, entry: int) -> list[Member]:
        return self._members("WHERE entry = ?", entry)

    def aliases(self) -> dict[int, str]:
        """Of every entry that there has been."""
        return dict(self._database.rows("SELECT id, alias FROM entries"))

    def add(self, person: Identity) -> int:
        with self._database.transaction():
            written = msgspec.json.encode(person).decode()
            number = self._database.change("INSERT INTO students (person) VALUES (?)", written)
            self._move(number, "")
        return number

    def form_teams(self, teams: Mapping[str, Sequence[str | int]]) -> list[Member]:
        """Returns those who have moved. Whoever is in no team goes back to their own entry."""
        directory = Directory(self.members())
        team_of: dict[int, str] = {}
        for team, references in teams.items():
            for member in map(directory.find, references):
                if team_of.setdefault(member.number, team) != team:
                    raise InputError(f"{member.person.name} is in two teams")
        with self._database.transaction():
            self._rename_teams(team_of)
            moved = {m.number for m in self.members() if team_of.get(m.number, "") != m.team}
            for student in moved:
                self._move(student, team_of.get(student, ""))
            return [member for member in self.members() if member.number in moved]

    def new_link(self, student: int | None) -> str:
        """The path of a student's page, or with `None` the teacher's. The old one stops working."""
        token = secrets.token_hex(16)  # A mail program may cut a dash off the end of a link.
        if student is None:
            self._database.set_note("teacher", _hashed(token))
            return f"/t/{token}"
        self._database.change("UPDATE students SET link = ? WHERE id = ?", _hashed(token), student)
        return f"/s/{token}"

    def withdraw_link(self, student: int | None) -> None:
        if student is None:
            self._database.set_note("teacher", "")
        else:
            self._database.change("UPDATE students SET link = NULL WHERE id = ?", student)

    def with_token(self, token: str) -> Member | None:
        return next(iter(self._members("WHERE link = ?", _hashed(token))), None)

    def is_teachers(self, token: str) -> bool:
        return secrets.compare_digest(self._database.note("teacher"), _hashed(token))

    def _members(self, condition: str, *values: object) -> list[Member]:
        return [
            Member(number, msgspec.json.decode(person, type=Identity), *rest)
            for number, person, *rest in self._database.rows(f"{_MEMBERS} {condition}", *values)
        ]

    def _rename_teams(self, team_of: Mapping[int, str]) -> None:
        """A team whose name has gone lives on under the new name that most of its members have."""
        members = self.members()
        for old in sorted({each.team for each in members} - {"", *team_of.values()}):
            names = Counter(team_of.get(each.number, "") for each in members if each.team == old)
            ((new, count),) = names.most_common(1)
            if new and 2 * count > names.total():
                rename = "UPDATE OR IGNORE entries SET key = ?, team = ? WHERE key = ?"
                self._database.change(rename, f"team {new}", new, f"team {old}")

    def _move(self, student: int, team: str) -> None:
        key, database = f"team {team}" if team else f"student {student}", self._database
        while not (rows := database.rows("SELECT id FROM entries WHERE key = ?", key)):
            add = "INSERT OR IGNORE INTO entries (key, alias, team) VALUES (?, ?, ?)"
            database.change(add, key, alias_for(secrets.randbits(64)), team)  # It may be taken.
        database.change("UPDATE students SET entry = ? WHERE id = ?", rows[0][0], student)


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
