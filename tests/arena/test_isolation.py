"""Each way in which a bot misbehaves, and that the well-behaved pay nothing for it."""

import functools
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import textwrap

import psutil
import pytest

import cardtable
from cardtable.isolation.child import HOST, NURSERY
from cardtable.isolation.linux import sandbox
from cardtable.isolation.portable import component
from cardtable.isolation.posix import forked
from tests.support import COMMAND, EXAMPLES, descendants, is_running, until

needs_sandbox = pytest.mark.skipif(
    bool(sandbox.why_not()) and not os.environ.get("CARDTABLE_REQUIRE_SANDBOX"),
    reason=f"there is no sandbox: {sandbox.why_not()}",
)
LEVELS = ["off", pytest.param("require", marks=needs_sandbox)]
# The descriptor on which our host replies, for bots that break the protocol.
REPLIES = 4


@pytest.fixture
def bot(write):
    def file(move="pass", top="", name="bot.py"):
        body = textwrap.indent(textwrap.dedent(move), " " * 8)
        return write(
            name,
            f"import gc, os, subprocess, sys, threading, time\nimport cardtable\n{top}\n"
            f"class Bot(cardtable.Player):\n    def choose(self, view, choices):\n{body}\n"
            "        return choices[0]\n",
        )

    return file


@pytest.fixture
def match(cli):
    def run(path, *flags, games=2):
        rival = EXAMPLES / "callback_bot.py"
        ran = cli(
            "match", "tricks", path, rival, "--games", games, "--workers", 1, "--json", *flags
        )
        ours, theirs = ran.json["players"]
        assert (ran.status, ran.json["games"], theirs["faults"]) == (0, games, [])
        return ours["faults"], ran.err

    return run


UNRULY = [
    ("while True: pass", "timeout", "limit of 0.1 s"),
    ("time.sleep(5)", "timeout", "limit of 0.1 s"),
    ("__import__('select').select([], [], [], 5)", "timeout", ""),
    ("while True: print('x' * 999)", "timeout", "limit"),
    ("[][0]", "crash", "IndexError: list index out of range (bot.py, line 6)"),
    ("self.choose(view, choices)", "crash", "RecursionError"),
    ("input()", "crash", "EOFError"),
    ("sys.exit(3)", "crash", "SystemExit"),
    ("os._exit(3)", "crash", "status"),
    ("bytearray(2**30 + 2**29)", "crash", "MemoryError"),
    ("return 'Zz'", "illegal", "'Zz' is not a card"),
    ("return view.hand[0] if view.hand[0] not in choices else None", "illegal", ""),
]
UNRULY_PROCESSES = [
    ("os.kill(os.getpid(), 11)", "crash", "SIGSEGV"),
    (f"os.write({REPLIES}, b'{{nonsense\\n')", "crash", "no reply"),
    (f"os.write({REPLIES}, b'{{\"id\": 0}}\\n')", "crash", "answered message 0"),
    (f"os.write({REPLIES}, b'x' * 10**6)", "crash", "more than 65,536 bytes"),
]


@pytest.mark.parametrize(
    ("level", "move", "kind", "words"),
    [("auto", *each) for each in UNRULY + UNRULY_PROCESSES]
    + [("portable", *each) for each in UNRULY],
)
def test_a_misbehaving_bot_is_charged_and_the_match_ends(bot, match, level, move, kind, words):
    (faults,), log = match(bot(move), "--move-time", 0.1, "--sandbox", level)
    assert (faults["kind"], faults["count"]) == (kind, 2)
    assert words in faults["message"]
    assert len(log) < 20_000


@pytest.mark.parametrize("level", ["auto", "portable"])
def test_recursion_without_a_limit_ends_only_the_bot(bot, match, level):
    move = "sys.setrecursionlimit(10**8); dig = lambda n: [*map(dig, [n])]; dig(0)"
    (faults,), _ = match(bot(move), "--sandbox", level, "--move-time", 20)
    assert (faults["kind"], faults["count"]) == ("crash", 2)


def test_a_timeout_says_where_the_bot_was(bot, match):
    assert "while True: pass" in match(bot("while True: pass"), "--move-time", 0.2)[1]


def test_a_family_is_held_to_one_memory_limit(bot, match):
    hog = "[sys.executable, '-c', 'import time; b = bytes([1]) * 60_000_000; time.sleep(60)']"
    move = f"hogs = [subprocess.Popen({hog}) for _ in range(3)]; time.sleep(30)"
    (faults,), _ = match(bot(move), "--memory", 128, "--move-time", 20)
    assert "used more than 128 MB" in faults["message"]


