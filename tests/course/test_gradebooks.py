"""A gradebook's numbers are read as its site means them, and a workbook loses nothing."""

import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

from cardtable.course.marking.gradebooks import column_for_marks
from cardtable.course.rosters import read_roster
from cardtable.errors import InputError
from tests.course.support import zipped

CANVAS = 'Student,ID,Essay (1),Bot (2)\nPoints Possible,,"{}","{}"\nAnn,1,3,\n'
MOODLE = 'Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ann,,"{}"\n'
GERMAN = 'ID,Name,Stand,Bewertung,Bestwertung,Feedback\nTeilnehmer/in1,Ann,,,"{}",\n'
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def column(tmp_path):
    def read(data):
        (tmp_path / "book").write_bytes(data.encode() if isinstance(data, str) else data)
        return column_for_marks(read_roster(tmp_path / "book"), None)

    return read


@pytest.mark.parametrize(
    ("book", "most", "written"),
    [
        (CANVAS.format(5, "1,500.00"), 1500, "7.5"),
        (CANVAS.format(5, "1,500"), 1500, "7.5"),
        (CANVAS.format(5, "1.500,00"), 1500, "7,5"),
        (CANVAS.format(5, "1.500"), 1500, "7,5"),
        (CANVAS.format(5, "1\u202f500,00"), 1500, "7,5"),
        (CANVAS.format(5, "1'500.50"), 1500.5, "7.5"),
        (CANVAS.format("5,50", "20"), 20, "7,5"),
        (MOODLE.format("1,500"), 1500, "7.5"),
        (MOODLE.format("10.000"), 10, "7.5"),
        (GERMAN.format("10,000"), 10, "7,5"),
        ("Maximum Grade,Grade,Full name,Identifier\n1.5E+03,,Ann,Participant 1", 1500, "7.5"),
        ("Bot (2),A,B,C,D,ID,Student\n20,,,,,,Points Possible\n,,,,,1,Ann", 20, "7.5"),
    ],
)
def test_thousands_and_decimals(column, book, most, written):
    found = column(book)
    assert found.maximum == most
    assert written in found.filled({found.book.students[0].row: 7.5}).decode()


def test_a_dash_in_moodles_export_is_no_mark(column):
    book = "First name,Last name,ID number,Assignment: Essay (Real),Assignment: Bot (Real)\n"
    found = column(book + "Ann,Lee,-,4.00,-\nBen,Wu,-,-,-\n")
    assert found.filled({1: 5}).decode() == book + "Ann,Lee,-,4.00,5\nBen,Wu,-,-,-\n"
    assert [each.person.id for each in found.book.students] == ["", ""]


def workbook(*merged):
    """Its parts. The merges are written as text, since openpyxl would make every cell of them."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Name", "Group", "Mark", "Total"])
    for row in [["Ann", "Owls", None, "=C2*2"], ["Ben"], ["Cy", None, "old", 1], ["Di", "", "=1"]]:
        sheet.append(row)
    sheet["C4"].font = Font(bold=True)
    (chart := BarChart()).add_data(Reference(sheet, 3, 2, 3, 4))
    sheet.add_chart(chart)
    book.save(saved := io.BytesIO())
    parts = parts_of(saved.getvalue())
    merges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    parts[SHEET] = parts[SHEET].replace(
        b"</sheetData>", f"</sheetData><mergeCells>{merges}</mergeCells>".encode()
    )
    return parts | {"customXml/item1.xml": b"<unknown/>", "xl/media/logo.png": b"picture"}


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_workbook_loses_nothing(column):
    before = workbook("B2:B3")
    before["xl/workbook.xml"] = re.sub(rb"<calcPr[^>]*>", b"", before["xl/workbook.xml"])
    found = column(zipped(before))
    assert [each.group for each in found.book.students] == ["Owls", "Owls", "", ""]
    assert [found.is_fixed(row) for row in range(1, 5)] == [False, False, False, True]
    after = parts_of(filled := found.filled({1: 7.5, 2: 0, 3: 10}))
    assert [name for name in before if before[name] != after[name]] == [SHEET, "xl/workbook.xml"]
    assert b'<calcPr fullCalcOnLoad="1"/></workbook>' in after["xl/workbook.xml"]
    sheet = openpyxl.load_workbook(io.BytesIO(filled)).active
    assert [row[2:] for row in sheet.values][1:] == [
        *((7.5, "=C2*2"), (0, None), (10, 1), ("=1", None))
    ]
    assert sheet["C4"].font.bold


def test_whole_columns_may_be_merged_but_no_mark_is_hidden_in_them(column):
    found = column(zipped(workbook("F1:H1048576")))
    assert b'<c r="C2"><v>3</v></c>' in parts_of(found.filled({1: 3}))[SHEET]
    for cells in ("C1:E1048576", "B2:C2"):
        with pytest.raises(InputError, match="C2 is merged"):
            column(zipped(workbook(cells))).filled({1: 3})


def test_a_workbook_that_would_fill_the_memory_is_refused(column):
    with pytest.raises(InputError, match="limit of 200,000"):
        column(zipped(workbook() | {"xl/styles.xml": b"<a/>" * 300_000}))
