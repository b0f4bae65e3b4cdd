"""What goes wrong with the machine stops a league, and is never stored as a student's fault."""

import errno
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from cardtable.arena.leagues.run import Run
from cardtable.support import memory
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
    take_note = Run._take_note

    def tidy_up(*arguments):
        take_note(*arguments)
        for path in (tmp_path / "tmp").glob(pattern):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    with monkeypatch.context() as patch:
        patch.setattr(Run, "_take_note", tidy_up)
        assert cli(*league).refused("was deleted in the middle of the run")
    resumed = cli(*league)
    assert "already played" in resumed.err
    assert is_clean(resumed)


@pytest.mark.parametrize("limit", ["-f 100000", "-d 900000", "-t 1000"])
def test_a_ulimit_below_what_a_bot_is_promised(cli, league, limit):
    limited = ["sh", "-c", f'ulimit {limit}; exec "$@"', "sh", *COMMAND, *league]
    ran = subprocess.run(limited, capture_output=True, text=True)
    assert ran.returncode == 2
    assert f"no bot can start on this machine: ulimit {limit[:2]} " in ran.stderr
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
    league[league.index("--games") + 1] = "100000"
    with subprocess.Popen([*COMMAND, *league]) as run:
        until(lambda: stored.exists() and stored.stat().st_size > 100_000)
        until(lambda: games(stored))
        run.terminate()
    assert run.returncode == -signal.SIGTERM
    assert games(shutil.copy(stored, tmp_path)) >= 100
    assert list((tmp_path / "tmp").iterdir()) == []


@pytest.mark.parametrize("sandbox", ["auto", "off"])
@pytest.mark.parametrize(
    "manifest",
    [
        "run = ['absent-lisp', 'bot.lisp']",
        "build = 'true && absent-lisp --compile bot.lisp'\nrun = './bot'",
        "run = 'env absent-lisp bot.lisp'",
        "run = '/opt/bin/absent-lisp bot.lisp'",
    ],
)
def test_a_program_that_is_not_installed(cli, league, write, tmp_path, manifest, sandbox):
    write("class/d/bot.toml", manifest)
    assert cli(*league, "--sandbox", sandbox).refused("d needs 'absent-lisp'", "not installed")
    if "build" in manifest:  # The one that gets furthest.
        shutil.rmtree(tmp_path / "class" / "d")
        assert is_clean(cli(*league, "--sandbox", sandbox))


@pytest.mark.parametrize("command", ["./forgotten", "bot.sh", "/their/own/sh bot.sh"])
def test_a_wrong_command_is_still_the_bots_fault(cli, write, command):
    write("bot/bot.sh", "")
    assert cli("check", "tricks", write("bot/bot.toml", f"run = '{command}'").parent).status == 1


def test_a_kill_is_the_machines_only_if_it_ran_out_of_memory(cli, write, monkeypatch):
    killed = BOT.replace("return", "import os; os.kill(os.getpid(), 9);")
    match = "match", "tricks", write("bot.py", killed), "random", "--games", 2, "--workers", 1
    assert "crash in 2 games" in cli(*match).out
    kills = iter(range(10**6, 10**7))
    monkeypatch.setattr(memory, "kills_for_memory", lambda: next(kills))
    ran = cli(*match)
    assert ran.status == 2
    assert "ran out of memory, and a bot was killed" in ran.err


@pytest.mark.parametrize(
    ("line", "folder", "files"),
    [
        ("0::/pod/ours", "pod", ["memory.max", "memory.current", "inactive_file"]),
        (
            "4:memory:/out/of/sight",
            "memory",
            ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"],
        ),
    ],
)
def test_a_containers_memory_counts(cli, write, tmp_path, monkeypatch, line, folder, files):
    greedy = write("bot.py", BOT.replace("return", "raise MemoryError;"))
    assert cli("check", "tricks", greedy, "--in-process", "--workers", 1).status == 1
    write("proc/self/cgroup", f"1:cpu:/\n{line}\n")
    write("sys/fs/cgroup/pod/ours/memory.max", "max")
    write(f"sys/fs/cgroup/{folder}/{files[0]}", str(300 * 2**20))
    write(f"sys/fs/cgroup/{folder}/{files[1]}", str(290 * 2**20))
    write(f"sys/fs/cgroup/{folder}/memory.stat", f"anon 5\n{files[2]} {40 * 2**20}\n")
    monkeypatch.setattr(memory, "_ROOT", tmp_path)
    assert cli("check", "tricks", greedy, "--in-process", "--workers", 1).refused("had 50 MB")
    spot = "40%", "40%", "--board", "Ks7d2c", "--pot", 10, "--stack", 100
    assert cli("solve", "spot", *spot).refused("there is room for 45 MB")


def test_the_solver_sees_ulimit():
    spot = "solve spot 60% 60% --board Ks7d2c --pot 10 --stack 200 --bets 30%,70%"
    limited = ["sh", "-c", 'ulimit -v 2000000; exec "$@"', "sh", *COMMAND, *spot.split()]
    ran = subprocess.run(limited, capture_output=True, text=True)
    assert ran.returncode == 2
    assert re.search(r"there is room for (1\.[0-7] GB|[0-9]+ MB)", ran.stderr)
