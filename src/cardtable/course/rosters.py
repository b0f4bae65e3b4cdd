"""The students in a roster or a gradebook."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from cardtable.course.sheets import MarkSheet, read_sheet
from cardtable.course.students import Identity, Site
from cardtable.errors import InputError, printable

CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")

# Headers, without case, spaces or punctuation.
_NAME = "name", "fullname", "student", "studentname"
_FIRST = "firstname", "givenname", "forename", "first"
_LAST = "lastname", "surname", "familyname", "last"
_LOGIN = "githubusername", "github"
_IDS = (
    *("id", "sid", "studentid", "studentnumber", "idnumber", "identifier", "rosteridentifier"),
    *("sisuserid", "sisloginid", "username", "login", "email", "emailaddress", *_LOGIN),
    "anonymousid",
)
_GROUP = (
    *("group", "groupname", "team", "teamname", "projectgroup"),
    # As Moodle heads it in other languages.
    *("gruppe", "groupe", "grupo", "gruppo", "groep", "grupa", "grupp", "grup", "skupina"),
    *("ryhmä", "csoport", "группа", "група", "グループ", "小组", "群組", "그룹"),
)
_PARTICIPANT = re.compile(r"(\D{3,}?) ?(\d+)")
_NOT_LATE = re.compile(r"[0:.,\- ]*|(no?|false|on time|n/a)\.?", re.IGNORECASE)
_SUBMITTED = re.compile(r"(submitted|graded|ungraded)\b", re.IGNORECASE)
# Moodle adds " - 2 hours late" in any language. An extension and an overdue time have a colon.
_MOODLES_LATE = re.compile(r" - [^:\d]*\d+ [^\W\d][^:]*?( - |$)")


@dataclass(frozen=True)
class Listed:
    """A student's `row` in the sheet, from 0, and what the sheet says of their work."""

    row: int
    person: Identity
    group: str = ""
    repository: str = ""
    has_submitted: bool = False
    late: bool = False
    handed_in: str = ""


@dataclass
class ClassList:
    """`top` is the row of the header."""

    path: Path
    sheet: MarkSheet
    top: int

    @property
    def header(self) -> list[str]:
        return self.sheet.rows[self.top]

    @cached_property
    def keys(self) -> list[str]:
        return [header_key(cell) for cell in self.header]

    @cached_property
    def below(self) -> list[int]:
        """The rows under the header that are not empty."""
        return [n for n in range(self.top + 1, len(self.sheet.rows)) if self.sheet.rows[n]]

    @cached_property
    def site(self) -> Site:
        is_canvas = "sisloginid" in self.keys or any(map(CANVAS_ASSIGNMENT.fullmatch, self.header))
        if is_canvas and "id" in self.keys and {"student", "lastname"} & set(self.keys):
            return "Canvas"
        if set(_LOGIN) & set(self.keys):
            return "GitHub Classroom"
        words = {found[1] for found in map(self._participant, self.below) if found}
        is_moodles = words == {"Participant"} or (len(words) == 1 and self.moodles_maximum)
        return "Moodle" if is_moodles else ""

    @cached_property
    def students(self) -> list[Listed]:
        return [self._listed(row, person) for row in self.below if (person := self._person(row))]

    @cached_property
    def moodles_maximum(self) -> int | None:
        """In any language, its column has the same decimal in every row, and follows the grade."""
        if "maximumgrade" in self.keys:
            return self.keys.index("maximumgrade")
        for column in range(len(self.header) - 2, 2, -1):
            first, *others = {self.cell(row, column) for row in self.below} - {""} or {""}
            if not others and re.fullmatch(r"\d+[.,]\d\d+", first):
                return column
        return None

    def cell(self, row: int, column: int) -> str:
        cells = self.sheet.rows[row]
        return cells[column] if column < len(cells) else ""

    def _person(self, row: int) -> Identity | None:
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
            name, own_id = name or printable(self.cell(row, self._moodles_names)), found[2]
            ids += [printable(cell) for cell in self.sheet.rows[row][2:5] if "@" in cell]
        elif self.site == "GitHub Classroom":
            own_id = self._first(row, *_LOGIN)
        is_a_sum = header_key(name or own_id) in ("total", "average", "pointspossible")
        if not (name.strip("`-=_* ") or ids) or is_a_sum or self.sheet.rows[row] == self.header:
            return None
        return Identity(name or ids[0], own_id, self.site, tuple(ids))

    def _listed(self, row: int, person: Identity) -> Listed:
        group = self._first(self._merged_groups.get(row, row), *_GROUP)
        group = unicodedata.normalize("NFKC", group).rstrip(".")  # As typed by hand, many times.
        status = self._first(row, "status")
        late = not _NOT_LATE.fullmatch(self._first(row, "late", "lateness", "latenesshms"))
        late |= bool(re.search(r"\blate\b", status, re.IGNORECASE))
        if self.site == "Moodle" and not status:
            cells = self.sheet.rows[row][1 : self.moodles_maximum]
            late |= any(_MOODLES_LATE.search(cell) for cell in cells if cell != group)
        repository = self._first(row, "studentrepositoryname").rpartition("/")[2]
        has_submitted = bool(repository or _SUBMITTED.match(status))
        handed_in = self._first(row, "submissiontimestamp")
        return Listed(row, person, group, repository, has_submitted, late, handed_in)

    @cached_property
    def _merged_groups(self) -> dict[int, int]:
        columns = [self.keys.index(key) for key in _GROUP if key in self.keys]
        return self.sheet.merged_upwards(columns[0]) if columns else {}

    @cached_property
    def _moodles_names(self) -> int:
        """Where identities are hidden, the identifier is all there is, and the status is next."""
        texts = [self.cell(row, 1).partition(" - ")[0] for row in self.below]
        has_names = self.keys[1:2] != ["status"] and len(set(texts)) > len(texts) / 2
        return 1 if has_names else 0

    def _participant(self, row: int) -> re.Match[str] | None:
        column = self.keys.index("identifier") if "identifier" in self.keys else 0
        return _PARTICIPANT.fullmatch(self.cell(row, column))

    def _values(self, row: int, keys: Sequence[str]) -> list[str]:
        cells = (self.cell(row, self._columns[key]) for key in keys if key in self._columns)
        # Some programs write the id 12 as 12.0, and Moodle writes a dash for nothing.
        return [printable(re.sub(r"^(\d+)[.,]0+$", r"\1", c)) for c in cells if c not in ("", "-")]

    def _first(self, row: int, *keys: str) -> str:
        return next(iter(self._values(row, keys)), "")

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {key: self.keys.index(key) for key in self.keys}


def read_roster(path: Path) -> ClassList:
    sheet = read_sheet(path)
    roster = ClassList(path, sheet, _header_row(path, sheet.rows[:30]))
    if not roster.students:
        raise InputError(f"{path} lists no students")
    return roster


def header_key(header: str) -> str:
    return re.sub(r"[\W_]+", "", header).casefold()


def _header_row(path: Path, rows: list[list[str]]) -> int:
    known = {*_NAME, *_FIRST, *_LAST, *_IDS}
    counts = [len(known.intersection(map(header_key, row))) for row in rows]
    if any(counts):
        return counts.index(max(counts))
    for number, (row, below) in enumerate(pairwise(rows)):  # Moodle's, in another language.
        if len(row) > 5 and below and _PARTICIPANT.fullmatch(below[0]):
            return number
    raise InputError(
        f"{path} has no header that names the students: save it as CSV or XLSX, "
        "with a column called Name, ID or Email"
    )
