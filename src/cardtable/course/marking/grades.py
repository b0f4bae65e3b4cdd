"""Each student's mark, and the row of the gradebook that it belongs in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardtable.arena.reports.results import Summary
from cardtable.course.marking.schemes import Entry, Scheme, entries_of
from cardtable.course.rosters import Roster
from cardtable.course.students import Person, Student, candidates, read_collected
from cardtable.errors import InputError, quoted


@dataclass(frozen=True)
class Grade:
    """`points` is `None` where the teacher must decide. `row` is that in the gradebook."""

    person: Person
    points: float | None
    reasons: list[str]
    entries: list[Entry] = field(default_factory=list)
    has_handed_in: bool = False
    row: int | None = None


def grade_class(results: Path, summary: Summary, scheme: Scheme) -> list[Grade]:
    collected = read_collected(results)
    students = collected.students if collected else []
    known = {student.entry for student in students}
    added = [
        Student(Person(name), "entered", name) for name in summary.entrants if name not in known
    ]
    by_name = {entry.name: entry for entry in entries_of(summary)}
    return [
        _grade(each, [by_name[n] for n in summary.entrants.get(each.entry, ())], summary, scheme)
        for each in (*students, *added)
    ]


def _grade(student: Student, entries: list[Entry], summary: Summary, scheme: Scheme) -> Grade:
    if not entries:
        reason = (
            student.reason if student.status != "entered" else "the entry was not in the league"
        )
        points = 0.0 if student.status in ("missing", "unreadable") else None
        # A reason for unreadable work may open with a file's name, whose case must stay.
        reasons = [reason if student.status == "unreadable" else reason[:1].upper() + reason[1:]]
        return Grade(student.person, points, reasons, has_handed_in=student.status == "unreadable")
    marks = {entry.name: scheme.mark(entry, summary, student.late) for entry in entries}
    best = max(marks, key=lambda name: marks[name][0])
    points, reasons = marks[best]
    if len(entries) > 1:
        reasons.insert(0, f"The best of {len(entries)} bots counts: {best}")
    reasons += [
        f"{flag.name} calls on cardtable's expert ({flag.use}), for which nothing was taken off"
        for flag in summary.flagged
        if flag.name == best and "expert" not in reasons[-1]
    ]
    return Grade(student.person, points, reasons, entries, has_handed_in=True)


def in_gradebook(grades: Sequence[Grade], gradebook: Roster, column: int | None) -> list[Grade]:
    """A grade for each of its students, and then those of students who could not be found in it."""
    listed = gradebook.students
    found = candidates([each.person for each in grades], [each.person for each in listed])
    if not any(found):
        raise InputError(
            f"none of the students, such as {quoted(grades[0].person.name)}, is in "
            f"{gradebook.path}: is it this class's, and for this assignment?"
        )
    claims, doubted = defaultdict(list), set()
    for grade, rows in zip(grades, found, strict=True):
        if len(rows) == 1:
            claims[rows[0]].append(grade)
        elif grade.has_handed_in:
            doubted.update(rows)

    placed, used = [], set()
    for number, each in enumerate(listed):
        works = [grade for grade in claims[number] if grade.has_handed_in]
        if len(works) > 1 or (not works and number in doubted):
            grade = Grade(each.person, None, ["The name is ambiguous, so no mark is entered"])
        else:
            grade = [*works, *claims[number], Grade(each.person, 0.0, ["Nothing was handed in"])][0]
            used.add(id(grade))
        there = "" if column is None else gradebook.cell(each.row, column)
        if there.upper() == "EX" or (there and not grade.has_handed_in):
            grade = replace(
                grade, points=None, reasons=[f"The gradebook's {quoted(there)} is kept"]
            )
        placed.append(replace(grade, person=each.person, row=each.row))
    return placed + [grade for grade in grades if grade.has_handed_in and id(grade) not in used]
