"""A CSV or XLSX file as rows of text, which can be saved again with only a few cells changed."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from cardtable.errors import InputError, printable
from cardtable.support.files import MEGABYTE, explained

MEGABYTES = 10
MOST_ROWS = 20_000
MOST_COLUMNS = 1000
_UNPACKED_MEGABYTES = 100


class CsvSheet:
    """The `csv` module forgets how each cell was quoted, so this keeps where each one lies."""

    suffix = ".csv"

    def __init__(self, data: bytes) -> None:
        self._encoding = json.detect_encoding(data[:4])
        self._text = data.decode(self._encoding, "surrogateescape")
        head = re.sub(r'"[^"]*"', "", self._text[:20_000]).splitlines()[:30]
        # The header has more of its separator than any title or note has of another.
        self._separator = max(",;\t", key=lambda s: sum(sorted(x.count(s) for x in head)[-3:]))
        self._spans = list(self._split())
        self.rows = [[self._cell(*span) for span in row] for row in self._spans]

    def filled(self, column: int, marks: Mapping[int, float], decimal_comma: bool) -> bytes:
        pieces, done = [], 0
        for row, mark in sorted(marks.items()):
            spans = self._spans[row]
            start, end = spans[column] if column < len(spans) else (spans[-1][1],) * 2
            text = f"{mark:.10g}".replace(".", "," if decimal_comma else ".")
            if self._separator in text or self._text[start:end].startswith('"'):
                text = f'"{text}"'
            pieces += [self._text[done:start], self._separator * (column + 1 - len(spans)), text]
            done = end
        return "".join([*pieces, self._text[done:]]).encode(self._encoding, "surrogateescape")

    def _split(self) -> Iterator[list[tuple[int, int]]]:
        sign = self._separator
        cell = re.compile(rf'((?: *"(?:[^"]|"")*+")?[^{sign}\r\n]*)({sign}|\r\n|\r|\n|\Z)')
        row: list[tuple[int, int]] = []
        rows = 0
        for found in cell.finditer(self._text):
            row.append(found.span(1))
            _check_size(rows, len(row))
            if found[2] != sign:
                yield row
                row, rows = [], rows + 1

    def _cell(self, start: int, end: int) -> str:
        text = self._text[start:end].encode(errors="surrogateescape")
        cell = text.decode(errors="cardtable-1252").strip()
        if found := re.fullmatch(r'=?"(.*)"', cell, re.DOTALL):
            cell = found[1].replace('""', '"')
        return " ".join(cell.split())


class XlsxSheet:
    """The sheet that was in front when the workbook was saved."""

    suffix = ".xlsx"

    def __init__(self, data: bytes) -> None:
        import openpyxl

        self._data = data
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > _UNPACKED_MEGABYTES * MEGABYTE:
                raise InputError(f"it unpacks to more than the limit of {_UNPACKED_MEGABYTES} MB")
        with warnings.catch_warnings(action="ignore"):  # About styles, which we do not read.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheet = book[book.active.title if book.active else book.sheetnames[0]]
        sheet.reset_dimensions()  # Some programs state them wrongly.
        self.rows: list[list[str]] = []
        for row in sheet.iter_rows(values_only=True):
            _check_size(len(self.rows), len(row))
            self.rows.append(["" if cell is None else " ".join(str(cell).split()) for cell in row])

    def filled(self, column: int, marks: Mapping[int, float], decimal_comma: bool) -> bytes:
        import openpyxl

        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(self._data), rich_text=True)
        sheet = book[book.active.title if book.active else book.sheetnames[0]]
        for row, mark in marks.items():
            sheet.cell(row + 1, column + 1, mark)
        book.save(saved := io.BytesIO())
        return saved.getvalue()


Sheet = CsvSheet | XlsxSheet


def read_sheet(path: Path) -> Sheet:
    with explained(path, "read"), path.open("rb") as file:
        data = file.read(MEGABYTES * MEGABYTE + 1)
    if len(data) > MEGABYTES * MEGABYTE:
        raise InputError(f"{path} is larger than the limit of {MEGABYTES} MB")
    try:
        return XlsxSheet(data) if data.startswith(b"PK\3\4") else CsvSheet(data)
    except InputError as error:
        raise InputError(f"cannot read {path}: {error}") from None
    except Exception as error:  # openpyxl lets through whatever a damaged workbook causes.
        reason = printable(str(error), 100)
        raise InputError(f"cannot read {path} ({reason}): save it as CSV or XLSX") from None


def _check_size(rows: int, columns: int) -> None:
    if rows > MOST_ROWS or columns > MOST_COLUMNS:
        raise InputError(f"it passes the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns")