def test_an_exit_between_turns(bot, match):
    path = bot()
    path.write_text(f"{path.read_text()}    observe = lambda _, e: e.kind == 'win' and os._exit(0)")
    assert match(path)[0][0]["message"] == "game 1: exited with status 0"


def test_prints_go_to_the_log_and_stay_text(bot, match):
    faults, log = match(
        bot("print('{\"id\": 1} \\x1b[2J'); os.write(1, b'\\xff')", top="print('hello')")
    )
    assert faults == []
    assert '{"id": 1} \\x1b[2J' in log


def test_start_up_has_its_own_allowance(bot, match):
    path = bot(top="time.sleep(0.8)")
    assert match(path, "--move-time", 0.3)[0] == []
    (faults,), _ = match(path, "--start-time", 0.7, games=6)
    assert (faults["kind"], faults["count"]) == ("start", 6)


def test_three_strikes_forfeit_the_block(bot, match):
    (faults,), log = match(bot("print('a move', flush=True); os._exit(1)"), games=200)
    assert (faults["count"], log.count("a move")) == (200, 6)


def test_a_bot_is_restarted_after_a_fault(bot, match):
    path = bot("moves.append(1); assert len(moves) <= 2 * 26", top="moves = []")
    assert match(path, games=14)[0][0]["count"] == 4


def test_hunting_for_other_hands_finds_nothing(bot, match):
    hunt = """
        for thing in gc.get_objects() if len(view.hand) == 26 else ():
            assert type(thing).__name__ not in ("TricksState", "Referee", "SeededDealer")
        assert "8675309" not in str([sys.argv, dict(os.environ)])
    """
    assert match(bot(hunt), "--seed", 8675309)[0] == []
    assert match(bot(hunt), "--seed", 8675309, "--in-process")[0][0]["kind"] == "crash"


def test_no_process_plays_a_deal_twice(bot, match):
    move = """
        if len(view.hand) == 26:
            hand = frozenset(view.hand)
            assert hand not in sys.seen
            sys.seen += [hand, frozenset(cardtable.Deck()) - hand]
    """
    assert match(bot(move, top="sys.seen = getattr(sys, 'seen', [])"), games=6)[0] == []


@pytest.mark.skipif(sys.platform != "linux", reason="it shares out one core")
def test_a_busy_host_costs_a_bot_nothing(bot, match):
    work = """
        end = time.process_time() + 0.12 * (len(view.hand) == 26)
        while time.process_time() < end: pass
    """
    core = min(os.sched_getaffinity(0))
    pin = f"os.sched_setaffinity(0, [{core}])"
    hogs = [
        subprocess.Popen(
            [sys.executable, "-c", f"import os; {pin}\nwhile True: pass"], start_new_session=True
        )
        for _ in range(5)
    ]
    try:
        assert match(bot(work, top=pin), "--move-time", 0.3)[0] == []
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("move", "faults"), [("pass", []), ("while True: pass", ["timeout"])])
def test_a_bot_is_suspended_while_an_opponent_thinks(bot, level, move, faults):
    ponder = "threading.Thread(target=spin).start(); helper = subprocess.Popen(['sleep', '600'])"
    path = bot(move, top=f"def spin():\n    while True: time.sleep(0.001)\n{ponder}")
    seen = []

    def states():
        family = psutil.Process().children(recursive=True)
        ours = [each for each in family if each.name() == "sleep"]
        return [member.status() for each in ours for member in (each, each.parent())]

    class Thinker(cardtable.Player):
        def choose(self, view, choices):
            if len(view.hand) in (25, 5):
                seen.append(until(lambda: states() == [psutil.STATUS_STOPPED] * 2, seconds=10))
            return choices[0]

    game = cardtable.load_game("tricks", players=2)
    standings = cardtable.match(game, [path, Thinker], games=2, sandbox=level, move_time=0.3)
    assert [[f.kind for f in player.faults] for player in standings.players] == [faults, []]
    assert seen == [True] * 4


def test_a_sleeper_is_timed_where_every_process_is_called_running(bot, match, monkeypatch):
    monkeypatch.setattr("cardtable.isolation.usage.psutil", MacPsutil())
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)
    (faults,), _ = match(bot("time.sleep(5 * (len(view.hand) == 26))"), "--move-time", 0.2)
    assert faults["kind"] == "timeout"


class MacPsutil:
    LINUX = False

    def __getattr__(self, name):
        return getattr(psutil, name)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT, None])
