import csv
import json
import math
import os
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from cardtable.arena.playing.pairings import even_mix
from cardtable.arena.statistics.elo import bradley_terry
from cardtable.catalog.entries import find_entries
from tests.support import COMMAND, EXAMPLES, until

QUICK = ["--in-process", "--workers", 1, "--seed", 1, "--json"]


def source(move):
    return (
        "from cardtable import Player\n"
        f"class Bot(Player):\n    def choose(self, view, choices):\n        return {move}\n"
    )


LOW, HIGH, ANY, BAD = map(
    source, ["min(choices)", "max(choices)", "self.rng.choice(choices)", "1/0"]
)
GOOD = (EXAMPLES / "counting_bot.py").read_text()


@pytest.fixture
def folder(write, tmp_path):
    def entries(**files):
        for name, text in files.items():
            write(f"class/{name}.py", text)
        return tmp_path / "class"

    return entries


def records(out):
    with closing(sqlite3.connect(out / "games.sqlite")) as database:
        return [json.loads(row[0]) for row in database.execute("SELECT record FROM games")]


def test_entries_as_a_course_site_exports_them(write, tmp_path):
    files = {
        "solo.py": "import shared_tools, tools\nimport twin\n" + LOW,
        "shared_tools.py": "",
        "twin.py": LOW,
        "twin/player.py": LOW,
        "Zoe\u0308 B_123_file_/project/player.py": "import base\nclass P(base.Bot): ...",
        "Zoe\u0308 B_123_file_/project/base.py": LOW,
        "team/a.py": LOW,
        "team/b/player.py": LOW,
        "team/c/bot.toml": "",
        "lost/Main.java": "",
        "docs/notes.txt": "",
        "__MACOSX/._solo.py": "",
        "README.md": "",
        "late.zip": "",
        "zipped/bot.zip": "",
        "tools/__init__.py": "",
    }
    for name, text in files.items():
        write(f"class/{name}", text)
    entries = find_entries(tmp_path / "class", tmp_path / "out")
    bots = {bot.name: bot for bot in entries.bots}
    assert list(bots) == [
        *("Zoë B_123_file_", "lost", "solo"),
        *("team/a", "team/b", "team/c", "twin", "twin.py", "zipped"),
    ]
    assert bots["solo"].source.files == ("solo.py", "shared_tools.py", "tools/__init__.py")
    assert "no bot.toml" in bots["lost"].problem
    ignored = [line.partition(":")[0] for line in entries.ignored]
    assert ignored == ["README.md", "__MACOSX", "docs", "late.zip", "shared_tools.py", "tools"]


def test_a_league_of_isolated_bots(cli, folder, tmp_path):
    entries, out = folder(good=GOOD, low=HIGH, bad=BAD, broken="def (:"), tmp_path / "out"
    report = cli(
        "league", "tricks", entries, "--out", out, "--games", 20, "--seed", 1, "--json"
    ).json
    good, low, bad, broken = report["players"]
    assert [(p["name"], p["rank"]) for p in report["players"]] == [
        *(("good", 1), ("low", 2), ("bad", 3), ("broken", 4))
    ]
    assert all(map(math.isfinite, [bad["rating"], *bad["interval"], *good["interval"]]))
    assert (good["faults"], low["faults"], bad["faults"][0]["count"]) == ([], [], 40)
    assert "SyntaxError" in broken["faults"][0]["message"]
    assert "ZeroDivisionError" in (out / "logs" / "bad.log").read_text()
    assert set(Counter(game["dealer"]["cards"] for game in records(out)).values()) == {6}
    assert cli("replay", out, "--json").json["agreed"] == report["games"] == 60
    inside = cli("league", "tricks", entries, "--out", tmp_path / "again", "--games", 20, *QUICK)
    assert inside.json == report


