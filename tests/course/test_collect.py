import csv
import io
import tarfile
from pathlib import Path

import openpyxl
import pytest

from cardtable.catalog.entries import find_entries
from cardtable.catalog.starters import starter
from cardtable.games.tricks.game import Tricks
from tests.course.support import (
    FIRST,
    GOOD,
    HIGH,
    LAST,
    LOW,
    STARTER,
    bot,
    contents,
    lay_out,
    notebook,
    zipped,
)
from tests.support import EXAMPLES


@pytest.fixture
def out(tmp_path):
    return tmp_path / "entries"


@pytest.fixture
def collect(cli, tmp_path, out):
    def run(files, *flags, name="download.zip", roster=None):
        if roster:
            flags += ("--roster", lay_out(tmp_path, {"roster.csv": roster}) / "roster.csv")
        ran = cli("collect", lay_out(tmp_path / name, files), "--out", out, "--json", *flags)
        assert ran.status == 0, ran.err
        return ran.json

    return run


def bots(found):
    return {each["name"]: [Path(path).name for path in each["bots"]] for each in found["entrants"]}


def reasons(found):
    return {each["name"]: each["reason"] for each in found["entrants"]}


@pytest.mark.parametrize("name", ["download.zip", "download"])
def test_canvas_names_are_restored_and_the_latest_upload_is_kept(collect, out, tmp_path, name):
    reads = "import helpers\nopen('table-1.csv'), open('w.json')"
    files = {
        "leeann_11_900_bot.py": HIGH,
        "leeann_11_1002_bot-1.py": bot("helpers.pick(choices)", reads),
        "leeann_11_1003_helpers-2.py": "pick = min",
        "leeann_11_1004_table-1.csv": "",
        "leeann_11_1005_w-3.json": "",
        "wuben_LATE_12_1006_my bot (2).py.txt": LOW,
        "wuben_LATE_12_1001_my bot.py": HIGH,
        "foxcy_13_text.html": "sorry",
    }
    found = collect(files, name=name)
    assert sorted(contents(out / "leeann")) == ["bot.py", "helpers.py", "table-1.csv", "w.json"]
    assert "helpers.pick" in (out / "leeann" / "bot.py").read_text()
    assert contents(out / "wuben") == {"my bot.py": LOW.encode()}
    assert [(each["id"], each["late"], each["status"]) for each in found["entrants"]] == [
        *(("13", False, "unreadable"), ("11", False, "entered"), ("12", True, "entered"))
    ]
    if name == "download":
        assert contents(tmp_path / name) == {file: text.encode() for file, text in files.items()}


def test_archives_and_notebooks_are_opened_and_nothing_is_run(collect, out, tmp_path):
    mark = tmp_path / "ran"
    project = {
        "project/bot.py": bot("choices[0]", f"open({str(mark)!r}, 'w')"),
        "project/.DS_Store": "",
        "project/env/pyvenv.cfg": "",
        "project/env/lib/other.py": LOW,
        "__MACOSX/project/._bot.py": "",
    }
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        archive.add(EXAMPLES / "counting_bot.py", "work/bot.py")
    trial = "import cardtable\nscores = cardtable.match(\n 1)\nprint(scores)\nSPARE = 2"
    found = collect(
        {
            "ann.zip": zipped({"inner.zip": zipped(project)}),
            "ben.ipynb": notebook(
                "!pip install cardtable", "%%writefile aid.py\nX = 1", LOW, trial
            ),
            "cy.tar.gz": tar.getvalue(),
            "di/bot.py": HIGH,
            "di/tryout.ipynb": notebook(LAST),
        }
    )
    assert bots(found) == {"ann": ["bot.py"], "ben": ["ben.py"], "cy": ["bot.py"], "di": ["bot.py"]}
    assert list(contents(out / "ann")) == ["bot.py"]
    assert not mark.exists()
    exec((out / "ben" / "ben.py").read_text(), names := {})
    assert (names["SPARE"], "Bot" in names, "scores" in names) == (2, True, False)
    assert (out / "ben" / "aid.py").read_text() == "X = 1"
    assert [each.name for each in find_entries(out, tmp_path / "r").bots] == list(bots(found))


def test_a_bad_archive_is_refused_on_its_own(collect, out, tmp_path):
    nested = zipped({"bot.py": LOW})
    for _ in range(3):
        nested = zipped({"again.zip": nested})
    found = collect(
        {
            "../outside.py": LOW,
            "ann.zip": zipped({"bot.py": LOW, "../../escaped.py": ""}),
            "ben.zip": zipped({"bot.py": LOW, "zeros": bytes(101 * 2**20)}),
            "cy.zip": zipped({"bot.py": LOW})[:-30],
            "di.zip": nested,
            "ed.rar": "",
            "flo.ipynb": "{",
            "gus.py": LOW,
        }
    )
    expected = ["outside its", "100 MB", "cannot be unpacked", "3 other", "only zip", "Jupyter", ""]
    for reason, words in zip(reasons(found).values(), expected, strict=True):
        assert words in reason
    assert found["problems"][0]["file"] == "../outside.py"
    assert sorted(contents(out)) == ["collected.csv", "collected.json", "gus/gus.py"]
    assert not [*tmp_path.rglob("escaped.py"), *tmp_path.rglob("outside.py")]


