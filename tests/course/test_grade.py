import html
import shutil
from pathlib import Path

import pytest

from cardtable.cli import run
from tests.course.support import GOOD, HIGH, bot, lay_out
from tests.support import ROOT

SEED = "918273645"
CLASS = {
    "Annabel/good.py": GOOD,
    "Annabel/weak.py": HIGH,
    "Benedict.py": bot("print('ben-log') or choices[1]"),
    "Cyprian.py": "def (:",
    "Dimitra.py": bot("self.rng.choice(choices)"),
}
CANVAS = 'Student,ID,Section,Essay (1),Bots (2)\nPoints Possible,,,5,20\n"Dimitra",1,A,{},{}\n'


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    command = ["league", "tricks", lay_out(folder / "class", CLASS), "--out", folder / "results"]
    command += [
        "--games",
        40,
        "--baseline",
        "random",
        "--in-process",
        "--workers",
        1,
        "--seed",
        SEED,
    ]
    assert run(list(map(str, command))) == 0
    return folder / "results"


@pytest.fixture
def grade(cli, results, tmp_path):
    def command(*flags, scheme="", book="", out="marks.csv"):
        lay_out(tmp_path, {"scheme.toml": scheme, "book.csv": book})
        flags += ("--scheme", tmp_path / "scheme.toml") if scheme else ()
        flags += ("--gradebook", tmp_path / "book.csv") if book else ()
        return cli("grade", results, "--out", tmp_path / out, "--json", *flags)

    return command


def points(ran):
    return {each["name"]: each["points"] for each in ran.json["grades"]}


def test_by_default_only_legal_play_counts(grade):
    assert points(grade()) == {"Annabel": 100, "Benedict": 0, "Cyprian": 0, "Dimitra": 100}
    assert points(grade(scheme="legal = 5\nallowed_faults = 160"))["Benedict"] == 5


def test_every_part_of_a_scheme_gives_its_reason(grade):
    ran = grade(scheme="legal = 50\nrank = 30\n[baselines]\nrandom = 20")
    annabel, benedict, cyprian, dimitra = ran.json["grades"]
    assert [each["points"] for each in (annabel, benedict, cyprian)] == [100, 0, 0]
    assert annabel["reasons"][0] == "The best of 2 bots counts: Annabel/good"
    assert annabel["reasons"][-1] == "30 of 30: it came 1st of 4"
    assert "0 of 20: it did not clearly beat random" in dimitra["reasons"][1]
    assert dimitra["points"] == sum(float(reason.split()[0]) for reason in dimitra["reasons"])
    assert "SyntaxError" in cyprian["reasons"][0]


def test_feedback_is_private_and_the_board_tells_no_secret(grade, results):
    grades = grade("--aliases").json["grades"]
    pages = {g["name"]: html.unescape(Path(g["feedback"]).read_text("utf-8")) for g in grades}
    pages["board"] = (results / "board.html").read_text("utf-8")
    for owner, page in pages.items():
        assert SEED not in page
        assert [name for name in pages if name in page and name != "board"] == [owner] * (
            owner != "board"
        )
        assert ("ben-log" in page) == ("IndexError" in page) == (owner == "Benedict")
        assert "trump" in page
        assert "Wins include ties" in page
    assert "its choices were" in pages["Benedict"]
    assert pages["Dimitra"].partition("it is called <b>")[2].partition("<")[0] in pages["board"]


def test_the_column_is_the_only_empty_one_or_is_asked_for(grade, tmp_path):
    marks = tmp_path / "marks.csv"
    ran = grade(book=CANVAS.format(4, ""))
    assert marks.read_text() == CANVAS.format(4, 20)
    assert "Annabel has no sure row" in ran.err
    assert grade(book=CANVAS.format("", "")).refused("--column", "'Essay (1)' or 'Bots (2)'")
    grade("--column", "essay", "--replace", book=CANVAS.format(1, ""))
    assert marks.read_text() == CANVAS.format(5, "")


def test_no_mark_is_guessed_or_put_over_an_excuse(grade, tmp_path):
    book = "Name;Mark\nDimitra\nDimitra\nAnnabel\nBenedict;EX\nAway;7\nAbsent;\n"
    grade(book=book)
    filled = book.replace("Annabel", "Annabel;100")
    assert (tmp_path / "marks.csv").read_text() == filled
    grade("--zero-missing", book=book)
    assert (tmp_path / "marks.csv").read_text() == filled.replace("Absent;", "Absent;0")


def test_a_different_mark_is_kept_and_listed_unless_it_is_to_be_replaced(grade, tmp_path):
    book = "Name,Grade\nAnnabel,{}\nBenedict,{}\nCyprian,N/A\nDimitra,100.00\nAway,{}\nAbsent,{}\n"
    ran = grade(book=book.format(80, "-", "B+", "-"))
    assert (tmp_path / "marks.csv").read_text() == book.format(80, 0, "B+", 0)
    assert "Annabel: The gradebook's '80' is kept, in place of 100" in ran.err
    assert [line.split(":")[0] for line in ran.err.splitlines() if "--replace" in line] == [
        *("Annabel", "Away")
    ]
    grade("--replace", book=book.format(80, "-", "B+", "-"))
    assert (tmp_path / "marks.csv").read_text() == book.format(100, 0, 0, 0)


def test_only_a_gradebook_that_grade_filled_is_written_over(grade, tmp_path):
    marks, book = tmp_path / "marks.csv", CANVAS.format(4, "")
    marks.write_text(other := CANVAS.format(3, 17))
    assert grade(book=book).refused("marks.csv exists")
    assert grade().refused("marks.csv exists")
    assert marks.read_text() == other
    marks.unlink()
    assert grade(book=book).status == 0
    assert grade(book=book, scheme="legal = 7").refused("out of 7", "out_of = 20")
    assert grade(book=book, scheme="out_of = 20\nlegal = 7").status == 0
    assert marks.read_text() == CANVAS.format(4, 7)
    marks.write_text(mended := CANVAS.format(4, 8))
    assert grade(book=book).refused("marks.csv exists")
    assert marks.read_text() == mended


@pytest.mark.parametrize(
    ("scheme", "words"),
    [
        ("legall = 1", "did you mean legal?"),
        ("legal = -1", "legal"),
        ("legal = nan", "legal"),
        ("legal = ", "cannot use the scheme"),
        ('legal = 1\nlate = "lots"', "percentage"),
        ("late = 1", "gives no points"),
        ("[baselines]\nexpert = 5", "--baseline"),
    ],
)
def test_a_bad_scheme_is_refused(grade, tmp_path, scheme, words):
    assert grade(scheme=scheme).refused(words)
    assert not (tmp_path / "marks.csv").exists()


def test_wrong_files_are_refused(grade, cli, tmp_path):
    assert grade(book="Name\nStranger").refused("none of the students")
    assert grade(out="book.csv", book="Name\nAnnabel").refused("is being read")
    assert grade(book=CANVAS.format(1, "").replace(",20", ",n/a")).refused("out of", "--scheme")
    assert grade(out="marks.xlsx").refused(".csv")
    assert cli("grade", tmp_path, "--out", tmp_path / "a.csv").refused("no finished league")


def test_stored_results_and_students_of_format_1(cli, tmp_path):
    stored = shutil.copytree(ROOT / "tests" / "stored" / "graded-1", tmp_path / "results")
    ran = cli("grade", stored, "--out", tmp_path / "marks.csv", "--json")
    assert points(ran) == {"Ann": 100, "Ben": 100, "Dan": 0}
