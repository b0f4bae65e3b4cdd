"""From each site's untidy download to its filled gradebook, in three commands."""

import csv
import io
import json

import openpyxl
import pytest

from tests.course.support import (
    CRASH,
    FIRST,
    GOOD,
    HIGH,
    LAST,
    LOW,
    QUICK,
    STARTER,
    bot,
    contents,
    lay_out,
    notebook,
    zipped,
)
from tests.support import ROOT

CASES = ROOT / "tests" / "cases" / "course"
RIGHT = json.loads((CASES / "marks.json").read_text())
SCHEME = 'legal = 10\nlate = "25%"'
IN_A_ZIP = zipped({"work/bot.py": HIGH, "work/.DS_Store": "", "__MACOSX/work/._bot.py": ""})


@pytest.fixture
def course(cli, tmp_path):
    def run(download, files, gradebook, *collecting, suffix=".csv", scheme=SCHEME):
        lay_out(tmp_path, {f"book{suffix}": gradebook, "scheme.toml": scheme})
        book, entries, results = (tmp_path / name for name in (f"book{suffix}", "in", "results"))
        export, marks = lay_out(tmp_path / download, files), tmp_path / f"marks{suffix}"
        grading = ["--scheme", tmp_path / "scheme.toml"] if scheme else []
        for command in [
            ["collect", export, "--roster", book, "--out", entries, *collecting],
            ["league", "tricks", entries, "--out", results, "--games", 2, *QUICK],
            ["grade", results, "--gradebook", book, "--out", marks, *grading],
        ]:
            ran = cli(*command)
            assert ran.status == 0, ran.err
        return marks.read_bytes()

    return run


@pytest.mark.parametrize("with_roster", [True, False])
@pytest.mark.parametrize("case", RIGHT)
def test_small_classes_get_the_right_marks(cli, tmp_path, case, with_roster):
    book, entries, results = CASES / case / "gradebook.csv", tmp_path / "in", tmp_path / "results"
    roster = ["--roster", book] if with_roster else []
    assert cli("collect", CASES / case / "download", "--out", entries, *roster).status == 0
    assert cli("league", "tricks", entries, "--out", results, "--games", 2, *QUICK).status == 0
    assert cli("grade", results, "--gradebook", book, "--out", tmp_path / "marks.csv").status == 0
    marks = {}
    for row in csv.DictReader((tmp_path / "marks.csv").read_text().splitlines()):
        last, _, first = row.get("Student", "").partition(", ")
        name = f"{row.get('FirstName', first)} {row.get('LastName', last)}".strip()
        name = name or row.get("Full name") or row.get("Name") or row["name"]
        if name != "Points Possible":
            marks[name] = float(row.get("Bot (77)") or row.get("Grade") or row["points"])
    assert marks == dict.fromkeys(marks, 0) | RIGHT[case]


def test_canvas(course):
    files = {
        "leeann_11_900_bot.py": CRASH,
        "leeann_11_1002_bot-1.py": bot("aid.pick(choices, open('w.txt'))", "import aid"),
        "leeann_11_1003_aid-2.py": "def pick(choices, file): return choices[int(file.read())]",
        "leeann_11_1004_w-1.txt": "0",
        "leeann_LATE_12_1005_bot.zip": IN_A_ZIP,
        "ngzoe_13_1006_Untitled.ipynb": notebook("%pip install cardtable", LOW),
        "wuben_14_1007_bot.py.txt": CRASH,
        "foxcy_15_1008_bot.py": STARTER,
    }
    book = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (1),Bots (4711),Current Score\r\n"
        ",,,,,Manual Posting,,\r\n"
        "    Points Possible,,,,,5.00,10.00,(read only)\r\n"
        '"Lee, Ann",11,12,ann,A,4.00,{},80\r\n'
        '"Lee, Ann",12,0011,al2,A,,{},\r\n'
        '"Ng, Zoë",13,,zn,"A, B",EX,{},\r\n'
        '"Wu, Ben",14,,bw,A,,{},\r\n'
        '"Fox, Cy",15,,cf,A,,{},\r\n'
        '"Roe, Di",16,,dr,A,,{},\r\n'
        '"Student, Test",99,,,A,,,\r\n'
    )
    marks = course("submissions.zip", files, book.format(*[""] * 6).encode("utf-8-sig"))
    assert marks == book.format(10, 7.5, 10, 0, 0, 0).encode("utf-8-sig")