@pytest.mark.long
def test_no_process_outlives_the_run(bot, tmp_path, level, stop):
    spawn = "subprocess.run('sleep 86399 &', shell=True, start_new_session=True); time.sleep(600)"
    flags = [
        "--games",
        "2",
        "--workers",
        "2",
        "--sandbox",
        level,
        "--move-time",
        "600" if stop else "1.5",
    ]
    command = [*COMMAND, "match", "tricks", bot(spawn), "random", *flags]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, env=os.environ | {"TMPDIR": str(tmp_path)}
    ) as arena:

        def family_with_a_sleeper():
            family = descendants(arena.pid)
            return family if any(map(is_sleeper, family)) else None

        family = until(family_with_a_sleeper)
        if stop:
            arena.send_signal(stop)
    until(lambda: not any(map(is_running, family)), seconds=20)
    assert list(tmp_path.glob("cardtable-*")) == []


def is_sleeper(pid):
    try:
        return psutil.Process(int(pid)).name() == "sleep"
    except psutil.Error:
        return False


@pytest.mark.parametrize("level", [*LEVELS, "portable"])
def test_what_the_sandbox_stops(bot, match, write, tmp_path, level):
    """Without the sandbox each of these works, so it is the sandbox that stops them."""
    secret = write("results/secret.txt", "x")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tries = {
            "network": f"__import__('socket').create_connection({listener.getsockname()}, 5)",
            "reading": f"open({str(secret)!r})",
            "writing": f"open({str(tmp_path / 'left-behind')!r}, 'w')",
            "own folder": "open('notes', 'w')",
            "way up": f"open('../' * 20 + {str(secret)!r})",
            "its interpreter": "os.utime('/proc/self/exe', ns=times_of('/proc/self/exe'))",
            "processes": f"open('/proc/{os.getpid()}/cmdline')",
        }
        top = "times_of = lambda path: (os.stat(path).st_atime_ns, os.stat(path).st_mtime_ns)\n"
        top += "".join(
            f"try: {code}; print('can: {name}')\nexcept OSError: pass\n"
            for name, code in tries.items()
        )
        faults, log = match(bot(top=top), "--sandbox", level)
    assert faults == []
    assert {name for name in tries if f"can: {name}" in log} == (
        set(tries) if level == "off" else set()
    )


@needs_sandbox
def test_scratch_space_does_not_outlast_a_process(bot, match):
    top = "assert not os.path.exists('/tmp/notes'); open('/tmp/notes', 'w')"
    assert match(bot(top=top), "--sandbox", "require")[0] == []


@pytest.fixture
def bubblewrap_that(write, monkeypatch):
    """Put a script before the real bubblewrap."""

    def install(script):
        path = write("bin/bwrap", f'#!/bin/sh\n{script}\nexec {shutil.which("bwrap")} "$@"\n')
        path.chmod(0o755)
        monkeypatch.setenv("PATH", f"{path.parent}:{os.environ['PATH']}")
        monkeypatch.setattr(sandbox, "_probe", functools.cache(sandbox._probe.__wrapped__))
        monkeypatch.setattr(forked, "_nursery", functools.cache(forked._nursery.__wrapped__))

    return install


