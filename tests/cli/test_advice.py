"""`hint` and `replay --review`."""

import re

import pytest

from tests.support import CASES, act, dealt


def hand_played(*actions, top="As 7c Ad 2d", names=("Ann", "Bob")):
    """Ann has aces in the big blind, and Bob has seven-deuce on the button."""
    referee = dealt("holdem", top, players=2)
    act(referee, *actions)
    return referee.record(names).to_json() + "\n"


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("tricks", r"  \w\w.* \(\d+% to win\): .*tricks in all"),
        ("holdem", r"  call \([-+][\d.]+ chips\): .*played.*, a call needs \d+%"),
    ],
)
def test_a_hint_lists_choices_and_leaves_the_move_to_the_person(cli, game, line):
    ran = cli("play", game, "--seed", 2, keys="hint\n")
    assert re.search(line, ran.err)
    assert ran.out.count("human> ") == 2


def test_a_ship_hint_names_slots_and_leaves_the_fixed_text_alone(cli):
    case = CASES / "ship" / "two-winners"
    keys = "hint\n" + case.with_suffix(".keys").read_text()
    ran = cli("play", "ship", "--deck", case.with_suffix(".deck"), keys=keys)
    assert ran.out.replace("cmd: hint\n", "") == case.with_suffix(".txt").read_text()
    assert re.match(r"  [a-g] \([SHDC]\w+\).*% to win\): collect", ran.err)


def test_a_review_finds_the_blunder(cli, write):
    path = write("hand.jsonl", hand_played("raise 137", "fold"))
    ran = cli("replay", path, "--review", 0)
    assert ran.status == 0
    assert "review of Ann (seat 0)" in ran.out
    assert "Chose   fold" in ran.out
    assert "7c" not in ran.out
    [review] = cli("replay", path, "--review", 1, "--json").json["reviews"]
    [mistake] = review["mistakes"]
    assert (mistake["action"], mistake["chosen"]["action"]) == (1, "raise 137")
    assert mistake["cost"] == mistake["best"]["estimate"] - mistake["chosen"]["estimate"] > 0


def test_a_review_goes_by_what_the_seat_knew(cli, write):
    def reviewed(top):
        path = write("hand.jsonl", hand_played("raise 200", "call", top=top))
        return cli("replay", path, "--review", 0, "--json").json["reviews"]

    lucky, unlucky = reviewed("7c 3h 2d 2h 7d 7h 7s"), reviewed("7c Ah 2d As Ad Kc Qc")
    assert lucky == unlucky
    assert lucky[0]["mistakes"][0]["best"]["action"] == "fold"


def test_a_review_of_good_play_and_an_odd_name(cli, write):
    path = write("hand.jsonl", hand_played("raise 200", "call", names=("\x1b[2JAnn", "Bob")))
    ran = cli("replay", path, "--review", 0)
    assert "No clear mistake in 1 decision." in ran.out
    assert "\x1b" not in ran.out


@pytest.mark.parametrize("game", ["tricks", "ship"])
def test_a_review_keeps_to_the_costliest_few(cli, tmp_path, game):
    path = tmp_path / "game.jsonl"
    cli("play", game, "random", *["heuristic"] * 3, "--seed", 3, "--games", 3, "--record", path)
    reviews = cli("replay", path, "--review", 0, "--json").json["reviews"]
    costs = [[mistake["cost"] for mistake in review["mistakes"]] for review in reviews]
    assert any(costs)
    assert all(each == sorted(each, reverse=True)[:3] for each in costs)


def test_a_review_says_when_the_referee_took_over(cli, write):
    referee = dealt("holdem", "7c As 2d Ad", players=2)
    referee.charge(1, "timeout", "too slow")
    referee.advance()
    line = referee.record(["Ann", "Bob"]).to_json()
    out = cli("replay", write("hand.jsonl", line), "--review", 1).out
    assert "from action 1, after a fault.\nNo clear mistake in 0 decisions." in out
    path = write("older.jsonl", line.replace(',"action":1', ""))
    assert "may be the referee's" in cli("replay", path, "--review", 1).out


def test_a_review_follows_a_name_from_seat_to_seat(cli, write):
    tables = [("Ann", "Bob"), ("Bob", "Ann"), ("Cy", "Bob"), ("ann", "Ann"), ("x", "ANN")]
    path = write("hands.jsonl", "".join(hand_played("fold", names=names) for names in tables))
    ran = cli("replay", path, "--review", "Ann", "--json")
    assert [review["seat"] for review in ran.json["reviews"]] == [0, 1, 1, 1]
    assert "1 game not reviewed" in ran.err


def test_what_cannot_be_reviewed(cli, write, tmp_path):
    path, patience = write("hand.jsonl", hand_played("fold")), tmp_path / "patience.jsonl"
    assert cli("replay", path, "--review", 2).refused("no seat 2", "0 to 1")
    assert cli("replay", path, "--review", "Cy").refused("no player 'Cy', only Ann and Bob")
    twins = write("twins.jsonl", hand_played("fold", names=("Ann", "Ann")))
    assert cli("replay", twins, "--review", "Ann").refused("seats 0 and 1")
    cli("play", "two-match", "--record", patience)
    assert cli("replay", patience, "--review", 1).refused("no seat 1")
    both = cli("replay", patience, path, "--review", 1)
    assert both.status == 0
    assert "1 game not reviewed" in both.err