@pytest.mark.parametrize("flags", [[], ["--in-process"]])
@pytest.mark.parametrize(("library", "name"), [("statistics", "mean"), ("segno", "make")])
def test_an_entry_named_like_a_library_does_not_hide_it(folder, tmp_path, library, name, flags):
    uses = f"from {library} import {name}\n"
    entries = folder(a=uses + LOW, b=uses + HIGH, **{library: LOW.replace("(Player)", "")})
    command = ["league", "tricks", entries, "--out", tmp_path / "o", "--games", "2", "--json"]
    report = json.loads(subprocess.check_output([*COMMAND, *command, "--workers", "2", *flags]))
    faults = {player["name"]: player["faults"] for player in report["players"]}
    assert (faults["a"], faults["b"]) == ([], [])
    assert "no subclass" in faults[library][0]["message"]


def test_ratings_solve_the_model_and_stay_finite():
    strengths = np.array([-1.0, 0.2, 0.8])
    wins = 1e6 / (1 + np.exp(strengths - strengths[:, None]))
    assert bradley_terry(wins) == pytest.approx(strengths, abs=1e-4)
    assert np.isfinite(bradley_terry(np.triu(np.full((40, 40), 1000.0), 1))).all()


@pytest.mark.parametrize(
    ("entries", "size"), [(2, 2), (7, 2), (40, 2), (5, 4), (13, 3), (40, 4), (30, 6)]
)
def test_larger_tables_are_mixed_evenly(entries, size):
    tables = even_mix(entries, size)
    meetings = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    assert {len(set(table)) for table in tables} == {size}
    assert len(set(Counter(entry for table in tables for entry in table).values())) == 1
    assert len(meetings) == math.comb(entries, 2)
    assert max(meetings.values()) - min(meetings.values()) <= (0 if size == 2 else 2)


def test_holdem_ranks_by_big_blinds(cli, folder, tmp_path):
    entries = folder(folds=source("'fold'"), raises=source("choices[-1]"))
    report = cli(
        "league", "holdem", entries, "--out", tmp_path / "o", "-o", "big_blind=10", *QUICK
    ).json
    assert [(p["name"], p["rating"]) for p in report["players"]] == [("raises", 75), ("folds", -75)]


@pytest.mark.parametrize(
    ("game", "flags", "house"), [("ship", [], 2), ("tricks", ["--seats", 3], 0)]
)
def test_larger_tables(cli, folder, tmp_path, game, flags, house):
    entries, out = folder(a=LOW, b=LOW, c=HIGH, d=HIGH), tmp_path / "out"
    a_b = cli("league", game, entries, "--out", out, "--games", 8, *flags, *QUICK).json["players"]
    ratings = {player["name"]: player["rating"] for player in a_b}
    assert (ratings["a"], ratings["c"]) == (ratings["b"], ratings["d"])
    assert {game["players"].count("/house") for game in records(out)} == {house}


def test_names_and_logs_stay_text(cli, write, tmp_path):
    names = ["=SUM(A1)", "<img src=x>", "a\x1b[2Jb", "CON", "con"]
    for name in names:
        write(f"class/{name}.py", source("print('</pre><script>') or 1/0"))
    out = tmp_path / "out"
    ran = cli("league", "tricks", tmp_path / "class", "--out", out, "--games", 2)
    page = (out / "report.html").read_text()
    assert "&lt;img" in page
    assert "&lt;script" in page
    assert not any(
        text in page + ran.out.replace("<img", "") for text in ("<img", "<script", "\x1b")
    )
    with (out / "results.csv").open() as file:
        assert "'=SUM(A1)" in [row["name"] for row in csv.DictReader(file)]
    assert len({path.name.lower() for path in (out / "logs").iterdir()}) == len(names)


def stored_games(out):
    try:
        with closing(sqlite3.connect(f"file:{out}/games.sqlite?mode=ro", uri=True)) as database:
            return database.execute("SELECT count(*) FROM games").fetchone()[0]
    except sqlite3.Error:
        return 0


