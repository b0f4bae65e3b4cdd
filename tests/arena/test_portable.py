"""The sandbox for every system. `test_isolation.py` tries unruly bots in it too."""

import sys

import pytest

import cardtable
from cardtable.isolation.linux import sandbox
from cardtable.isolation.portable import component
from cardtable.isolation.portable.needs import LACKING
from tests.support import EXAMPLES

BOT = """
import cardtable
{}
class Bot(cardtable.Player):
    def choose(self, view, choices):
        {}
        return choices[0]
"""


@pytest.fixture
def no_bubblewrap(monkeypatch):
    monkeypatch.setattr(sandbox, "_probe", lambda: "bubblewrap needs Linux")


@pytest.fixture
def league(cli, tmp_path):
    def run(*flags, folder=tmp_path / "class", out="out"):
        usual = "--games", 2, "--seed", 1, "--workers", 1, "--json"
        return cli("league", "tricks", folder, "--out", tmp_path / out, *usual, *flags)

    return run


@pytest.mark.long
def test_the_sample_class_has_the_same_standings_in_both_sandboxes(league):
    flags = "--move-time", 0.05, "--sandbox"
    first, second = (
        league(*flags, level, folder=EXAMPLES / "class", out=level).json["players"]
        for level in ("auto", "portable")
    )
    for player in first + second:  # Each version of Python words its errors in its own way.
        player["faults"] = [(each["kind"], each["count"]) for each in player["faults"]]
    assert first == second
    assert len(first) == 8


def test_without_bubblewrap_a_league_takes_the_portable_sandbox(league, write, no_bubblewrap):
    for name in "ab":
        write(f"class/{name}.py", BOT.format("import sys", "assert sys.platform == 'wasi'"))
    assert [player["faults"] for player in league().json["players"]] == [[], []]


def test_a_league_never_goes_without(league, write, no_bubblewrap, monkeypatch):
    for name in "ab":
        write(f"class/{name}.py", BOT.format("", ""))
    monkeypatch.setattr(component, "find_spec", lambda name: None)
    assert league().refused('pip install ".[portable]"', "--sandbox off")
    assert league("--sandbox", "off").json["games"] == 2


def test_entries_that_need_more_stop_the_run_before_any_game(league, write, cli, no_bubblewrap):
    needy = {
        "ann": BOT.format("import numpy as np", ""),
        "ben": BOT.format("", "from cardtable.poker import equity"),
        "cat": BOT.format("from threading import Thread", ""),
    }
    ready = "try:\n    import numpy\nexcept ImportError:\n    pass\n"
    ready += "if __name__ == '__main__':\n    import scipy"
    for name, text in (
        needy | {"dan": BOT.format(ready, ""), "eve": "import nothing_at_all"}
    ).items():
        write(f"class/{name}.py", text)
    write("class/fay/bot.py", BOT.format("import helper", ""))
    write("class/fay/helper.py", "import ctypes")
    write("class/gus/bot.py", BOT.format("", ""))
    write("class/gus/train.py", "import numpy")
    folder = write("class/hal/bot.toml", "run = 'java MyBot'").parents[1]
    ran = league()
    assert ran.refused(
        "ann needs numpy (ann.py, line 3)",
        "ben needs cardtable.poker.equity",
        "cat needs threading.Thread",
        "fay needs ctypes (helper.py, line 1)",
        "hal needs the programs of its bot.toml",
        "No bot is to blame",
    )
    assert not any(name in ran.err for name in ("dan", "eve", "gus"))
    checks = [
        cli("check", "tricks", folder / n, "--in-process", "--json", "--workers", 1)
        for n in ("ann.py", "gus")
    ]
    assert [(c.json["portable"], c.json["needs"]) for c in checks] == [
        (False, "numpy (ann.py, line 3)"),
        (True, None),
    ]


def test_a_need_that_reading_missed_is_no_fault_either(league, write):
    write("class/a.py", BOT.format("", ""))
    write("class/b.py", BOT.format("", "__import__('num' + 'py')"))
    assert league("--sandbox", "portable").refused("b needs numpy", "No bot is to blame")


