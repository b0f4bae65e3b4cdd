"""The column of a gradebook that takes the marks, and how its numbers are written."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from cardtable.course.rosters import CANVAS_ASSIGNMENT, ClassList, header_key
from cardtable.errors import InputError, quoted
from cardtable.support.words import listed

_MARK = "grade", "mark", "points", "score"
_MOODLE_ASSIGNMENT = re.compile(r"Assignment: (.*) \(Real\)")  # In the gradebook's own export.
_NO_MARK = "", "-"
_EXCUSED = "EX", "N/A"  # Canvas has the second where a student was not set the work.
# Numbers whose decimal mark cannot be taken for a thousands mark.
_DECIMAL = re.compile(r"(?:\d+|\d{1,3}(?:[., '’]\d{3})+)([.,])(?:\d\d?|\d{4,})")


@dataclass
class MarkColumn:
    book: ClassList
    number: int

    @property
    def title(self) -> str:
        return self.book.header[self.number]

    @property
    def maximum(self) -> float | None:
        """The most that the site allows."""
        return next(filter(None, map(self._value, self._maxima)), None)

    def there(self, row: int) -> str:
        """The mark that a row has already, as it is written."""
        text = self.book.cell(row, self.number)
        return "formula" if row in self._formulas else "" if text in _NO_MARK else text

    def holds(self, row: int, points: float) -> bool:
        return self._value(self.there(row)) == points

    def is_fixed(self, row: int) -> bool:
        """No mark of ours goes there, even if marks are to be replaced."""
        return row in self._formulas or self.there(row).upper() in _EXCUSED

    def filled(self, marks: Mapping[int, float]) -> bytes:
        new = {row: mark for row, mark in marks.items() if not self.holds(row, mark)}
        texts = {row: f"{mark:.10g}".replace(".", self._decimal_mark) for row, mark in new.items()}
        return self.book.sheet.filled(self.number, texts)

    @cached_property
    def _formulas(self) -> set[int]:
        return self.book.sheet.formulas(self.number)

    @cached_property
    def _maxima(self) -> list[str]:
        book = self.book
        if book.site == "Moodle":
            column = self.number + 1 if book.moodles_maximum is None else book.moodles_maximum
            return [book.cell(each.row, column) for each in book.students]
        return [book.cell(row, self.number) for row in _points_possible(book)]

    @cached_property
    def _decimal_mark(self) -> str:
        """In "1,500" it could be either, so the sheet's other numbers decide."""
        book = self.book
        everything = (cell for row in book.below for cell in book.sheet.rows[row])
        for cells in (self._maxima, everything):
            if marks := Counter(found[1] for cell in cells if (found := _DECIMAL.fullmatch(cell))):
                return max(marks, key=marks.__getitem__)
        signs = "".join(self._maxima[:1])
        if book.site == "Moodle" and "," in signs and "maximumgrade" not in book.keys:
            return ","  # It may write three decimals, and never a thousands mark.
        if book.site == "Canvas" and "." in signs:
            return ","  # It never writes three decimals.
        return "." if "," in signs or "." in signs else book.sheet.decimal_mark

    def _value(self, text: str) -> float | None:
        if re.fullmatch(r"\d([.,]\d+)?[Ee][-+]?\d\d?", text):
            return float(text.replace(",", "."))
        mark = found[1] if (found := _DECIMAL.fullmatch(text)) else self._decimal_mark
        whole, _, fraction = text.partition(mark)
        if re.fullmatch(r"\d+|\d{1,3}([., '’]\d{3})+", whole) and re.fullmatch(r"\d*", fraction):
            return float(re.sub(r"\D", "", whole) + f".{fraction}")
        return None


def column_for_marks(book: ClassList, wanted: str | None) -> MarkColumn | None:
    """`None` for a mere list of students."""
    if wanted:
        names = [(header_key(_bare(cell)), header_key(cell)) for cell in book.header]
        found = [n for n, own in enumerate(names) if header_key(wanted) in own]
        if len(found) != 1:
            raise InputError(
                f"{book.path} has {'several columns' if found else 'no column'} "
                f"{quoted(wanted)}: {_choice(book, found)}"
            )
        return MarkColumn(book, found[0])
    found = _candidates(book)
    empty = [n for n in found if _is_empty(book, n)]
    if len(found) == 1 or len(empty) == 1:
        return MarkColumn(book, (empty or found)[0])
    if found or book.site in ("Canvas", "Moodle"):
        raise InputError(
            f"which column of {book.path} takes the marks? With --column, {_choice(book, found)}"
        )
    return None


def _candidates(book: ClassList) -> list[int]:
    if book.site == "Canvas":
        found = [n for n, cell in enumerate(book.header) if CANVAS_ASSIGNMENT.fullmatch(cell)]
        # A total such as "Final Score (2026)" has "(read only)" for its points.
        rows = _points_possible(book)
        return [n for n in found if not any(book.cell(row, n).startswith("(") for row in rows)]
    found = [n for n, key in enumerate(book.keys) if key in _MARK]
    if not found and book.site == "Moodle" and book.moodles_maximum:
        return [book.moodles_maximum - 1]
    return found or [n for n, cell in enumerate(book.header) if _MOODLE_ASSIGNMENT.fullmatch(cell)]


def _is_empty(book: ClassList, column: int) -> bool:
    cells = {book.cell(each.row, column).upper() for each in book.students}
    return cells <= {*_NO_MARK, *_EXCUSED} and not cells <= {*_EXCUSED}


def _points_possible(book: ClassList) -> list[int]:
    others = sorted(set(book.below).difference(each.row for each in book.students))
    return [row for row in others if "pointspossible" in map(header_key, book.sheet.rows[row])]


def _bare(header: str) -> str:
    found = CANVAS_ASSIGNMENT.fullmatch(header) or _MOODLE_ASSIGNMENT.fullmatch(header)
    return found[1] if found else header


def _choice(book: ClassList, columns: Iterable[int]) -> str:
    headers = [book.header[column] for column in columns] or book.header
    return f"choose {listed(map(quoted, filter(None, headers)), 'or')}"
