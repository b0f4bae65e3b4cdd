"""Hands that are written in ways of their own."""

from decimal import Decimal

import pytest

from cardtable import load_game, read_records
from cardtable.web.watching.steps import watched
from tests.histories.support import nets, readings
from tests.support import CASES

HANDS = CASES / "hands"
SHORT_RAISE = """
    variant = "{variant}"
    antes = [0, 0, 0]
    blinds_or_straddles = [5, 10, 0]
    small_bet = 10
    big_bet = 20
    min_bet = 10
    starting_stacks = [12, 14, 100]
    actions = ["d dh p1 2c3d", "d dh p2 4c5d", "d dh p3 AsAh", "p3 cbr {total}", "p1 f", "p2 f"]
    finishing_stacks = [7, 4, 115]
    winnings = [0, 0, 29]
"""


@pytest.mark.parametrize(
    ("name", "net"),
    [
        ("holdup", "1.95"),
        ("chips-capital", "0.78"),
        ("short-clock", "0.78"),
        ("rounded-tax", "0.86"),
    ],
)
def test_the_hero_s_net(name, net):
    (record,) = read_records(HANDS / f"{name}.txt")
    assert nets(record)[record.players[record.origin.hero]] == Decimal(net)


def test_rounding_explains_no_more_than_a_cent_for_two_fees(write):
    text = (HANDS / "rounded-tax.txt").read_text("utf-8").replace("$1.86", "$1.87")
    assert readings(write("a.txt", text))[0][0] == "broken"


def test_hands_that_were_saved_after_discards_were_dealt_again(cli, tmp_path):
    saved = HANDS / "badugi-reshuffled.jsonl"
    assert cli("replay", saved, "--export", tmp_path / "a.phhs").status == 0
    for path in saved, tmp_path / "a.phhs":
        (bob,) = cli("stats", path, "--player", "Bob", "--json").json["players"]
        assert (bob["hands"], bob["net"]) == (8, -4)


def test_a_saved_hand_in_which_two_show_one_card_is_still_refused(write):
    line = (HANDS / "badugi-reshuffled.jsonl").read_text("utf-8").splitlines()[0]
    assert readings(write("a.jsonl", line.replace("5d 4d", "5d 2c")))[0][0] == "broken"


@pytest.mark.parametrize("variant", ["FT", "NT"])
def test_a_raise_may_be_only_what_the_others_can_call(write, variant):
    (record,) = read_records(write("a.phh", SHORT_RAISE.format(variant=variant, total=14)))
    assert nets(record) == {"p1": -5, "p2": -10, "p3": 15}
    ((status, reason),) = readings(write("a.phh", SHORT_RAISE.format(variant=variant, total=13)))
    assert (status, "13" in reason) == ("broken", True)


def test_the_last_step_of_a_replay_has_the_rake_taken_off():
    (record,) = read_records(HANDS / "chips-capital.txt")
    counters = watched(record, 1, "", record.players).steps[-1].picture.scene.counters
    own = {each.label: each.value for each in counters if each.seat == record.origin.hero}
    assert own == {"stack": "$25.78", "won": "$1.53"}


def test_winamax_s_tournaments_with_one_name_are_told_apart(write):
    text = (HANDS / "holdup.txt").read_text("utf-8").replace("HOLD-UP", "Tournament")
    (record,) = read_records(write("a.txt", text.replace("'Rhone'", "'Rhone(1234)#0'")))
    assert record.origin.tournament == "Rhone (1234)"


@pytest.mark.parametrize(
    ("name", "options"),
    [("holdem", {"ante": 1}), ("holdem", {"big_blind_ante": 4}), ("razz", {}), ("badugi", {})],
)
def test_a_game_that_is_restacked_is_as_if_it_were_made_anew(name, options):
    made = load_game(name, players=3, stack=(9, 3, 50), **options)
    game = load_game(name, players=3, **options).restacked((9, 3, 50))
    assert (game, game.options(), vars(game)) == (made, made.options(), vars(made))