def portable_log(cli, path, game="tricks", *flags):
    flags = "--games", 2, "--workers", 1, "--seed", 1, "--sandbox", "portable", "--json", *flags
    ran = cli("match", game, path, "random", *flags)
    assert ran.json["players"][0]["faults"] == []
    lines = [line.removeprefix("  | ") for line in ran.err.splitlines() if line.startswith("  | ")]
    return [line for line in lines if not line.startswith("[game ")]


def test_the_standard_library_is_there_but_for_what_we_say_it_lacks(cli, write):
    gone_since = "aifc asynchat asyncore audioop cgi cgitb chunk crypt distutils imghdr imp "
    gone_since += (
        "mailcap msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib"
    )
    others = "antigravity lib2to3 ensurepip idlelib this turtledemo msvcrt nt winreg winsound"
    names = {name for name in sys.stdlib_module_names if name[0] != "_"}
    names -= {*LACKING, *gone_since.split(), *others.split()}
    top = f"for name in {sorted(names)}:\n try: __import__(name)\n except ImportError: print(name)"
    top += "\nimport xml.etree.ElementTree, collections.abc; print('é'.encode('cp850'))"
    assert set(portable_log(cli, write("bot.py", BOT.format(top, "")))) == {r"b'\x82'"}


def test_the_clock_counts_work_and_sleep_takes_no_real_time(cli, write):
    move = """if len(view.hand) == 26:
            time.sleep(3000)
            end, turns = time.time() + 0.002, 0
            while time.time() < end: turns += 1
            print(turns, round(time.perf_counter()))"""
    path = write("bot.py", BOT.format("import time", move))
    first, again = (portable_log(cli, path, "tricks", "--move-time", 3001) for _ in range(2))
    assert first == again
    assert [line.split()[1] for line in first] == ["3000", "3000"]


LOOKS_AHEAD = """
import copy, random, zlib
import cardtable
from cardtable.poker import PokerHand, Range, evaluate

class Bot(cardtable.SearchPlayer):
    def choose(self, view, choices):
        state = cardtable.sample_state(self.game, view, self.rng)
        cards = random.sample(list(cardtable.Deck()), 7)
        seen = [cardtable.information_set(view), state.copy().view(view.seat) == copy.copy(view)]
        seen += [evaluate(cards), str(PokerHand(cards)), len(Range("15%")), {view: 1}[view]]
        return choices[zlib.crc32(repr(seen).encode()) % len(choices)]
"""


@pytest.mark.parametrize(
    "name", ["tricks", "holdem", "stud", "badugi", "leduc", EXAMPLES / "oh_hell.py"]
)
def test_a_bot_that_uses_our_helpers_plays_the_same_moves(write, name):
    game = cardtable.load_game(str(name), players=3 if name == EXAMPLES / "oh_hell.py" else 2)
    bots = [write("bot.py", LOOKS_AHEAD), *["random"] * (game.players - 1)]
    here, there = (
        cardtable.match(game, bots, games=4, seed=1, workers=1, **how)
        for how in ({"in_process": True}, {"sandbox": "portable"})
    )
    assert there == here
    assert not there.players[0].faults


def test_a_list_in_a_view_is_sent_as_it_stands(write):
    source = (EXAMPLES / "oh_hell.py").read_text("utf-8")
    game = write(
        "growing.py",
        source
        + """

class Growing(OhHellState):
    def view(self, seat):
        self.notes = getattr(self, "notes", [])
        self.notes[:] = super().view(seat).hand
        return replace(super().view(seat), hand=self.notes)

OhHellState = Growing
""",
    )
    bot = write(
        "bot.py", BOT.format("", "assert type(choices[0]) is int or choices[0] in view.hand")
    )
    standings = cardtable.match(
        cardtable.load_game(str(game), players=3), [bot, "random", "random"], games=3, workers=1
    )
    assert not standings.players[0].faults