def test_a_groups_copies_are_joined_and_flagged_only_if_no_group_is_named(collect, tmp_path, out):
    found = collect(
        {
            "Owls-Ann Lee_1_assignsubmission_file_/bot.py": LOW,
            "Owls-Mary-Jo Wu_2_assignsubmission_file/bot.py": LOW,
            "Cy Fox_3_assignsubmission_file_bot.py": HIGH,
            "Di Roe_4_assignsubmission_file_bot.py": HIGH,
        }
    )
    assert list(bots(found)) == ["Ann Lee", "Cy Fox", "Di Roe", "Mary-Jo Wu"]
    assert list(find_entries(out, tmp_path / "r").by_entrant) == ["Cy Fox & Di Roe", "Owls"]
    assert [each["entries"] for each in found["similar"]] == [["Cy Fox", "Di Roe"]]


def test_the_template_is_set_aside_but_can_still_be_imported(collect, out, tmp_path):
    template = {"README.md": "", "example.py": FIRST, "bot.py": STARTER}
    own = {
        "ann": {"bot.py": GOOD},
        "ben-w": {"mine.py": bot("example.Bot().choose(view, choices)", "import example")},
        "cy": {"bot.py": "# By Cy\r\n" + STARTER.replace("\n", "\r\n")},
    }
    files = {f"hw-1-{who}/{n}": text for who in own for n, text in (template | own[who]).items()}
    found = collect(files)
    assert (bots(found), found["missing"]) == ({"ann": ["bot.py"], "ben-w": ["mine.py"]}, ["cy"])
    ann, ben = find_entries(out, tmp_path / "r").bots
    assert (ann.name, ben.source.main, "example.py" in ben.source.files) == ("ann", "mine.py", True)
    assert found["similar"] == []


def test_a_starter_is_unchanged_only_if_its_modules_are_too(collect, tmp_path):
    given = {"bot.py": bot("plan.pick(choices)", "import plan"), "plan.py": "pick = min"}
    files = {f"ann/{name}": text for name, text in given.items()}
    files |= {"ben/bot.py": given["bot.py"], "ben/plan.py": "pick = max"}
    found = collect(files, "--starter", lay_out(tmp_path / "given", given))
    assert (bots(found), found["missing"]) == ({"ben": ["bot.py"]}, ["ann"])


def test_an_ambiguous_name_is_reported_and_never_guessed(collect, out):
    roster = "Name,ID\nAnn Lee,1\nAnn Lee,2\nZoë O'Neil,3\nCy Fox,4\n"
    found = collect({"ann_lee.py": LOW, "oneil zoe.py": HIGH, "guest.py": LAST}, roster=roster)
    assert [(each["name"], each["id"]) for each in found["entrants"]] == [
        *(("ann_lee", ""), ("guest", ""), ("Zoë O'Neil", "3"))
    ]
    assert [each["message"] for each in found["problems"]] == [
        "the name ann_lee is ambiguous: it may be Ann Lee (1) or Ann Lee (2)",
        "guest is not on the roster",
    ]
    with (out / "collected.csv").open(encoding="utf-8-sig") as file:
        statuses = {row["id"]: row["status"] for row in csv.DictReader(file) if row["id"]}
    assert statuses == {"1": "ambiguous", "2": "ambiguous", "3": "entered", "4": "missing"}


@pytest.mark.parametrize(
    "roster",
    [
        "Name,Email\r\nZoë Ng,zn@uni.edu\r\n\r\nBo Li,bl@uni.edu\r\n".encode("utf-8-sig"),
        "Class of 2026, spring\n\nFirst name;Surname;E-mail\nZoë;Ng;ZN@uni.edu\nBo;Li;\n".encode(
            "cp1252"
        ),
        'EMAIL\tFull name\nzn@uni.edu\t"Zoë Ng" \n\tBo Li'.encode("utf-16"),
        "xlsx",
    ],
)
def test_a_roster_as_spreadsheets_save_it(collect, roster):
    if roster == "xlsx":
        book = openpyxl.Workbook()
        for row in (
            ["My class"],
            [],
            ["ID", "Name", "Email"],
            [7, "Zoë Ng", "zn@uni.edu"],
            [8, "Bo Li"],
        ):
            book.active.append(row)
        book.save(saved := io.BytesIO())
        roster = saved.getvalue()
    found = collect({"zn@uni.edu.py": LOW}, roster=roster)
    assert (list(bots(found)), found["missing"]) == (["Zoë Ng"], ["Bo Li"])


