import random
import sys
from pathlib import Path

import pytest

import cardtable
from tests.support import EXAMPLES

TWO = cardtable.load_game("tricks", players=2)
BOT = """
from cardtable import Player
from helper import pick

class Bot(Player):
    def choose(self, view, choices):
        return pick(choices)
"""
PAIR = """
from cardtable import Player

class Base(Player):
    def choose(self, view, choices):
        print("thinking")
        return choices[0]

class One(Base): pass
class Two(Base): pass
"""


@pytest.mark.parametrize("in_process", [False, True])
def test_files_with_the_same_names_stay_apart(write, in_process):
    write("ann/helper.py", "pick = min")
    write("bob/helper.py", "def pick(choices): return 'nothing'")
    paths = [write("ann/player.py", BOT), write("bob/player.py", BOT)]
    ann, bob = cardtable.match(TWO, paths, games=4, workers=1, in_process=in_process).players
    assert (ann.name, bob.name) == tuple(map(str, paths))
    assert (ann.wins, ann.faults, bob.faults[0].count) == (4, [], 4)


def test_a_folder_with_helpers(write, tmp_path):
    write("Zoë B/helper.py", "pick = min")
    write("Zoë B/train.py", "raise SystemExit('this must not run')")
    write("Zoë B/bot.py", BOT)
    assert cardtable.play(TWO, [tmp_path / "Zoë B", "random"]).players[0] == "Zoë B"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_bot_saved_on_windows(tmp_path, encoding):
    path = tmp_path / "bot.py"
    path.write_text(f"# by Zoë{PAIR}", encoding, newline="\r\n")
    assert cardtable.play(TWO, [f"{path}:Two", "random"]).players[0] == "Two"


def test_prints_do_not_spoil_the_json(cli, write):
    path = write("bots.py", PAIR)
    ran = cli(
        "match", "tricks", f"{path}:One", f"{path}:Two", "--games", 2, "--workers", 1, "--json"
    )
    assert [player["name"] for player in ran.json["players"]] == ["One", "Two"]


@pytest.mark.parametrize(
    ("source", "suffix", "reason"),
    [
        (PAIR, "", "holds One and Two: choose one"),
        (PAIR, ":Tow", "has no player 'Tow'"),
        ("x = 1", "", "no subclass of cardtable.Player"),
        ("x = (", "", "SyntaxError"),
        ("\nimport nowhere", "", "(bots.py, line 2)"),
    ],
)
def test_an_unusable_file_is_explained(cli, write, source, suffix, reason):
    assert cli("match", "tricks", f"{write('bots.py', source)}{suffix}", "random").refused(reason)


@pytest.mark.parametrize(
    ("game", "file"),
    [("tricks", "counting_bot.py"), ("tricks", "callback_bot.py"), ("holdem", "holdem_bot.py")],
)
def test_the_examples_beat_chance(game, file):
    game = cardtable.load_game(game, players=2)
    ours, theirs = cardtable.match(
        game, [EXAMPLES / file, "random"], games=200, seed=1, workers=1
    ).players
    assert not ours.faults
    assert ours.mean_score > theirs.mean_score


def bot_that(does, top=""):
    return f"""{top}
from cardtable import Player
class Bot(Player):
    def choose(self, view, choices):
        {does}
"""


LAYOUTS = {
    "a late import": {
        "bot.py": bot_that("import helper; return helper.pick(choices)"),
        "helper.py": "pick = min",
    },
    "one copy of a helper": {
        "bot.py": bot_that(
            "import store; return store.pick(choices)", "import store; store.pick = max"
        ),
        "store.py": "",
    },
    "a relative import": {
        "bot.py": bot_that("return pick(choices)", "from .util import pick"),
        "util.py": "pick = min",
    },
    "a project": {
        "src/bots/player.py": bot_that(
            "return a(choices) and b(choices)", "from bots.utils import a; from top import b"
        ),
        "src/bots/utils.py": "a = min",
        "top.py": "b = max",
        "test_player.py": bot_that("raise SystemExit", "import player"),
        "env/pyvenv.cfg": "",
        "env/lib/other.py": bot_that("raise SystemExit"),
    },
    "data": {"bot.py": bot_that("return choices[int(open('w.json').read())]"), "w.json": "-1"},
    "the global generator": {
        "bot.py": bot_that("return random.choice(choices)", "import os, random")
    },
    "NumPy's generator": {
        "bot.py": bot_that("return choices[np.random.randint(len(choices))]", "import numpy as np")
    },
    "a frozen dataclass": {
        "bot.py": bot_that("return self.rng.choice(choices)", "import dataclasses").replace(
            "class Bot", "@dataclasses.dataclass(frozen=True)\nclass Bot"
        )
    },
    "a name that is not UTF-8": {"Zo\udceb.py": bot_that("return choices[0]")},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ordinary_python_plays_the_same_in_and_out_of_process(write, tmp_path, layout):
    for name, text in LAYOUTS[layout].items():
        write(f"entry/{name}", text)
    before, players = (random.getstate(), Path.cwd(), sys.path[:]), [tmp_path / "entry"] * 2
    inside, outside = (
        cardtable.match(TWO, players, games=6, seed=1, workers=1, in_process=way)
        for way in (True, False)
    )
    assert inside == outside
    assert inside.players[0].faults == []
    assert (random.getstate(), Path.cwd(), sys.path) == before


def test_a_file_that_only_imports_another_bot_does_not_hide_it(cli, write):
    write("team/b.py", bot_that("return choices[0]"))
    folder = write("team/a.py", bot_that("return choices[0]", "import b")).parent
    assert cli("check", "tricks", folder).refused("several bots (a.py and b.py)")


def test_a_crash_in_a_library_is_placed_in_the_bots_own_code(write):
    path = write("bot.py", bot_that("return self.rng.choice([])"))
    (faults,) = (
        cardtable.match(TWO, [path, "random"], games=2, workers=1, in_process=True)
        .players[0]
        .faults
    )
    assert faults.message.endswith("(bot.py, line 5)")
