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


@pytest.mark.parametrize("workers", [1, 2])
def test_files_with_the_same_names_stay_apart(write, workers):
    write("ann/helper.py", "pick = min")
    write("bob/helper.py", "def pick(choices): return 'nothing'")
    paths = [write("ann/player.py", BOT), write("bob/player.py", BOT)]
    ann, bob = cardtable.match(TWO, paths, games=4, workers=workers).players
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
