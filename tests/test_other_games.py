"""Somebody else's game, given as a file, gets everything with no change to our code."""

import json
import subprocess

import pytest

import cardtable
from cardtable import Deck
from cardtable.testing import check_game
from tests.support import COMMAND, EXAMPLES, act, dealt

HEARTS = f"{EXAMPLES / 'hearts.py'}:Hearts"
SOURCE = (EXAMPLES / "hearts.py").read_text()
WITH = "players: int = 4\n    extra: {}"


def fresh(*arguments):
    """In a process that has never heard of the game."""
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True)


def test_hearts_has_the_properties():
    def every_point_is_somewhere(views):
        gone = [each.action for each in views[0].history[: -len(views[0].trick) or None]]
        hearts = sum(str(card)[1] == "h" for card in gone)
        assert sum(views[0].points) == hearts + 13 * ("Qs" in map(str, gone))

    check_game(cardtable.load_game(HEARTS), games=5, invariant=every_point_is_somewhere)


def test_shooting_the_moon():
    referee = dealt(HEARTS, list(Deck()))  # Each seat is dealt a whole suit.
    act(referee, *(rank + suit for rank in "234" for suit in "cdhs"))
    assert {str(card) for card in referee.view(1).hand} >= {"2c", "3c", "4c"}
    assert [str(card) for card in referee.waiting[1]] == ["2c"]
    while not referee.result:
        act(referee, max(next(iter(referee.waiting.values()))))
    assert sorted(referee.result.scores) == [-26, -26, -26, 0]


def test_play(cli):
    ran = cli("play", HEARTS, "--seed", 1, keys="Zz\n")
    assert "Pass 3 more" in ran.out
    assert "not a card" in ran.out
    assert "Won by" in cli("play", HEARTS, *["heuristic"] * 4).out


def test_a_league_of_isolated_bots_and_its_replay(cli, tmp_path):
    for name in ("ann", "ben"):
        cli("new-bot", HEARTS, tmp_path / "class" / f"{name}.py")
    ran = fresh(
        "league",
        HEARTS,
        tmp_path / "class",
        "--out",
        tmp_path / "out",
        "--games",
        8,
        "--workers",
        2,
        "--json",
    )
    assert [player["faults"] for player in json.loads(ran.stdout)["players"]] == [[], []]
    unknown = fresh("replay", tmp_path / "out")
    assert unknown.returncode == 2
    assert "there is no game 'hearts'" in unknown.stderr
    assert "--game path.py:Class" in unknown.stderr
    assert "8 agreed" in fresh("replay", tmp_path / "out", "--game", HEARTS).stdout


def test_simulate(cli):
    assert cli("simulate", HEARTS, "--games", 200, "--workers", 2, "--json").json["games"] == 200


def test_a_game_from_an_entry_point(write, tmp_path, monkeypatch):
    write("site/their_games-1.dist-info/METADATA", "Name: their-games\nVersion: 1\n")
    write(
        "site/their_games-1.dist-info/entry_points.txt",
        "[cardtable.games]\nhearts = theirs:Hearts\n",
    )
    write("site/theirs.py", SOURCE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=":")
    assert "hearts: Avoid the hearts" in fresh("games").stdout
    bot = tmp_path / "bot.py"
    fresh("new-bot", "hearts", bot)
    assert fresh("check", "hearts", bot).returncode == 0


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("x = (", "SyntaxError"),
        ("", "no subclass"),
        ("from cardtable.games import Game\nclass Mine(Game): pass", "yet to define"),
        (SOURCE.replace('"hearts"', '"tricks"'), "tricks already"),
        (SOURCE.replace("@dataclass(frozen=True, kw_only=True)", ""), "needs @dataclass"),
        (SOURCE.replace("players: int = 4", ""), "yet to define players"),
        (SOURCE.replace("players: int = 4", WITH.format("Suit = Suit.CLUBS")), "of the type"),
    ],
    ids=range(7),
)
def test_an_unusable_game_is_explained(cli, write, source, reason):
    assert cli("play", write("mine.py", source)).refused(reason)


def test_the_number_of_seats_is_checked(cli):
    assert cli("play", HEARTS, "human", "random").refused("4 players")


def test_a_game_with_a_float_option_and_checks_of_its_own(cli, write, tmp_path):
    own = WITH.format("float = 1.5\n    def __post_init__(self): pass")
    game, record = write("mine.py", SOURCE.replace("players: int = 4", own)), tmp_path / "a.jsonl"
    assert cli("play", game, *["random"] * 4, "-o", "extra=2.5", "--record", record).status == 0
    assert cli("replay", record).status == 0
    assert cli("play", game, "-o", "extra=nan").refused("a number")
    assert cli("play", game, "-o", "players=5").refused("4 players")
