"""A course's marks. They come only from its frozen rounds."""

import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from dataclasses import replace as changed
from datetime import datetime
from pathlib import Path

from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.people import Member
from cardtable.course.keeping.sittings import Sitting
from cardtable.course.marking.board import board
from cardtable.course.marking.feedback import Feedback, feedback_page
from cardtable.course.marking.gradebooks import MarkColumn
from cardtable.course.marking.grades import Grade, in_gradebook
from cardtable.course.marking.marks import MarkedClass, check_out_of, write_marks
from cardtable.course.marking.schemes import RankedBot, figure
from cardtable.course.rosters import ClassList
from cardtable.course.running.rounds import dates_in
from cardtable.course.settings import SETTINGS, MarkedRound
from cardtable.course.students import Student
from cardtable.errors import InputError
from cardtable.support.progress import Progress, no_progress
from cardtable.support.words import counted, listed


@dataclass(frozen=True)
class RoundMark:
    """One student's. Without `points`, the `reasons` say what it waits for."""

    round: MarkedRound
    due: float
    points: float | None
    reasons: list[str]
    sitting: Sitting | None = None
    entry: RankedBot | None = None


def when(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).astimezone().strftime("%d %b %Y, %H:%M %Z").lstrip("0")


class CourseMarks:
    """As they stand at one moment."""

    def __init__(self, course: Course) -> None:
        self._course, self._settings, self._now = course, course.settings, time.time()
        self.members = course.people.members()
        self._aliases = course.people.aliases()
        self._sittings = course.sittings.latest()
        self._dates = {each.name: dates_in(each, self.members) for each in self._settings.rounds}
        self._feedback: dict[int, Feedback] = {}

    def by_round(self, member: Member) -> list[RoundMark]:
        return [self._mark(each, member) for each in self._settings.rounds]

    def total(self, marks: Sequence[RoundMark]) -> float | None:
        """The weighted mean of the rounds so far, once the student has a mark for them all."""
        past = [each for each in marks if each.round.due <= self._now and each.round.weight]
        if not past or any(each.points is None for each in past):
            return None
        earned = sum(each.round.weight * (each.points or 0) for each in past)
        return round(earned / sum(each.round.weight for each in past), 2)

    def grade(self, member: Member) -> Grade:
        marks = self.by_round(member)
        reasons = [
            f"{each.round.name}, weight {each.round.weight:g}: "
            + ("" if each.points is None else f"{figure(each.points)} points ")
            + f"({'; '.join(each.reasons)})"
            for each in marks
            if each.round.due <= self._now
        ]
        student = Student(member.person, "entered", str(member.number))
        return Grade(student, self.total(marks), reasons)

    def page_of(self, mark: RoundMark, grade: Grade) -> str:
        """The grade, with the faults, the log and some games of that round."""
        total = self._settings.scheme.total
        if not (mark.sitting and mark.entry):
            return feedback_page(grade, total)
        if (number := mark.sitting.id) not in self._feedback:
            self._feedback[number] = Feedback(mark.sitting.results, mark.sitting.summary(), {})
        return self._feedback[number].page(changed(grade, entries=[mark.entry]), total)

    def grades(self, book: ClassList | None, target: MarkColumn | None) -> list[Grade]:
        check_out_of(self._settings.scheme, self._course.folder / SETTINGS, target)
        grades = [self.grade(member) for member in self.members]
        return [
            changed(each, points=None, reasons=["Not in the course"])
            if each.seems_missing
            else each
            for each in (in_gradebook(grades, book) if book else grades)
        ]

    def publish(self) -> str:
        sittings = (self._sittings.get((each.name, each.due)) for each in self._settings.rounds)
        played = [each for each in sittings if each and each.frozen.versions and each.is_played]
        if not played:
            raise InputError(
                f"no round of {self._course.folder} has been played yet: marks come once "
                f"cardtable course serve has passed a date in {SETTINGS}"
            )
        return board(max(played, key=lambda each: each.due).summary(), {})

    def page(self, grade: Grade) -> str:
        own = [member for member in self.members if str(member.number) == grade.student.entry]
        marks = [mark for member in own for mark in self.by_round(member) if mark.entry]
        if not marks:
            return feedback_page(grade, self._settings.scheme.total)
        return self.page_of(max(marks, key=lambda mark: mark.due), grade)

    def notices(self, grades: Sequence[Grade]) -> list[str]:
        notices = []
        if to_come := [each.name for each in self._settings.rounds if each.due > self._now]:
            notices.append(f"These are the marks so far, without {listed(to_come)}.")
        if unmarked := sum(each.points is None for each in grades):
            notices.append(f"No mark was given to {counted(unmarked, 'student')}: see the reasons.")
        return notices

    def _mark(self, each: MarkedRound, member: Member) -> RoundMark:
        due = self._dates[each.name][member.number]
        late = [each.late_until] if each.late_until and each.late_until > due else []
        for date in due, *late:
            if date > self._now:
                waits = "due" if date == due else "late work is taken until"
                return RoundMark(each, due, None, [f"{waits} {when(date)}"])
            if not (sitting := self._sittings.get((each.name, date))):
                return RoundMark(each, due, None, ["it has yet to be played"])
            if not (entry := sitting.frozen.entries.get(member.number)):
                if date == due and late:
                    continue
                return RoundMark(each, due, None, ["joined after its date, and needs an extension"])
            if entry in sitting.frozen.versions:
                if not sitting.is_played:
                    return RoundMark(each, due, None, ["it is being played"])
                summary, alias = sitting.summary(), self._aliases[entry]
                bot = next(bot for bot in summary.results.players if bot.name == alias)
                points, reasons = self._settings.scheme.mark(bot, summary, date != due)
                return RoundMark(each, due, points, reasons, sitting, bot)
        return RoundMark(each, due, 0, ["no working bot of their own was handed in by the date"])


def grade_course(
    folder: Path,
    out: Path,
    *,
    gradebook: Path | None = None,
    column: str | None = None,
    replace: bool = False,
    progress: Progress = no_progress,
) -> MarkedClass:
    with closing(Course(folder)) as course:
        marks, scheme = CourseMarks(course), folder / SETTINGS
        return write_marks(marks, folder, out, scheme, gradebook, column, replace, progress)
