"""The steps of `grade`, in order."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import msgspec

from cardtable.arena.leagues.results import Summary, read_summary
from cardtable.arena.leagues.run_file import mark_as_shown
from cardtable.course.marking.board import aliases, board
from cardtable.course.marking.feedback import FOLDER, Feedback, pages_for
from cardtable.course.marking.gradebooks import MarkColumn, column_for_marks
from cardtable.course.marking.grades import (
    Grade,
    beside_earlier_mark,
    grade_students,
    in_gradebook,
    unsettled,
    without_doubtful_zero,
)
from cardtable.course.marking.schemes import Scheme, figure, read_scheme
from cardtable.course.rosters import ClassList, read_roster
from cardtable.course.students import Collected, read_collected
from cardtable.errors import InputError, printable, quoted
from cardtable.support.files.outputs import PAGE, FileKind, check_outputs
from cardtable.support.files.text import explained, read_json, replacing, write_csv, write_text
from cardtable.support.progress import Progress, no_progress
from cardtable.support.words import counted

BOARD = "board.html"
FILLED = "filled.json"  # The digests of the gradebooks that `grade` filled from these results.
FULL_MARKS = 100

_PLAIN_HEADER = ["name", "id", "points", "reasons"]
_PLAIN = FileKind("a list of marks", rb"\A(\xef\xbb\xbf)?name,id,points,reasons\r?\n")
_MOST_NAMED = 10


@dataclass(frozen=True)
class MarkedClass:
    """`pages` has the feedback for each of the `grades`, and `notices` are for the teacher."""

    grades: list[Grade]
    pages: list[Path]
    feedback: Path
    board: Path
    notices: list[str]

    def as_json(self) -> list[dict[str, object]]:
        return [
            {
                "name": each.person.name,
                "id": each.person.id,
                "points": each.points,
                "reasons": each.reasons,
                "feedback": str(page),
            }
            for each, page in zip(self.grades, self.pages, strict=True)
        ]


class Marking(Protocol):
    """What is being marked: one league or knockout, or a whole course."""

    def grades(self, book: ClassList | None, target: MarkColumn | None) -> list[Grade]: ...

    def publish(self) -> str:
        """Called once all is in order, and before any page is asked for. Returns the board."""

    def page(self, grade: Grade) -> str: ...

    def notices(self, grades: Sequence[Grade]) -> list[str]: ...


class _RunMarking:
    def __init__(
        self, results: Path, scheme: Path | None, with_aliases: bool, zero_missing: bool
    ) -> None:
        self._results, self._file, self._zero_missing = results, scheme, zero_missing
        self._summary = summary = read_summary(results)
        self._collected = read_collected(results) or Collected(1, [])
        self._feedback = Feedback(results, summary, aliases(summary) if with_aliases else {})

    def grades(self, book: ClassList | None, target: MarkColumn | None) -> list[Grade]:
        self._scheme = _scheme(self._file, self._summary, target)
        grades = grade_students(self._collected, self._summary, self._scheme)
        grades = in_gradebook(grades, book) if book else grades
        self._doubts = unsettled(grades, self._collected)
        if self._zero_missing:
            return grades
        return [without_doubtful_zero(each, is_settled=not self._doubts) for each in grades]

    def publish(self) -> str:
        mark_as_shown(self._results)
        return board(self._summary, self._feedback.aliases)

    def page(self, grade: Grade) -> str:
        return self._feedback.page(grade, self._scheme.total)

    def notices(self, grades: Sequence[Grade]) -> list[str]:
        warnings = self._summary.warnings if self._scheme.rank or self._scheme.baselines else []
        return [*_about_the_missing(grades, self._doubts), *warnings]


def grade(
    results: Path,
    out: Path,
    *,
    scheme: Path | None = None,
    gradebook: Path | None = None,
    column: str | None = None,
    with_aliases: bool = False,
    replace: bool = False,
    zero_missing: bool = False,
    progress: Progress = no_progress,
) -> MarkedClass:
    """Mark a league or a knockout, and write the marks, the feedback and the board."""
    marking = _RunMarking(results, scheme, with_aliases, zero_missing)
    return write_marks(marking, results, out, scheme, gradebook, column, replace, progress)


def write_marks(
    marking: Marking,
    results: Path,
    out: Path,
    scheme: Path | None,
    gradebook: Path | None,
    column: str | None,
    replace: bool,
    progress: Progress,
) -> MarkedClass:
    """The feedback and the board go among the `results`."""
    if (column or replace) and not gradebook:
        raise InputError(f"--{'column' if column else 'replace'} needs a --gradebook")
    book = read_roster(gradebook) if gradebook else None
    target = column_for_marks(book, column) if book else None
    grades = marking.grades(book, target)
    if target:
        grades = [beside_earlier_mark(each, target, replace) for each in grades]
    filled = target.filled(_by_row(grades)) if target else None

    _check_name(out, target)
    pages = pages_for(grades, results)
    kind = _filled_kind(out, filled, results) if filled else _PLAIN
    inputs = [path for path in (scheme, gradebook) if path]
    check_outputs((out, kind), (results / BOARD, PAGE), inputs=inputs)
    with explained(results / FOLDER, "write"):
        (results / FOLDER).mkdir(exist_ok=True)
    for page in pages:
        check_outputs((page, PAGE), inputs=inputs)

    standings = marking.publish()
    for done, (page, each) in enumerate(zip(pages, grades, strict=True), 1):
        write_text(page, marking.page(each))
        progress(done / len(pages))
    write_text(results / BOARD, standings)
    if filled:
        _write_filled(out, filled, results)
    else:
        write_plain_marks(out, grades)

    notices = list(_about_the_gradebook(grades, target)) if target else []
    notices += marking.notices(grades)
    return MarkedClass(grades, pages, results / FOLDER, results / BOARD, notices)


def write_plain_marks(out: Path, grades: Sequence[Grade]) -> None:
    write_csv(out, [_PLAIN_HEADER, *([g.person.name, g.person.id, *cells(g)] for g in grades)])


def check_out_of(scheme: Scheme, file: Path, target: MarkColumn | None) -> None:
    most = target.maximum if target else None
    if most and most != (total := scheme.out_of or round(scheme.total, 2)):
        raise InputError(
            f"{file} is out of {figure(total)}, but the gradebook of {figure(most)}: change "
            f"its points, or if that is meant begin its scheme with the line out_of = {most:g}"
        )


def cells(grade: Grade) -> list[str]:
    """Its points and its reasons, for a table."""
    points = "" if grade.points is None else figure(grade.points)
    return [points, printable("; ".join(grade.reasons))]


def _scheme(file: Path | None, summary: Summary, target: MarkColumn | None) -> Scheme:
    most = target.maximum if target else None
    if file:
        scheme = read_scheme(file, summary)
        check_out_of(scheme, file, target)
        return scheme
    if target and not most and target.book.site in ("Canvas", "Moodle"):
        raise InputError(
            f"{target.book.path} does not say what the marks are out of: give a --scheme"
        )
    return Scheme(legal=most or FULL_MARKS)


def _by_row(grades: Sequence[Grade]) -> dict[int, float]:
    return {g.row: g.points for g in grades if g.row is not None and g.points is not None}


def _check_name(out: Path, target: MarkColumn | None) -> None:
    suffix = target.book.sheet.suffix if target else ".csv"
    if out.suffix.lower() not in (suffix, target and target.book.path.suffix.lower()):
        raise InputError(f"the marks are written as {suffix}: end the name of --out with that")


def _filled_kind(out: Path, filled: bytes, results: Path) -> FileKind:
    """A copy that we filled looks like any gradebook, so only its digest tells it from one."""
    with explained(out, "write"):
        there = _digest(out.read_bytes()) if out.is_file() else ""
    is_ours = there in (_digest(filled), *_filled_before(results))
    return FileKind("as grade wrote it from these results", b"" if is_ours else _PLAIN.mark)


def _write_filled(out: Path, filled: bytes, results: Path) -> None:
    digests = sorted({*_filled_before(results), _digest(filled)})
    write_text(results / FILLED, msgspec.json.encode(digests).decode())
    with replacing(out) as draft:
        draft.write_bytes(filled)


def _filled_before(results: Path) -> list[str]:
    return read_json(results / FILLED, list[str]) if (results / FILLED).exists() else []


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _about_the_gradebook(grades: Sequence[Grade], target: MarkColumn) -> Iterator[str]:
    yield f"Put {counted(len(_by_row(grades)), 'mark')} in the column {quoted(target.title)}."
    for each in grades:
        if each.is_kept:
            yield f"{each.person.name}: {each.reasons[0]}. Add --replace to change that."
        elif each.row is None and not each.seems_missing:
            yield f"{each.person.name} has no sure row in the gradebook: enter that mark by hand."


def _about_the_missing(grades: Sequence[Grade], doubts: Sequence[str]) -> list[str]:
    held = [each for each in grades if each.seems_missing and each.points is None]
    if not (held and doubts):
        return []
    return [
        f"No 0 was given to {counted(len(held), 'student')} without work, because:",
        *(f"  {doubt}" for doubt in doubts[:_MOST_NAMED]),
        "Mend the roster and collect again, or add --zero-missing if that work is none of theirs.",
    ]
