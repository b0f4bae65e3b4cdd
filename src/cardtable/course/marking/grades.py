"""Each student's mark, and the row of the gradebook that it belongs in.

A 0 is given only to someone who is known to have earned it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from msgspec import structs

from cardtable.arena.leagues.results import Summary
from cardtable.course.marking.gradebooks import MarkColumn
from cardtable.course.marking.schemes import RankedBot, Scheme, entries_of, figure
from cardtable.course.matching import Claim, Register, is_anonymous
from cardtable.course.rosters import ClassList
from cardtable.course.students import NOTHING, Collected, Identity, Student
from cardtable.errors import InputError, quoted


@dataclass(frozen=True)
class Grade:
    """`points` is `None` where the teacher must decide. `row` is that in the gradebook."""

    student: Student
    points: float | None
    reasons: list[str]
    entries: list[RankedBot] = field(default_factory=list)
    row: int | None = None
    is_kept: bool = False  # The gradebook has a different mark, which stays.

    @property
    def person(self) -> Identity:
        return self.student.person

    @property
    def seems_missing(self) -> bool:
        return self.student.status == "missing" and not self.entries

    @property
    def has_work(self) -> bool:
        """The teacher may have made an entry by hand."""
        return self.student.sent_something or bool(self.entries)


def grade_students(collected: Collected, summary: Summary, scheme: Scheme) -> list[Grade]:
    known = {student.entry for student in collected.students}
    added = [
        Student(Identity(name), "entered", name) for name in summary.entrants if name not in known
    ]
    by_name = {entry.name: entry for entry in entries_of(summary)}
    return [
        _grade(each, [by_name[n] for n in summary.entrants.get(each.entry, ())], summary, scheme)
        for each in (*collected.students, *added)
    ]


def _grade(student: Student, entries: list[RankedBot], summary: Summary, scheme: Scheme) -> Grade:
    if not entries:
        if student.status == "entered":
            return Grade(student, None, ["The entry was not in the league"])
        if student.status == "unreadable":  # Its reason may open with a file's name.
            return Grade(student, None if student.is_unopened else 0.0, [student.reason])
        points = 0.0 if student.status == "missing" else None
        return Grade(student, points, [student.reason[:1].upper() + student.reason[1:]])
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
    return Grade(student, points, reasons, entries)


def in_gradebook(grades: Sequence[Grade], book: ClassList) -> list[Grade]:
    """A grade for each of its students, and then those of work that could not be found in it."""
    register = Register(book.students)
    works = defaultdict(list)
    for grade in grades:
        if grade.has_work:
            works[grade.student.entry].append(grade)
    claims = register.claims([[grade.person for grade in team] for team in works.values()])
    claimed = list(zip(chain(*works.values()), chain(*claims), strict=True))
    if not any(register.fit(grade.person) for grade in grades):
        raise _wrong_gradebook(book.path, grades[0].person)

    # What is known of a row, from the weakest evidence to the strongest.
    by_row = {}
    for grade in grades:
        if not grade.has_work and len(rows := register.look_up(grade.person).named) == 1:
            by_row[min(rows)] = grade
    for _, claim in claimed:
        for row in claim.unsure:
            student = Student(book.students[row].person, "ambiguous")
            by_row[row] = Grade(student, None, ["The name is ambiguous, so no mark is entered"])
    by_row |= {row: _as_claimed(grade, claim) for grade, claim in claimed for row in claim.rows}

    doubts, placed = register.doubts(claims), []
    for row, each in enumerate(book.students):
        absent = Student(each.person, "missing", reason=NOTHING)
        grade = by_row.get(row) or Grade(absent, 0.0, [NOTHING.capitalize()])
        student = structs.replace(grade.student, person=each.person, is_unmatched=False)
        student.doubt = student.doubt or doubts.get(row, "")
        placed.append(replace(grade, student=student, row=each.row))
    return placed + [_as_claimed(grade, claim) for grade, claim in claimed if not claim.rows]


def _as_claimed(grade: Grade, claim: Claim) -> Grade:
    doubt = grade.student.doubt or claim.doubt
    student = structs.replace(grade.student, is_unmatched=not claim.rows, doubt=doubt)
    return replace(grade, student=student)


def _wrong_gradebook(path: Path, example: Identity) -> InputError:
    if is_anonymous(example):
        return InputError(
            f"the submissions are anonymous, and {path} does not say whose they are: "
            "leave out --gradebook, or give it a column Anonymous ID"
        )
    return InputError(
        f"none of the students, such as {quoted(example.name)}, is in {path}: "
        "is it this class's, for this assignment, and with a column Group for any groups?"
    )


def unsettled(grades: Sequence[Grade], collected: Collected) -> list[str]:
    """Why anyone who seems to be missing may have handed in after all."""
    found = [f"{name} is nobody's entry" for name in collected.strays]
    for grade in grades:
        if grade.student.is_unmatched and not grade.seems_missing:
            found.append(f"the work of {grade.person.name} is matched to no student")
        elif grade.student.doubt and grade.student.sent_something:
            found.append(grade.student.doubt)
    return list(dict.fromkeys(found))


def without_doubtful_zero(grade: Grade, is_settled: bool) -> Grade:
    """Its reason may be shown to the student, so it names nobody else."""
    if not grade.seems_missing or (is_settled and not grade.student.doubt):
        return grade
    doubt = grade.student.doubt or "some work is not matched to its students"
    return replace(grade, points=None, reasons=[f"No work of theirs was found, but {doubt}"])


def beside_earlier_mark(grade: Grade, column: MarkColumn, may_replace: bool) -> Grade:
    """A different mark in the gradebook may be one that the teacher has thought about."""
    if grade.row is None or not (there := column.there(grade.row)):
        return grade
    kept = f"The gradebook's {quoted(there)} is kept"
    if grade.points is None:
        return replace(grade, reasons=[kept, *grade.reasons])
    if not column.is_fixed(grade.row) and (may_replace or column.holds(grade.row, grade.points)):
        return grade
    reasons = [f"{kept}, in place of {figure(grade.points)}", *grade.reasons]
    return replace(grade, points=None, reasons=reasons, is_kept=not column.is_fixed(grade.row))