@pytest.mark.parametrize(
    "command", [["league", "tricks", "--games", "60"], ["knockout", "--house", "random"]]
)
@pytest.mark.long
def test_a_killed_run_resumes_to_the_same_results(cli, folder, tmp_path, command):
    slow = source("__import__('time').sleep(0.0002) or self.rng.choice(choices)")
    entries, out = folder(a=GOOD, b=LOW, c=HIGH, d=slow, e=BAD), tmp_path / "out"
    flags = [entries, "--in-process", "--json", "--out"]
    for games in (1, 200):
        with subprocess.Popen([*COMMAND, *command, *flags, out], stderr=subprocess.DEVNULL) as run:
            until(lambda games=games: stored_games(out) >= games)
            run.kill()
    assert not (out / "results.csv").exists()
    resumed = cli(*command, *flags, out)
    unbroken = cli(
        *command, *flags, tmp_path / "whole", "--seed", resumed.json["seed"], "--workers", 1
    )
    assert resumed.json == unbroken.json
    assert records(out) == records(tmp_path / "whole")
    assert (out / "report.html").read_text() == (tmp_path / "whole" / "report.html").read_text()


def test_changes_are_named_and_never_mixed_in(cli, folder, tmp_path):
    entries = folder(a=LOW, b=HIGH, c=ANY)
    command = "league", "tricks", entries, "--out", entries / "out", *QUICK, "--games"
    first = cli(*command, 2).json
    assert cli(*command, 4, "-o", "trump=clubs").refused(
        "games was 2 and is now 4", "trump was none"
    )
    (entries / "c.py").unlink()
    folder(a=HIGH, d=LOW)
    assert cli(*command, 2).refused("a has changed", "c is gone", "d is new")
    (entries / "d.py").unlink()
    folder(a=LOW, c=ANY)
    assert cli(*command, 2).json == first


def test_the_knockout_follows_the_rules(cli, folder, tmp_path):
    entries, out = folder(a=GOOD, b=LOW, c=HIGH, d=BAD), tmp_path / "out"
    report = cli("knockout", entries, "--out", out, "--house", "random", *QUICK).json
    games = records(out)

    def wins(name, among):
        return sum(game["players"].index(name) in game["result"]["winners"] for game in among)

    for player in report["players"]:
        own = [game for game in games[:400] if player["name"] in game["players"]]
        assert (len(own), wins(player["name"], own)) == (100, player["qualifying"])
        assert (player["name"] in report["qualified"]) == (player["qualifying"] >= 40)
    first, final = report["rounds"]
    ((x, y), winner) = first["pairings"][0]["players"], first["pairings"][0]["winner"]
    seatings = Counter(tuple(game["players"]) for game in games[400:500])
    assert seatings == {(x, y, "/house"): 50, (x, "/house", y): 50}
    assert winner == max(x, y, key=lambda name: wins(name, games[400:500]))
    assert set(final["pairings"][0]["players"]) == {winner, first["bye"]}
    assert report["champion"] == "a"


def test_a_pair_that_stays_level_goes_to_52_players_and_a_lot(cli, folder, tmp_path, monkeypatch):
    monkeypatch.setattr("cardtable.arena.leagues.knockout.GAMES", 2)
    monkeypatch.setattr("cardtable.arena.leagues.knockout.TO_QUALIFY", 0)
    report = cli("knockout", folder(a=BAD, b=BAD), "--out", tmp_path / "out", *QUICK).json
    (pairing,) = report["rounds"][0]["pairings"]
    assert [stage["seats"] for stage in pairing["stages"]] == list(range(3, 53))
    assert pairing["by_lot"]
    assert "drawn by lot" in (tmp_path / "out" / "report.html").read_text()


@pytest.mark.parametrize(("files", "champion"), [({"a": BAD}, None), ({"a": BAD, "b": GOOD}, "b")])
def test_no_qualifier_or_one(cli, folder, tmp_path, files, champion):
    report = cli(
        "knockout", folder(**files), "--out", tmp_path / "o", "--house", "random", *QUICK
    ).json
    assert (report["champion"], report["rounds"]) == (champion, [])


