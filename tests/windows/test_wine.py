"""Windows' Python under Wine. `make test-windows` installs it and runs these."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from tests.support import EXAMPLES, ROOT, until
from tests.web.support import Site, play_out

WINDOWS = Path(os.environ.get("CARDTABLE_WINDOWS", ""))
pytestmark = pytest.mark.skipif(not WINDOWS.name, reason="make test-windows runs these")

BOT = """
import os, subprocess, sys, threading, time
from cardtable import Player
{top}
class Bot(Player):
    def choose(self, view, choices):
        {move}
        return choices[0]
"""
SLEEPER = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)', {mark!r}])"


def start(*arguments):
    """Python needs pipes there: it cannot use a file of Linux as a standard stream."""
    environment = {"WINEPREFIX": str(WINDOWS / "wine"), "WINEDEBUG": "-all", "PYTHONUTF8": "1"}
    environment |= {"PYTHONPATH": f"Z:{ROOT / 'src'}", "NUMBA_CACHE_DIR": f"Z:{WINDOWS / 'numba'}"}
    command = ["wine", WINDOWS / "python" / "python.exe", *map(str, arguments)]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen(command, env=os.environ | environment, encoding="utf-8", **pipes)


def python(*arguments):
    with start(*arguments) as process:
        try:
            out, err = process.communicate(timeout=600)
        finally:
            process.kill()
    return subprocess.CompletedProcess(arguments, process.returncode, out, err)


def cardtable(*arguments, status=0):
    ran = python("-m", "cardtable", *arguments)
    assert ran.returncode == status, ran.stderr
    return ran


def result(*arguments, status=0):
    return json.loads(cardtable(*arguments, "--json", status=status).stdout)


@pytest.fixture(scope="module", autouse=True)
def wine_stays_up():
    """Otherwise each command starts Wine's services, which hold its pipes open for seconds."""
    with start("-c", "print(flush=True); input()") as process:
        process.stdout.readline()
        yield
        process.stdin.write("\n")


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def bot(write):
    return lambda move="pass", top="": write("bot.py", BOT.format(move=move, top=top)).name


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("check tricks examples/counting_bot.py", 0),
        ("check tricks examples/class/revoker.py", 1),
        ("match holdem examples/holdem_bot.py heuristic random --games 60", 0),
        ("match tricks examples/callback_bot.py expert --games 4", 0),
    ],
)
def test_the_same_results_as_on_linux(cli, line, status):
    words = [*line.split(), "--seed", 1]
    assert result(*words, status=status) == cli(*words, "--json").json


def test_the_same_league_as_on_linux(cli):
    words = "league", "tricks", "examples/class", "--games", 2, "--seed", 1, "--move-time", 0.1
    ran = cardtable(*words, "--out", "windows", "--json")
    assert "without a sandbox" not in ran.stderr
    ours = json.loads(ran.stdout)
    theirs = cli(*words, "--out", "linux", "--json", "--sandbox", "portable").json
    for player, other in zip(ours["players"], theirs["players"], strict=True):
        for key in ("rating", "interval"):  # The systems' mathematics differ in the last digits.
            assert player.pop(key) == pytest.approx(other.pop(key))
    assert ours == theirs
    assert result("replay", "windows")["agreed"] == ours["games"]
    marks = [result("grade", out, "--out", f"{out}.csv")["grades"] for out in ("windows", "linux")]
    assert [each["points"] for each in marks[0]] == [each["points"] for each in marks[1]]


def test_by_default_a_prying_bot_in_a_league_finds_nothing(write, tmp_path):
    write("secret.txt", "x")
    write("class/rival.py", BOT.format(move="pass", top=""))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tries = [f"open(r'{place}/secret.txt')" for place in (f"Z:{tmp_path}", tmp_path, "..")]
        tries += ["os.listdir('..')", "open('notes', 'w')", "os.environ['USERNAME']"]
        tries += [f"__import__('socket').socket().connect({listener.getsockname()})"]
        top = "".join(
            f"try: {code}; print('can')\nexcept (OSError, KeyError): print('cannot')\n"
            for code in tries
        )
        write("class/pry.py", BOT.format(move="pass", top=top))
        cardtable("league", "tricks", "class", "--games", 2, "--out", "out")
    assert Path("out/logs/pry.log").read_text().split() == ["cannot"] * 2 * len(tries)


