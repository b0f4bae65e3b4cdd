"""The students in a roster or a gradebook, and the column for their marks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from cardtable.course.sheets import read_sheet
from cardtable.course.students import Person, Site
from cardtable.errors import InputError, printable, quoted
from cardtable.support.words import listed

# Headers, without case, spaces or punctuation.
_NAME = "name", "fullname", "student", "studentname"
_FIRST = "firstname", "givenname", "forename", "first"
_LAST = "lastname", "surname", "familyname", "last"
_LOGIN = "githubusername", "github"
_IDS = (
    *("id", "sid", "studentid", "studentnumber", "idnumber", "identifier", "rosteridentifier"),
    *("sisuserid", "sisloginid", "username", "login", "email", "emailaddress", *_LOGIN),
)
_MARK = "grade", "mark", "points", "score"
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_PARTICIPANT = re.compile(r"(\D{3,}?) ?(\d+)")
_NOT_LATE = re.compile(r"[0:.\- ]*|no?|false|on time", re.IGNORECASE)


@dataclass(frozen=True)
class Listed:
    """A student's `row` in the sheet, from 0."""

    row: int
    person: Person
    group: str
    late: bool
    handed_in: str


class Roster:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sheet = read_sheet(path)
        rows = self.sheet.rows
        self._top = self._header_row()
        self.header = rows[self._top]
        self._keys = [_key(cell) for cell in self.header]
        self._below = [n for n in range(self._top + 1, len(rows)) if any(rows[n])]
        self.site = self._site()
        self.students = [each for each in map(self._listed, self._below) if each]
        if not self.students:
            raise InputError(f"{path} lists no students")

    def cell(self, row: int, column: int) -> str:
        cells = self.sheet.rows[row]
        return cells[column] if column < len(cells) else ""

    def column_for_marks(self, wanted: str | None) -> int | None:
        """`None` for a mere list of students."""
        if wanted:
            bare = [_key(_ASSIGNMENT.sub(r"\1", cell)) for cell in self.header]
            found = [n for n, key in enumerate(bare) if _key(wanted) in (key, self._keys[n])]
            if len(found) != 1:
                raise InputError(
                    f"{self.path} has {'several columns' if found else 'no column'} "
                    f"{quoted(wanted)}: {self._choice(found or range(len(self.header)))}"
                )
            return found[0]
        if self.site == "Canvas":
            found = [n for n, cell in enumerate(self.header) if _ASSIGNMENT.fullmatch(cell)]
        else:
            found = [n for n, key in enumerate(self._keys) if key in _MARK]
        if self.site == "Moodle" and not found and (maximum := self._moodles_maximum()):
            found = [maximum - 1]
        empty = [n for n in found if not any(self.cell(each.row, n) for each in self.students)]
        if len(found) == 1 or len(empty) == 1:
            return (empty or found)[0]
        if found or self.site in ("Canvas", "Moodle"):
            choice = self._choice(found or range(len(self.header)))
            raise InputError(
                f"which column of {self.path} takes the marks? With --column, {choice}"
            )
        return None

    def maximum(self, column: int) -> str:
        """The most that the site allows there, as it is written, or nothing."""
        if self.site == "Moodle":
            cells = [
                self.cell(each.row, self._place("maximumgrade", column + 1))
                for each in self.students
            ]
        else:
            rows = [
                row for row in self._below if "pointspossible" in map(_key, self.sheet.rows[row])
            ]
            cells = [self.cell(row, column) for row in rows]
        return next(filter(_NUMBER.fullmatch, cells), "")

    def _choice(self, columns: Iterable[int]) -> str:
        names = [quoted(self.header[column]) for column in columns if self.header[column]]
        return f"choose {listed(names, 'or')}"

    def _header_row(self) -> int:
        rows = self.sheet.rows[:30]
        known = {*_NAME, *_FIRST, *_LAST, *_IDS}
        counts = [len(known.intersection(map(_key, row))) for row in rows]
        if any(counts):
            return counts.index(max(counts))
        for number, (row, below) in enumerate(pairwise(rows)):  # Moodle's, in another language.
            if min(len(row), len(below)) > 5 and _PARTICIPANT.fullmatch(below[0]):
                return number
        raise InputError(
            f"{self.path} has no header that names the students: save it as CSV or XLSX, "
            "with a column called Name, ID or Email"
        )

    def _site(self) -> Site:
        is_canvas = "sisloginid" in self._keys or any(map(_ASSIGNMENT.fullmatch, self.header))
        if is_canvas and {"student", "id"} <= set(self._keys):
            return "Canvas"
        if set(_LOGIN) & set(self._keys):
            return "GitHub Classroom"
        found = [self._participant(row) for row in self._below]
        words = {each[1] for each in found if each}
        is_moodles = words == {"Participant"} or (len(words) == 1 and self._moodles_maximum())
        return "Moodle" if is_moodles else ""

    def _moodles_maximum(self) -> int | None:
        """In any language, it is the same decimal in every row, and follows the grade."""
        for column in range(len(self.header) - 2, 2, -1):
            first, *others = {self.cell(row, column) for row in self._below} - {""} or {""}
            if not others and re.fullmatch(r"\d+[.,]\d\d+", first):
                return column
        return None

    def _participant(self, row: int) -> re.Match[str] | None:
        return _PARTICIPANT.fullmatch(self.cell(row, self._place("identifier", 0)))

    def _place(self, key: str, in_other_languages: int) -> int:
        return self._keys.index(key) if key in self._keys else in_other_languages

    def _values(self, row: int, keys: Sequence[str]) -> list[str]:
        cells = (self.cell(row, self._keys.index(key)) for key in keys if key in self._keys)
        # Some programs write the id 12 as 12.0.
        return [printable(re.sub(r"^(\d+)\.0$", r"\1", cell)) for cell in cells if cell]

    def _first(self, row: int, *keys: str) -> str:
        return next(iter(self._values(row, keys)), "")

    def _listed(self, row: int) -> Listed | None:
        if self.sheet.rows[row] == self.header:
            return None
        parts = self._first(row, *_FIRST), self._first(row, *_LAST)
        name = self._first(row, *_NAME) or " ".join(parts).strip()
        ids = self._values(row, _IDS)
        own_id = ids[0] if ids else ""
        if self.site == "Canvas":
            own_id, ids = self._first(row, "id"), self._values(row, _IDS[1:])
            if not own_id or name in ("Student, Test", "Test Student"):
                return None
        elif self.site == "Moodle":
            if not (found := self._participant(row)):
                return None
            name, own_id = name or printable(self.cell(row, 1)), found[2]
            ids += [printable(cell) for cell in self.sheet.rows[row][2:5] if "@" in cell]
        elif self.site == "GitHub Classroom":
            own_id = self._first(row, *_LOGIN)
        if not (name or ids) or _key(name) in ("total", "average", "pointspossible"):
            return None
        late = not _NOT_LATE.fullmatch(self._first(row, "late", "lateness", "latenesshms"))
        late |= bool(re.search(r"\blate\b", self._first(row, "status"), re.IGNORECASE))
        person = Person(name or ids[0], own_id, self.site, tuple(ids))
        group = self._first(row, "group", "groupname", "team")
        return Listed(row, person, group, late, self._first(row, "submissiontimestamp"))


def _key(header: str) -> str:
    return re.sub(r"[\W_]+", "", header).casefold()
