"""An XLSX file. Marks are spliced into its XML, since openpyxl drops what it does not know."""

import io
import re
import warnings
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain, pairwise
from pathlib import Path
from typing import ClassVar, NamedTuple
from xml.parsers import expat

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from cardtable.course.cells import limited_rows, spliced
from cardtable.errors import InputError
from cardtable.support.files.zips import check_unpacked_size, files_in_zip

_MEGABYTES = 100
_MOST_TAGS = 200_000  # In what openpyxl holds at once: a row, a text, or all the styles.
_READ = re.compile(r"xl/(styles|workbook|sharedStrings|worksheets/[^/]*)\.xml")
_AFTER_CALCULATION = re.compile(
    rb"<(\w+:|)(?:oleSize|customWorkbookViews|pivotCaches|smartTag\w+|webPublish\w+|fileRecoveryPr"
    rb"|extLst)\b|</(\w+:|)workbook>"
)


class _Slot(NamedTuple):
    """Where a cell lies in the XML, or where it would."""

    start: int
    end: int | None = None
    style: str = ""


@dataclass
class _ColumnScan:
    """One column of a sheet's XML, by row from 0."""

    column: int
    slots: dict[int, _Slot] = field(default_factory=dict)
    formulas: set[int] = field(default_factory=set)
    merged: list[tuple[range, int]] = field(default_factory=list)  # Rows, and the first column.
    prefix: str = ""
    _row: int = -1
    _at: int = -1

    def scan(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = lambda tag, how: self._open(tag, how, parser.CurrentByteIndex)
        parser.EndElementHandler = lambda tag: self._close(tag, parser.CurrentByteIndex)
        parser.Parse(xml, True)

    def _open(self, tag: str, attributes: Mapping[str, str], offset: int) -> None:
        name = tag.rpartition(":")[2]
        if tag == f"{self.prefix}row":
            self._row, self._at = int(attributes.get("r", self._row + 2)) - 1, -1
        elif name == "worksheet":
            self.prefix = tag.removesuffix(name)
        elif tag == f"{self.prefix}c":
            letters = attributes.get("r", "").rstrip("0123456789")
            self._at = column_index_from_string(letters) - 1 if letters else self._at + 1
            if self._at == self.column:
                self.slots[self._row] = _Slot(offset, style=attributes.get("s", ""))
            elif self._at > self.column:
                self._end_slot(offset)
        elif tag == f"{self.prefix}f" and self._at == self.column:
            self.formulas.add(self._row)
        elif name == "mergeCell":
            left, top, right, bottom = range_boundaries(attributes["ref"])
            if (left or 1) <= self.column + 1 <= (right or 2**14):
                self.merged.append((range((top or 1) - 1, bottom or 2**20), (left or 1) - 1))

    def _close(self, tag: str, offset: int) -> None:
        if tag == f"{self.prefix}row" and self._at >= 0:
            self._end_slot(offset)
            self._at = -1

    def _end_slot(self, offset: int) -> None:
        slot = self.slots.get(self._row, _Slot(offset))
        if slot.end is None:
            self.slots[self._row] = slot._replace(end=offset)


@dataclass
class XlsxSheet:
    """The sheet that was in front when the workbook was saved. `part` is its name in the zip."""

    suffix: ClassVar[str] = ".xlsx"
    decimal_mark: ClassVar[str] = "."

    rows: list[list[str]]
    parts: dict[str, bytes]
    part: str
    workbook_part: str

    def merged_upwards(self, column: int) -> dict[int, int]:
        """For each cell that is merged with those above it, the row that holds their text."""
        spans = (rows for rows, left in self._scan(column).merged if left == column)
        return {row: top for row, top in self._tops(list(spans)).items() if row != top}

    def formulas(self, column: int) -> set[int]:
        return self._scan(column).formulas

    def filled(self, column: int, marks: Mapping[int, str]) -> bytes:
        found, letter = self._scan(column), get_column_letter(column + 1)
        # A cell that is merged with one to its left is covered as if from above.
        covered = self._tops(
            [range(r.start + (left == column), r.stop) for r, left in found.merged]
        )
        changes = []
        for row, mark in marks.items():
            if row in covered:
                raise InputError(f"the cell {letter}{row + 1} is merged with another: unmerge it")
            start, end, style = found.slots[row]
            c, v = f"{found.prefix}c", f"{found.prefix}v"
            styled = f' s="{int(style)}"' if style else ""
            cell = f'<{c} r="{letter}{row + 1}"{styled}><{v}>{mark.replace(",", ".")}</{v}></{c}>'
            changes.append((start, end or start, cell.encode()))
        changed = {
            self.part: b"".join(spliced(self.parts[self.part], changes)),
            self.workbook_part: _recalculating(self.parts[self.workbook_part]),
        }
        with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
            for name, data in (self.parts | changed).items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return saved.getvalue()

    def _scan(self, column: int) -> _ColumnScan:
        found = _ColumnScan(column)
        found.scan(self.parts[self.part])
        return found

    def _tops(self, spans: list[range]) -> dict[int, int]:
        """Only of rows with text, and of each once, since a span may be a million long."""
        tops, done = {}, 0
        for span in sorted(spans, key=lambda span: span.start):
            end = min(span.stop, len(self.rows))
            tops.update(dict.fromkeys(range(max(span.start, done), end), span.start))
            done = max(done, end)
        return tops


def read_workbook(path: Path) -> XlsxSheet:
    parts = {}
    with files_in_zip(path) as files:
        check_unpacked_size(files, _MEGABYTES)
        for file in files:
            with file.opened() as content:
                parts[file.entry.filename] = content.read()
    for name in filter(_READ.fullmatch, parts):
        _check_tags(name, parts[name])
    with warnings.catch_warnings(action="ignore"):  # About styles, which we do not read.
        data = io.BytesIO(path.read_bytes())
        reader = ExcelReader(data, read_only=True, data_only=True, keep_links=False)
        reader.read()
        book = reader.wb
        sheet = book.active if book.active in book.worksheets else book.worksheets[0]
        sheet.reset_dimensions()  # Some programs state them wrongly.
        values = sheet.iter_rows(values_only=True)
        rows = limited_rows(["" if cell is None else str(cell) for cell in row] for row in values)
    targets = {each.name: link.target for each, link in reader.parser.find_sheets()}
    return XlsxSheet(rows, parts, targets[sheet.title], reader.parser.workbook_part_name)


def _check_tags(name: str, xml: bytes) -> None:
    ends = (found.end() for found in re.finditer(rb"</(\w+:)?(row|si)>|<(\w+:)?row\b", xml))
    for start, end in pairwise(chain([0], ends, [len(xml)])):
        if xml.count(b"<", start, end) > _MOST_TAGS:
            raise InputError(
                f"its part {name} passes the limit of {_MOST_TAGS:,} items: save it as CSV"
            )


def _recalculating(workbook: bytes) -> bytes:
    """A total's stored value is from before the marks, so Excel must work it out again."""
    flag = b' fullCalcOnLoad="1"'
    workbook = re.sub(rb"""\sfullCalcOnLoad=["']\w*["']""", b"", workbook)
    if found := re.search(rb"<(\w+:)?calcPr\b", workbook):
        return workbook[: found.end()] + flag + workbook[found.end() :]
    return _AFTER_CALCULATION.sub(rb"<\1\2calcPr" + flag + rb"/>\g<0>", workbook, count=1)