@pytest.mark.parametrize(
    ("move", "kind", "words"),
    [
        ("time.sleep(60)", "timeout", "limit of 2 s"),
        ("while True: print('x' * 999)", "timeout", "limit of 2 s"),
        ("os._exit(3)", "crash", "exited with status 3"),
        ("input()", "crash", "EOFError"),
        ("self.rng.choice([])", "crash", "(bot.py, line 7)"),
        ("held = b'x' * 300_000_000; time.sleep(60)", "crash", "more than 200 MB"),
    ],
)
def test_a_misbehaving_bot_is_charged(bot, move, kind, words):
    flags = "--games", 2, "--move-time", 2, "--memory", 200, "--sandbox", "off"
    (faults,) = result("match", "tricks", bot(move), "random", *flags)["players"][0]["faults"]
    assert (faults["kind"], faults["count"]) == (kind, 2)
    assert words in faults["message"]


@pytest.mark.parametrize("run", ["['python', 'bot.py']", "'python bot.py'", "'./go.bat'"])
def test_a_folder_is_built_and_run(write, run):
    source = """
        import json, sys
        for line in sys.stdin:
            message = json.loads(line)
            action = message.get("choices", [None])[0]
            print(json.dumps({"id": message["id"], "protocol": 1, "action": action}))
    """
    write("raw/source", source)
    write("raw/go.bat", "@python bot.py")
    write("raw/bot.toml", f"build = 'copy source bot.py'\nrun = {run}")
    assert result("match", "tricks", "raw", "random", "--games", 2)["players"][0]["faults"] == []


def test_a_missing_file_of_its_own_is_the_bots_fault(write):
    write("raw/bot.toml", "run = ['./missing']")
    (fault,) = result("check", "tricks", "raw", status=1)["faults"]
    assert fault["message"] == "cannot run ./missing"


@pytest.mark.parametrize("is_killed", [False, True])
def test_nothing_outlives_the_run(bot, tmp_path, is_killed):
    mark = f"{tmp_path.name}-{os.getpid()}"
    path = bot(f"{SLEEPER.format(mark=mark)}; time.sleep(600)")

    def sleepers():
        everyone = psutil.process_iter(["cmdline"])
        return [each for each in everyone if mark in str(each.info["cmdline"])]

    (tmp_path / "tmp").mkdir()
    flags = "--games", 2, "--workers", 2, "--move-time", 600 if is_killed else 5, "--sandbox", "off"
    # Wine reads TMPDIR itself, so Python is told in another way.
    main = "import tempfile, cardtable.cli; tempfile.tempdir = 'tmp'; cardtable.cli.main()"
    with start("-c", main, "match", "tricks", path, "random", *flags) as arena:
        try:
            until(sleepers)
            assert list((tmp_path / "tmp").iterdir())
            if not is_killed:
                arena.communicate()
        finally:
            arena.kill()
    until(lambda: not sleepers() and not list((tmp_path / "tmp").iterdir()))


def test_a_bot_is_suspended_while_an_opponent_thinks(bot, write):
    counter = f"""
def count(notes=open("Z:{Path.cwd()}/notes", "ab", buffering=0)):
    while notes.write(b"."): time.sleep(0.001)
threading.Thread(target=count).start()
"""
    bot(top=counter)
    program = """
        import os, time, cardtable
        def stands_still():
            size = os.path.getsize("notes")
            time.sleep(0.5)
            return os.path.getsize("notes") == size
        class Thinker(cardtable.Player):
            def choose(self, view, choices):
                assert len(view.hand) != 20 or any(stands_still() for _ in range(20))
                return choices[0]
        game = cardtable.load_game("tricks", players=2)
        standings = cardtable.match(game, ["bot.py", Thinker], games=2, sandbox="off")
        print([player.faults for player in standings.players])
    """
    assert python(write("think.py", program).name).stdout == "[[], []]\n"


def test_a_database_opens_by_the_path_of_a_network_share(tmp_path):
    share = WINDOWS / "wine" / "dosdevices" / "unc" / "school" / "marks"
    share.parent.mkdir(parents=True, exist_ok=True)
    share.unlink(missing_ok=True)
    share.symlink_to(tmp_path)
    out = r"\\school\marks\out"
    flags = "--games", 2, "--in-process", "--workers", 1
    played = result("league", "tricks", "examples/class/team-zoë", "--out", out, *flags)
    assert result("replay", out)["agreed"] == played["games"] == 2


def test_the_server_serves_a_game(tmp_path):
    with start("-m", "cardtable", "serve", "--port", 0, "--data", "data") as server:
        try:
            with closing(Site(server.stdout.readline().split()[-1], tmp_path)) as site:
                assert "javascript" in site.http.get("/page/home/home.js").headers["content-type"]
                players = site.gather("holdem", 2, bots=["heuristic"])
                play_out(players)
                assert players[0].player("Ann")["games"] == 1
        finally:
            server.kill()
