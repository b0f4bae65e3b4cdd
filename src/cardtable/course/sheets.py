"""A CSV or XLSX file as rows of text, which can be saved again with only a few cells changed."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Protocol

from cardtable.course.cells import MOST_CELLS, limited_rows, spliced
from cardtable.errors import InputError, printable
from cardtable.support.files.text import MEGABYTE, encoding_of, explained

MEGABYTES = 10


class MarkSheet(Protocol):
    suffix: ClassVar[str]

    @property
    def rows(self) -> list[list[str]]: ...

    @property
    def decimal_mark(self) -> str:
        """The likelier one, for a sheet whose own numbers do not tell."""

    def merged_upwards(self, column: int) -> dict[int, int]: ...

    def formulas(self, column: int) -> set[int]: ...

    def filled(self, column: int, marks: Mapping[int, str]) -> bytes: ...


@dataclass
class CsvSheet:
    """The `csv` module forgets how each cell was quoted, so this finds where each one lies.

    Bytes that are not of its `encoding` stay in the `text` as surrogates, and so are not changed.
    """

    suffix: ClassVar[str] = ".csv"

    text: str
    encoding: str

    @cached_property
    def rows(self) -> list[list[str]]:
        return limited_rows([self._cell(*span) for span in row] for row in self._spans())

    @property
    def decimal_mark(self) -> str:
        return "," if self._separator == ";" else "."

    def merged_upwards(self, column: int) -> dict[int, int]:
        return {}

    def formulas(self, column: int) -> set[int]:
        return set()

    def filled(self, column: int, marks: Mapping[int, str]) -> bytes:
        changes = []
        for row, spans in enumerate(self._spans()):
            if mark := marks.get(row):
                start, end = spans[column] if column < len(spans) else (spans[-1][1],) * 2
                if self._separator in mark or self.text[start:end].startswith('"'):
                    mark = f'"{mark}"'
                changes.append((start, end, self._separator * (column + 1 - len(spans)) + mark))
        return "".join(spliced(self.text, changes)).encode(self.encoding, "surrogateescape")

    @cached_property
    def _separator(self) -> str:
        head = re.sub(r'"[^"]*"', "", self.text[:20_000]).splitlines()[:30]
        # The header has more of its separator than any title or note has of another.
        return max(",;\t", key=lambda sign: sum(sorted(line.count(sign) for line in head)[-3:]))

    def _spans(self) -> Iterator[list[tuple[int, int]]]:
        sign = self._separator
        cell = re.compile(rf'((?: *"(?:[^"]|"")*+")?[^{sign}\r\n]*)({sign}|\r\n|\r|\n|\Z)')
        row: list[tuple[int, int]] = []
        for found in cell.finditer(self.text):
            row.append(found.span(1))
            if found[2] != sign or len(row) > MOST_CELLS:
                yield row
                row = []

    def _cell(self, start: int, end: int) -> str:
        text = (
            self.text[start:end].encode(errors="surrogateescape").decode(errors="replace").strip()
        )
        found = re.fullmatch(r'=?"(.*)"', text, re.DOTALL)
        return found[1].replace('""', '"') if found else text


def read_sheet(path: Path) -> MarkSheet:
    with explained(path, "read"), path.open("rb") as file:
        data = file.read(MEGABYTES * MEGABYTE + 1)
    if len(data) > MEGABYTES * MEGABYTE:
        raise InputError(f"{path} is larger than the limit of {MEGABYTES} MB")
    try:
        sheet = _workbook(path) if data.startswith(b"PK\3\4") else _csv(data)
        if not sheet.rows:
            raise InputError("it is empty")
    except InputError as error:
        raise InputError(f"cannot read {path}: {error}") from None
    except MemoryError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged workbook causes.
        reason = printable(str(error), 100)
        raise InputError(f"cannot read {path} ({reason}): save it as CSV or XLSX") from None
    return sheet


def _csv(data: bytes) -> MarkSheet:
    encoding = encoding_of(data)
    return CsvSheet(data.decode(encoding, "surrogateescape"), encoding)


def _workbook(path: Path) -> MarkSheet:
    from cardtable.course.workbooks import read_workbook  # openpyxl takes a while to load.

    return read_workbook(path)