@pytest.mark.parametrize("language", ["English", "German"])
def test_moodle(course, language):
    files = {
        "Owls-Ann Lee_21_assignsubmission_file_/my bot (2).py": LOW,
        "Owls-Zoë Ng_22_assignsubmission_file_/my bot (2).py": LOW,
        "Ben Wu_23_assignsubmission_file/bot.zip": IN_A_ZIP,
        "Ben Wu_23_assignsubmission_onlinetext_/onlinetext.html": "Sorry",
        "Cy Fox_24_assignsubmission_file_bot.py": "class Bot(Player:",
    }
    book = (
        'Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Feedback comments"\n'
        '"Participant 21","Ann Lee",a@uni.edu,"Submitted for grading",{},10.00,"Well\n""done"""\n'
        '"Participant 22","Zoë Ng",z@uni.edu,"Submitted for grading",{},10.00,\n'
        '"Participant 23","Ben Wu",b@uni.edu,"Submitted for grading - 2 hours late",{},10.00,\n'
        '"Participant 24","Cy Fox",c@uni.edu,"Submitted for grading",{},10.00,\n'
        '"Participant 25","Di Roe",d@uni.edu,"No submission",{},10.00,\n'
    )
    points, scheme = [10, 10, 7.5, 0, 0], SCHEME
    if language == "German":
        header = "ID;Vollständiger Name;E-Mail-Adresse;Stand;Bewertung;Bestwertung;Feedback\n"
        rows = book.partition("\n")[2].replace(",", ";").replace("10.00", "10,00")
        book = header + rows.replace("Participant ", "Teilnehmer/in")
        points, scheme = ["9,5"] * 3 + [0, 0], "out_of = 10\nlegal = 9.5"
    marks = course("moodle.zip", files, book.format(*[""] * 5).encode("cp1252"), scheme=scheme)
    assert marks == book.format(*points).encode("cp1252")


def test_gradescope_with_a_workbook(course):
    def submission(number, day, *people):
        listed = (f"  - :name: {n}\n    :sid: {i}\n    :email: {i}@uni.edu\n" for n, i in people)
        time = f"2026-03-0{day} 09:00:00.123456000 -08:00"
        return f"submission_{number}:\n  :submitters:\n{''.join(listed)}  :created_at: {time}\n"

    metadata = submission(1, 1, ("Ann Lee", "007")) + submission(2, 2, ("Ann Lee", "007"))
    metadata += submission(3, 5, ("Benny Wu", "010"), ("=1+1", "011"))
    files = {
        "assignment_9_export/submission_metadata.yml": metadata,
        "assignment_9_export/submission_1/bot.py": CRASH,
        "assignment_9_export/submission_2/src/bot.py": LOW,
        "assignment_9_export/submission_3/bot.zip": IN_A_ZIP,
    }
    book = openpyxl.Workbook()
    for row in [["Name", "SID", "Mark", "Total"], ["Ann Lee", 7], ["Ben Wu", "010"], ["=1+1", 11]]:
        book.active.append(row)
    book.active["D2"], book.active["A4"].data_type = "=C2*2", "s"
    book.save(saved := io.BytesIO())
    marks = course("export.zip", files, saved.getvalue(), "--due", "2026-03-03", suffix=".xlsx")
    sheet = openpyxl.load_workbook(io.BytesIO(marks)).active
    assert list(sheet.values)[1:] == [
        *(("Ann Lee", 7, 10, "=C2*2"), ("Ben Wu", "010", 7.5, None), ("=1+1", 11, 7.5, None))
    ]
    assert (sheet["A4"].data_type, sheet["D2"].data_type) == ("s", "f")


def test_github_classroom(course):
    template = {"README.md": "", "examples/simple.py": FIRST, ".git/HEAD": "", "bot.py": STARTER}
    own = {"cs-ann": {"bot.py": GOOD}, "cs-ben": {"bot.py": CRASH}, "cs-cy": {}}
    files = {
        f"bots-submissions/bots-{login}/{name}": text
        for login in own
        for name, text in (template | own[login]).items()
    }
    roster = '"identifier","github_username","github_id","name"\n'
    roster += (
        '"s1","CS-Ann","1","Ann Lee"\n"s2","cs-ben","2",""\n"s3","cs-cy","3","Cy"\n"s4","","",""\n'
    )
    rows = list(csv.DictReader(course("clones", files, roster, scheme="").decode().splitlines()))
    assert [(row["name"], row["points"]) for row in rows] == [
        *(("Ann Lee", "100"), ("s2", "0"), ("Cy", "0"), ("s4", "0"))
    ]
    for row, words in zip(rows, ["legally", "crash", "starter", "Nothing"], strict=True):
        assert words in row["reasons"]


def test_names_stay_text_in_every_file(course, tmp_path):
    names = ["=1+1", "<b>", "@SUM(1)", "</script><b>"]
    loud = bot("print('<b>') or choices[1]")
    files = {f"s{n}.py": text for n, text in enumerate([LOW, loud, LAST, HIGH])}
    course("class", files, "Name,ID\n" + "".join(f"{name},s{n}\n" for n, name in enumerate(names)))
    written = {name: data.decode(errors="replace") for name, data in contents(tmp_path).items()}
    sheets = [
        text for name, text in written.items() if name.endswith(".csv") and name != "book.csv"
    ]
    pages = [text for name, text in written.items() if name.endswith(".html")]
    assert (len(sheets), len(pages)) == (3, 6)
    for text in sheets:
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert "'=1+1" in cells
        assert not [cell for cell in cells if cell.startswith(("=", "@"))]
    assert all(page.count("<b>") + page.count("<b ") == page.count("</b>") for page in pages)
    assert sum("Feedback for <bdi>&lt;b&gt;</bdi>" in page for page in pages) == 1
