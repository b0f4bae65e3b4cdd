"""What goes wrong with the machine stops a league, and is never stored as a student's fault."""

import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardtable.arena.contests.tournament import Tournament
from tests.support import COMMAND, until

BOT = """
    from cardtable import Player
    class Bot(Player):
        def choose(self, view, choices):
            return choices[0]
"""


@pytest.fixture
def league(write, tmp_path, monkeypatch):
    """The words of a command, whose copies go in a folder that is the test's own."""
    for name in "abc":
        write(f"class/{name}.py", BOT)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    flags = ["--games", "2", "--workers", "1", "--json", "--out", tmp_path / "out"]
    return ["league", "tricks", tmp_path / "class", *flags]


def is_clean(ran):
    return ran.json["games"] == 6 and not any(player["faults"] for player in ran.json["players"])


def full(*arguments):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_temporary_folder_too_full_for_the_copies(cli, league, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", full)
        assert cli(*league).refused("temporary folder", "no space left")
    assert is_clean(cli(*league))


@pytest.mark.parametrize("manifest", ["build = 'false'\nrun = 'true'", "run = 'false'"])
def test_a_failure_on_a_nearly_full_disk(cli, write, monkeypatch, manifest):
    check = "check", "tricks", write("bot/bot.toml", manifest).parent, "--sandbox", "off"
    assert cli(*check).status == 1
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))
    assert cli(*check).refused("nearly full, with 1 MB free")


def test_a_full_disk_under_a_bot_in_this_process(cli, write):
    path = write("bot.py", BOT.replace("return", f"raise OSError({errno.ENOSPC}, 'Full');"))
    assert cli("check", "tricks", path, "--in-process", "--workers", 1).refused("disk was full")


@pytest.mark.parametrize("pattern", ["cardtable-*", "cardtable-*/*/c.py"])
def test_copies_deleted_in_the_middle_of_a_run(cli, league, tmp_path, monkeypatch, pattern):
    take_note = Tournament._take_note

    def tidy_up(*arguments):
        take_note(*arguments)
        for path in (tmp_path / "tmp").glob(pattern):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    with monkeypatch.context() as patch:
        patch.setattr(Tournament, "_take_note", tidy_up)
        assert cli(*league).refused("was deleted in the middle of the run")
    resumed = cli(*league)
    assert "already played" in resumed.err
    assert is_clean(resumed)


@pytest.mark.parametrize("limit", ["-f 100000", "-d 900000"])
def test_a_ulimit_below_what_a_bot_is_promised(cli, league, limit):
    limited = ["sh", "-c", f'ulimit {limit}; exec "$@"', "sh", *COMMAND, *league]
    ran = subprocess.run(limited, capture_output=True, text=True)
    assert ran.returncode == 2
    assert f"no bot can start on this machine: ulimit {limit[:2]} allows" in ran.stderr
    assert is_clean(cli(*league))


def test_an_entry_that_can_start_only_now_is_mentioned(cli, league, write, tmp_path):
    league += ["--in-process"]
    write("class/d.py", f"\n    open({str(tmp_path / 'there')!r}){BOT}")
    first = cli(*league).json
    write("there", "")
    again = cli(*league)
    assert "d can start now" in again.err
    assert again.json == first


def test_a_terminated_league_leaves_one_whole_file_and_no_copies(league, tmp_path):
    def games(path):
        with closing(sqlite3.connect(path)) as database:
            return database.execute("SELECT count(*) FROM games").fetchone()[0]

    stored = tmp_path / "out" / "games.sqlite"
    with subprocess.Popen([*COMMAND, *league, "--games", "100000"]) as run:
        until(lambda: stored.exists() and stored.stat().st_size > 100_000)
        until(lambda: games(stored))
        run.terminate()
    assert run.returncode == -signal.SIGTERM
    assert games(shutil.copy(stored, tmp_path)) >= 100
    assert list((tmp_path / "tmp").iterdir()) == []
