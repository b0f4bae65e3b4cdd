"""A row for every student, from what was handed in and the roster."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace
from pathvalidate import sanitize_filename

from cardtable.catalog.entries import COLLECTED, COLLECTED_CSV
from cardtable.catalog.sources import is_clutter_name
from cardtable.course.collecting.sites import read_time
from cardtable.course.collecting.works import Coursework
from cardtable.course.matching import Register
from cardtable.course.rosters import Listed
from cardtable.course.students import NOTHING, Student
from cardtable.errors import InputError


def enrol(
    works: Sequence[Coursework], register: Register, due: datetime | None
) -> tuple[list[Student], list[tuple[Coursework, str]]]:
    """Give each work its students. Returns the rest of the roster, and what is unsettled."""
    roster = register.students
    claims = register.claims([work.submission.people for work in works])
    rest = {row: Student(each.person, "missing", reason=NOTHING) for row, each in enumerate(roster)}
    for row, doubt in register.doubts(claims).items():
        rest[row].doubt = doubt
    doubts = []
    for work, own in zip(works, claims, strict=True):
        for claim in own:
            for row in claim.rows:
                del rest[row]
                work.students.append(_student(work, roster[row], due, claim.doubt))
                work.group = roster[row].group
            work.is_a_groups |= claim.is_group
            if claim.doubt:
                doubts.append((work, f"{claim.doubt}: give the roster a column Group"))
            if not claim.rows:
                work.students.append(student := _student(work, Listed(0, claim.person), due, ""))
                student.is_unmatched = bool(roster)
            if roster and not claim.rows:
                doubts.append((work, why := register.why_unmatched(claim)))
                for row in rest.keys() & claim.unsure:
                    rest[row].status, rest[row].reason = "ambiguous", why
    return list(rest.values()), doubts


def _student(work: Coursework, row: Listed, due: datetime | None, doubt: str) -> Student:
    late = work.submission.late or row.late
    if due and work.submission.time:
        late |= work.submission.time > due
    # Gradescope's own time is that of the very files that are marked.
    if due and row.handed_in and work.submission.people[0].site != "Gradescope":
        try:
            late |= read_time(row.handed_in) > due
        except InputError as error:
            raise InputError(f"in row {row.row + 1} of the roster, {error}") from None
    student = Student(row.person, work.status, late=late, reason=work.reason, doubt=doubt)
    student.is_unopened = work.is_unopened
    return student


def join_copies(works: Sequence[Coursework]) -> list[Coursework]:
    """An older Moodle gives each member of a group a copy, with its name before their own."""
    copies = defaultdict(list)
    for work in works:
        copies[work.digest if work.bots and not work.is_a_groups else id(work)].append(work)
    for first, *others in copies.values():
        everyone = [first, *others]
        start = os.path.commonprefix([work.submission.people[0].name for work in everyone])  # noqa: RUF071
        prefix = start.rpartition("-")[0] if others else ""
        first.group = first.group if len({work.group for work in everyone}) == 1 else ""
        first.group = first.group or prefix
        first.is_copied = bool(others) and not first.group
        first.students = [student for work in everyone for student in work.students]
        for student in first.students if prefix else ():
            name = student.person.name.removeprefix(f"{prefix}-")
            student.person = replace(student.person, name=name)
    return [same[0] for same in copies.values()]


def name_entries(works: Sequence[Coursework], rest: Sequence[Student]) -> None:
    """Folder names that any system takes, and that stay the same from one download to the next."""
    teams = [(work.students, work.group) for work in works] + [([each], "") for each in rest]
    wanted = [
        _folder_name(group if group and team[1:] else " & ".join(s.person.name for s in team))
        for team, group in teams
    ]
    counts = Counter(name.casefold() for name in wanted)
    taken = {COLLECTED, COLLECTED_CSV}
    for (team, _), name in zip(teams, wanted, strict=True):
        if counts[name.casefold()] > 1 and team[0].person.id:
            name = f"{name} ({_folder_name(team[0].person.id)})"
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        for student in team:
            student.entry = name


def _folder_name(name: str) -> str:
    name = sanitize_filename(unicodedata.normalize("NFC", name), "_", max_len=100).strip(" .")
    return f"_{name}" if not name or is_clutter_name(name) else name