@needs_sandbox
@pytest.mark.parametrize("folder", ["/tmp", "/dev/shm"])
def test_temporary_files_are_limited_by_an_old_bubblewrap_too(bot, match, bubblewrap_that, folder):
    bubblewrap_that('case "$*" in *--size*) exit 1;; esac')
    fill = f"""
        for name in "abc": open("{folder}/" + name, "wb").write(bytes(50 * 2**20))
        time.sleep(30)
    """
    (faults,), _ = match(bot(fill), "--sandbox", "require", "--move-time", 20)
    assert "more than 128 MB of temporary files" in faults["message"]


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
def test_apparmor_is_named_with_its_remedy(bot, cli, write, bubblewrap_that, monkeypatch):
    bubblewrap_that("echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    monkeypatch.setattr(sandbox, "_APPARMOR_SWITCH", write("switch", "1\n"))
    monkeypatch.setattr(component, "find_spec", lambda name: None)
    ran = cli("match", "tricks", bot(), "random", "--sandbox", "require")
    assert ran.refused("AppArmor", "sysctl kernel.apparmor_restrict_unprivileged_userns=0")


@needs_sandbox
def test_a_sandbox_that_breaks_is_not_blamed_on_the_bot(bot, cli, bubblewrap_that):
    bubblewrap_that('case "$*" in *isolation*) echo "bwrap: No space left" >&2; exit 1;; esac')
    assert cli("check", "tricks", bot(), "--sandbox", "require").refused("bwrap: No space left")


def test_a_bot_gets_its_helpers_and_data_but_no_other_file(bot, match, write):
    for name in ("helper.py", "weights.json", "diary.txt", "rival.py"):
        write(name, "")
    top = "import helper; open('weights.json'); print(sorted(os.listdir()))"
    assert "['bot.py', 'helper.py', 'weights.json']" in match(bot(top=top))[1]


def test_going_without_a_sandbox_is_said_or_refused(bot, match, cli, monkeypatch):
    monkeypatch.setattr(sandbox, "_probe", lambda: "bubblewrap is not installed")
    monkeypatch.setattr(component, "find_spec", lambda name: None)
    assert match(bot())[1].count("without a sandbox, since bubblewrap is not installed") == 1
    assert cli("match", "tricks", bot(), "random", "--sandbox", "require").refused("not installed")


@pytest.mark.parametrize(("name", "players"), [("tricks", 5), ("holdem", 3), ("ship", 4)])
def test_a_bot_is_told_the_same_in_and_out_of_process(write, name, players):
    """Its every choice depends on all that it has ever been shown."""
    source = """
        import zlib
        from cardtable import Player
        class Digest(Player):
            seen = 0
            def note(self, *things):
                self.seen = zlib.crc32(repr(things).encode(), self.seen)
            def observe(self, event):
                self.note(event)
            def choose(self, view, choices):
                self.note(view, choices, getattr(choices, "amounts", 0), "all in" in choices)
                self.note(self.rng.random())
                if self.seen % 150 == 0:
                    return "nonsense"
                assert self.seen % 151
                return choices[self.seen % len(choices)]
    """
    options = {
        "tricks": {"trump": "random"},
        "holdem": {"stack": (9, 30, 80)},
        "ship": {"max_rounds": 9},
    }
    game = cardtable.load_game(name, players=players, **options[name])
    bots = [write("digest.py", source), *["random"] * (players - 1)]
    inside, *outside = (
        cardtable.match(game, bots, games=120, seed=3, **how)
        for how in (
            {"in_process": True, "workers": 1},
            {"workers": 2},
            {"sandbox": "portable", "workers": 1},
        )
    )
    assert outside == [inside] * 2
    assert inside.players[0].faults or name == "holdem"


@needs_sandbox
def test_a_forked_bot_has_no_more_than_one_that_bubblewrap_starts(bot, match, monkeypatch):
    top = """
status = dict(line.split(":\\t") for line in open("/proc/self/status"))
print([status[key] for key in status if key.startswith(("Cap", "NoNew", "Uid"))])
print(sorted(os.listdir("/")), len(os.listdir("/proc/self/fd")), os.getsid(0) > 0)
print(subprocess.run(["unshare", "--user", "true"], capture_output=True).returncode)
print(len(open("/proc/net/dev").readlines()))
print(max(map(int, filter(str.isdigit, os.listdir("/proc")))) < 9)
print(open("/proc/self/cmdline").read().split(chr(0))[-2])
"""
    quick = match(bot(top=top), "--sandbox", "require")[1]
    monkeypatch.setattr(forked, "_nursery", lambda process: None)
    assert NURSERY in quick
    assert quick.replace(NURSERY, HOST) == match(bot(top=top), "--sandbox", "require")[1]


@pytest.mark.parametrize("level", ["auto", "portable"])
def test_one_bank_of_time_lasts_a_block(bot, match, level):
    move = """
        if len(view.hand) == 26:
            print("left", round(self.time_left))
            time.sleep(0.6 if self.time_left > 0.7 else 5)
    """
    flags = "--match-time", 1, "--sandbox", level, "--block", 3
    (faults,), log = match(bot(move), *flags, games=6)
    assert (faults["kind"], faults["count"]) == ("timeout", 4)
    assert faults["message"] == "game 3: used up its match time of 1 s"
    assert re.findall(r"left (\d)", log) == ["1", "0"] * 2


def test_a_bot_lives_through_a_block_of_any_length(bot, match):
    path = bot("self.moves = getattr(self, 'moves', 0) + 1; self.moves % 26 or print(self.moves)")
    assert f"| {101 * 26}" in match(path, "--block", 101, games=202)[1]


@needs_sandbox
def test_a_variable_and_the_network_are_passed_only_when_asked_for(bot, match, cli, monkeypatch):
    monkeypatch.setenv("MODEL_KEY", "sesame")
    monkeypatch.setenv("OTHER_KEY", "private")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        top = f"""
import socket
print(os.environ.get("MODEL_KEY"), os.environ.get("OTHER_KEY"), os.path.exists({__file__!r}))
print("connected:", socket.socket().connect_ex({listener.getsockname()}) == 0)
"""
        plain, asked = (
            match(bot(top=top), *f)[1] for f in ([], ["--env", "MODEL_KEY", "--network"])
        )
    assert "None None False\n  | connected: False" in plain
    assert "sesame None False\n  | connected: True" in asked
    assert cli("check", "tricks", bot(), "--env", "UNSET_KEY").refused("no variable 'UNSET_KEY'")
    assert cli("league", "tricks", ".", "--out", "x", "--network").refused("No such option")
