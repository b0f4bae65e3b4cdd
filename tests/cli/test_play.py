import itertools
import json
import re
import signal

import pytest

from tests.support import Keyboard

HEADS_UP = "Ac 7d Ad 2h Ks 9c 4d 3s Jh"


@pytest.fixture
def deck(write):
    return write("top.deck", HEADS_UP)


def test_mistakes_are_explained_and_asked_again(cli, deck):
    keys = "flod\ncheck\nraise 3\nraise 999\n\nfold\n"
    ran = cli("play", "holdem", "heuristic", "human", "--deck", deck, "--games", 1, keys=keys)
    assert ran.status == 0
    for words in ("not an action", "with 1 to call", "minimum of 4", "only 200", "human folds"):
        assert words in ran.out
    assert "Your hand:  7d 2h" in ran.out
    assert "Ac" not in ran.out
    assert "\x1b" not in ran.out
    assert re.search(r"Seed: \d+", ran.err)


def test_end_of_input_leaves_cleanly_and_keeps_the_game(cli, tmp_path):
    path = tmp_path / "games.jsonl"
    assert cli("play", "tricks", "--record", path).status == 0
    assert json.loads(path.read_text())["result"] is None
    assert "unfinished" in cli("replay", path).err


def test_a_table_of_bots_carries_stacks_over(cli, tmp_path):
    path = tmp_path / "games.jsonl"
    ran = cli("play", "holdem", *["random"] * 3, "--games", 12, "--seed", 1, "--record", path)
    records = [json.loads(line) for line in path.read_text().splitlines()]
    assert [record["options"]["button"] for record in records] == [2, 0, 1] * 4
    for last, record in itertools.pairwise(records):
        left = map(sum, zip(last["options"]["stack"], last["result"]["scores"], strict=True))
        assert record["options"]["stack"] == [chips or 200 for chips in left]
    assert "buys in again for 200" in ran.out


def test_a_person_without_chips_may_leave(cli, deck):
    ran = cli("play", "holdem", "heuristic", "human", "--deck", deck, keys="all in\nno\nfold\n")
    assert ran.out.rstrip().endswith("human leaves the table.")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("play bridge", "there is no game 'bridge'"),
        ("play tricks human", "2 to 52"),
        ("play tricks -o trump", "KEY=VALUE"),
        ("play tricks human random -o players=3", "2 are listed"),
        ("play tricks --deck nowhere", "cannot read nowhere"),
        ("play tricks --seed x", "--seed"),
        ("match tricks random random --games 0", "--games"),
        ("match tricks random nowhere.py", "cannot read nowhere.py"),
        ("match tricks random random --record no/such/folder", "cannot write"),
        ("match tricks", "PLAYER"),
        ("dance", "dance"),
    ],
)
def test_bad_input(cli, arguments, reason):
    assert cli(*arguments.split()).refused(reason)


def test_people_at_one_keyboard_do_not_see_each_others_cards(deck):
    def on_screen(text):
        return re.sub(r"\x1b\[[0-9;]*m", "", text.rpartition("\x1b[2J")[2])

    with Keyboard("play", "holdem", "human", "human", "--deck", deck) as keyboard:
        assert not re.search("[♣♦♥♠]", keyboard.read_to("Pass the keyboard to human 1"))
        keyboard.type("\n")
        first = keyboard.read_to("human 1> ")
        assert "\x1b[91m" in first
        assert re.findall(".[♣♦♥♠]", on_screen(first))[-2:] == ["7♦", "2♥"]
        keyboard.type("call\n")
        assert "7♦" not in on_screen(first + keyboard.read_to("Pass the keyboard to human 0"))
        keyboard.type("\n")
        assert set(re.findall(".[♣♦♥♠]", on_screen(keyboard.read_to("human 0> ")))) == {"A♣", "A♦"}
        keyboard.process.send_signal(signal.SIGINT)
        assert "Traceback" not in keyboard.read_to("Interrupted.")
        assert keyboard.process.wait() == 130