def test_copies_are_flagged_whatever_their_names_and_comments(collect):
    original = (EXAMPLES / "holdem_bot.py").read_text()
    files = {
        "ann.py": original,
        "ben.py": "# My own work\n" + original.replace("    ", "\t"),
        "cy.py": original.replace("view", "v").replace("choices", "legal") + "\nSPARE = 1\n",
        "di.py": GOOD,
        "ed.py": LOW,
        "flo.py": HIGH,
    }
    found = collect(files)
    assert [(each["entries"], each["identical"]) for each in found["similar"]] == [
        *((["ann", "ben"], True), (["ann", "cy"], False))
    ]
    assert {each["status"] for each in found["entrants"]} == {"entered"}


def test_collecting_again_brings_new_work_and_loses_no_edit(collect, out):
    collect({"ann.py": LOW, "ben.py": HIGH, "cy.py": LAST})
    (out / "ben" / "ben.py").write_text("# Mended\n" + HIGH)
    found = collect({"ann.py": GOOD, "ben.py": HIGH, "di.py": FIRST})
    assert list(bots(found)) == ["ann", "ben", "cy", "di"]
    assert (out / "ann" / "ann.py").read_text() == GOOD
    assert (out / "ben" / "ben.py").read_text().startswith("# Mended")
    assert ["edited" in each["message"] for each in found["problems"]] == [True]


def test_wrong_input_is_refused_and_nothing_is_written(cli, tmp_path, out):
    files = {"class/ann.py": LOW, "bad.zip": "no", "notes.csv": "a,b\n1,2", "empty/a.pdf": ""}
    given = lay_out(tmp_path, files) / "class"
    assert cli("collect", tmp_path / "gone", "--out", out).refused("no such file")
    assert cli("collect", tmp_path / "bad.zip", "--out", out).refused("cannot be unpacked")
    assert cli("collect", tmp_path / "empty", "--out", out).refused("no submissions")
    assert cli("collect", given, "--out", given / "in").refused("apart from the download")
    assert cli("collect", given, "--out", tmp_path / "empty").refused("has files in it")
    assert cli("collect", given, "--out", out, "--due", "Friday").refused("2026-03-01")
    assert cli("collect", given, "--out", out, "--roster", tmp_path / "notes.csv").refused("header")
    assert not out.exists()


@pytest.mark.parametrize(
    ("language", "main", "other"),
    [
        ("java", "MyBot.java", "BensBot.java"),
        ("javascript", "bot.js", "my bot.js.txt"),
        ("cpp", "bot.cpp", "ben.cc"),
    ],
)
def test_one_file_of_a_starter_is_a_whole_submission(collect, out, language, main, other):
    given = starter(Tricks, language, "tricks")
    own = given[main] + "\n;"
    files = {
        f"ann_1_1_{main.replace('.', '-2.')}": own,
        f"ben_2_2_{other}": own.replace("MyBot", "BensBot"),
        f"cy_3_3_{main}": given[main],
    }
    found = collect(files)
    assert (bots(found), found["missing"]) == ({"ann": ["bot.toml"], "ben": ["bot.toml"]}, ["cy"])
    whole = {name: text.encode() for name, text in (given | {main: own}).items()}
    assert contents(out / "ann") == whole
    renamed = {
        n.replace("MyBot", "BensBot"): t.replace(b"MyBot", b"BensBot")
        if n in (main, "bot.toml")
        else t
        for n, t in whole.items()
    }
    assert contents(out / "ben") == renamed


def test_what_is_missing_comes_from_the_teachers_starter(collect, out, tmp_path):
    given = {
        "bot.py": bot("plan.pick(choices)", "import plan"),
        "plan.py": "open('w.txt')\npick = min",
        "w.txt": "",
    }
    files = {"ann/plan.py": "pick = max", "ben/mine.py": bot("choices[0]", "import plan")}
    found = collect(files, "--starter", lay_out(tmp_path / "given", given))
    assert bots(found) == {"ann": ["bot.py"], "ben": ["mine.py"]}
    assert (out / "ann" / "plan.py").read_text() == "pick = max"
    assert sorted(contents(out / "ben")) == ["mine.py", "plan.py", "w.txt"]


def test_loose_files_get_the_modules_and_data_that_they_name(collect, out):
    files = {"ann.py": bot("0", "import tools"), "ben.py": LOW, "w.txt": ""}
    found = collect(files | {"tools/__init__.py": "", "tools/a.py": "", "cy.py": bot("'w.txt'")})
    assert found["problems"] == []
    assert sorted(name for name in contents(out) if "/" in name) == [
        *("ann/ann.py", "ann/tools/__init__.py", "ann/tools/a.py", "ben/ben.py"),
        *("cy/cy.py", "cy/w.txt"),
    ]


def test_a_notebook_may_have_large_output_but_not_endless_code(collect):
    pictures = notebook(LOW).replace('"source"', f'"outputs": ["{"a" * 2**20}"], "source"')
    found = collect({"ann.ipynb": pictures, "ben.ipynb": notebook(LOW, f"w = [{'1,' * 2**20}]")})
    assert bots(found) == {"ann": ["ann.py"], "ben": []}
    assert "its code passes the limit of 1 MB" in reasons(found)["ben"]
