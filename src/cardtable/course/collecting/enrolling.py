"""A row for every student, from what was handed in and the roster."""

import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace
from pathvalidate import sanitize_filename

from cardtable.catalog.entries import COLLECTED, COLLECTED_CSV
from cardtable.catalog.sources import Source, is_clutter_name
from cardtable.course.collecting.sites import Submission, read_time
from cardtable.course.rosters import Listed
from cardtable.course.students import Person, Status, Student, candidates
from cardtable.support.words import listed


@dataclass
class Work:
    """A submission, tidied into a `folder`, and the `students` whose work it is."""

    submission: Submission
    folder: Path
    digest: str = ""
    bots: list[Source] = field(default_factory=list)
    set_aside: list[Source] = field(default_factory=list)
    status: Status = "entered"
    reason: str = ""
    students: list[Student] = field(default_factory=list)
    group: str = ""


def enrol(
    works: Sequence[Work], roster: Sequence[Listed], due: datetime | None
) -> tuple[list[Student], list[tuple[Work, str]]]:
    """Give each work its students. Returns the rest of the roster, and what is unsettled."""
    authors = [(work, person) for work in works for person in work.submission.people]
    found = candidates([person for _, person in authors], [each.person for each in roster])
    claims = Counter(rows[0] for rows in found if len(rows) == 1)
    rest = {
        row: Student(each.person, "missing", reason="nothing was handed in")
        for row, each in enumerate(roster)
    }
    doubts = []
    for (work, person), rows in zip(authors, found, strict=True):
        late, time = work.submission.late, work.submission.time
        if len(rows) == 1 == claims[rows[0]]:
            row = roster[rows[0]]
            del rest[rows[0]]
            person, late, work.group = row.person, late or row.late, row.group
            time = time or (read_time(row.handed_in) if due and row.handed_in else None)
        elif rows:
            doubt = _doubt(person, [roster[row].person for row in rows])
            doubts.append((work, doubt))
            for unsure in rest.keys() & rows:
                rest[unsure].status, rest[unsure].reason = "ambiguous", doubt
        elif roster:
            doubts.append((work, f"{person.name} is not on the roster"))
        late |= bool(due and time and time > due)
        work.students.append(Student(person, work.status, late=late, reason=work.reason))
    return list(rest.values()), doubts


def _doubt(person: Person, listed_as: Sequence[Person]) -> str:
    names = listed((f"{p.name} ({p.id})" if p.id else p.name for p in listed_as), "or")
    if len(listed_as) == 1:
        return f"the name {person.name} is ambiguous: several submissions may be from {names}"
    return f"the name {person.name} is ambiguous: it may be {names}"


def join_copies(works: Sequence[Work]) -> list[Work]:
    """Moodle gives every member of a group a copy, with the group's name before their own."""
    copies = defaultdict(list)
    for work in works:
        copies[work.digest if work.bots else id(work)].append(work)
    for first, *others in copies.values():
        everyone = [first, *others]
        start = os.path.commonprefix([work.submission.people[0].name for work in everyone])  # noqa: RUF071
        prefix = start.rpartition("-")[0] if others else ""
        first.group = first.group if len({work.group for work in everyone}) == 1 else ""
        first.group = first.group or prefix
        first.students = [student for work in everyone for student in work.students]
        for student in first.students if prefix else ():
            name = student.person.name.removeprefix(f"{prefix}-")
            student.person = replace(student.person, name=name)
    return [same[0] for same in copies.values()]


def name_entries(works: Sequence[Work], rest: Sequence[Student]) -> None:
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
