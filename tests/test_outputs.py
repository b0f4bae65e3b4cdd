"""No output replaces an input, another output, or a file of another kind."""

import os
import subprocess
import sys

import pytest

from cardtable.support.files.text import replacing, write_text
from tests.support import CASES

SPOT = "solve spot AA,33 QQ --board Kd8s7h2c2d --pot 100 --stack 100"
HANDS = CASES / "sites" / "pokerstars.txt"
WRITERS = [
    (f"{SPOT} --out", "a.solution"),
    (f"{SPOT} --report", "a.html"),
    ("solve game kuhn --out", "a.py"),
    *[("odds two-match --plot", name) for name in ("a.png", "a.svg", "a.pdf")],
    (f"stats {HANDS} --csv", "a.csv"),
    (f"stats {HANDS} --report", "a.html"),
    (f"replay {HANDS} --export", "a.jsonl"),
    (f"replay {HANDS} --export", "a.phhs"),
]


@pytest.mark.parametrize(("command", "name"), WRITERS, ids=lambda text: text[:12])
def test_only_an_earlier_output_is_replaced(cli, tmp_path, command, name):
    words, path = command.split(), tmp_path / name
    path.write_text("Student,ID\nAnn,1\n")
    assert cli(*words, path).refused("exists, and is not")
    assert path.read_text() == "Student,ID\nAnn,1\n"
    path.unlink()
    assert cli(*words, path).status == 0
    path.chmod(0o600)
    os.utime(path, (0, 0))
    assert cli(*words, path).status == 0
    assert (path.stat().st_mode & 0o777, path.stat().st_mtime > 0) == (0o600, True)
    assert list(tmp_path.iterdir()) == [path]


def test_a_solved_bot_that_was_changed_is_kept(cli, tmp_path):
    cli("solve", "game", "kuhn", "--out", path := tmp_path / "bot.py")
    path.write_text(path.read_text() + "\n    def observe(self, event): ...\n")
    assert cli("solve", "game", "kuhn", "--out", path).refused("exists, and is not")


def test_an_input_or_another_output_is_not_replaced(cli, tmp_path):
    saved, link = tmp_path / "spot", tmp_path / "link.html"
    assert cli(*SPOT.split(), "--out", saved, "--report", saved).refused("two outputs")
    cli(*SPOT.split(), "--out", saved)
    link.hardlink_to(saved)
    for report in saved, link:
        assert cli("solve", "open", saved, "--report", report).refused("is being read")
    assert cli("solve", "open", saved).status == 0


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    write_text(path := tmp_path / ("x" * 250), "old")

    def fail():
        with replacing(path) as draft:
            draft.write_text("new")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without a name")
def test_nor_does_a_kill(tmp_path):
    write_text(path := tmp_path / "a", "old")
    program = (
        "import os, pathlib, sys; from cardtable.support.files.text import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as d: d.write_text('n'); os.kill(os.getpid(), 9)"
    )
    assert subprocess.run([sys.executable, "-c", program, path]).returncode == -9
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