def test_too_many_bots_and_two_player_rounds(cli, write, tmp_path):
    for number in range(6):
        write(f"class/team/bot{number}.py", GOOD)
    flags = "--house", "random", "--later-rounds", "two-player", *QUICK
    report = cli("knockout", tmp_path / "class", "--out", tmp_path / "out", *flags).json
    assert len(report["qualified"]) == 5
    assert "may enter 5" in report["players"][-1]["faults"][0]["message"]
    assert [each["pairings"][0]["stages"][0]["seats"] for each in report["rounds"]] == [3, 2, 2]


def test_bad_input(cli, folder, write, tmp_path):
    entries, out = folder(a=LOW), tmp_path / "out"
    assert cli("league", "tricks", tmp_path / "none", "--out", out).refused("no such file")
    assert cli("league", "two-match", entries, "--out", out).refused("no choices")
    assert cli("league", "holdem", entries, "--out", out, "--seats", 11).refused("2 to 10")
    assert cli("league", "tricks", entries, "--out", entries).refused("of its own")
    assert cli("league", "tricks", entries, "--out", write("file", "")).refused("cannot write")
    assert cli("knockout", entries, "--out", out, "--house", "x.py").refused("cannot read")
    assert cli("league", "tricks", entries, "--out", write("mine/results.csv", "").parent).refused(
        "already"
    )
    assert cli("league", "tricks", entries, "--out", write("class/ben/bot.py", LOW).parent).refused(
        "already"
    )
    write("out/games.sqlite", "my notes, and no database at all")
    assert cli("league", "tricks", entries, "--out", out).refused("games.sqlite")
    assert cli("league", "tricks", entries, "--out", tmp_path / "alone", *QUICK).status == 0


def test_a_folder_that_cannot_be_written_is_named(cli, folder, tmp_path):
    (tmp_path / "out" / ".lock").mkdir(parents=True)  # Permissions would not stop root.
    assert cli("league", "tricks", folder(a=LOW), "--out", tmp_path / "out").refused("cannot write")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_full_standard_output_is_named(unbuffered):
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run(
            [*COMMAND, "games"], stdout=full, stderr=subprocess.PIPE, text=True, env=environment
        )
    assert ran.returncode == 2
    assert ran.stderr == "error: cannot write the output: no space left on device\n"


def test_a_closed_standard_output_is_named():
    closed = ["sh", "-c", 'exec "$@" >&-', "sh", *COMMAND, "games"]
    ran = subprocess.run(closed, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (2, "error: cannot write the output: it is closed\n")


@pytest.mark.long
def test_a_dask_cluster_gives_the_same_results_and_survives_a_lost_worker(cli, folder, tmp_path):
    pytest.importorskip("distributed")
    dask = shutil.which("dask", path=Path(sys.executable).parent)
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", tmp_path / "scheduler.json"]
    started = []

    def start(*command, **more):
        environment = os.environ | {"TMPDIR": str(tmp_path)}
        started.append(
            subprocess.Popen(command, stderr=subprocess.DEVNULL, env=environment, **more)
        )
        return started[-1]

    entries, out = folder(a=GOOD, b=LOW, c=ANY, d=BAD), tmp_path / "out"
    league = ["league", "tricks", entries, "--games", "10", "--seed", "1", "--json", "--out"]
    try:
        start(dask, "scheduler", "--port", "0", *local)
        address = json.loads(until(lambda: read(tmp_path / "scheduler.json")))["address"]
        lost = start(dask, "worker", "--no-nanny", "--nthreads", "1", *local)
        run = start(*COMMAND, *league, out, "--scheduler", address, stdout=subprocess.PIPE)
        until(lambda: stored_games(out))
        lost.kill()
        assert stored_games(out) < 60
        start(dask, "worker", "--no-nanny", "--nthreads", "2", *local)
        report = json.loads(run.communicate(timeout=120)[0])
    finally:
        for process in started:
            process.kill()
            process.wait()
    assert report == cli(*league, tmp_path / "here", "--in-process").json


def read(path):
    text = path.read_text() if path.exists() else ""
    return text if text.rstrip().endswith("\n}") else None
