"""`cardtable range`, and `equity --outs`."""

import random

import pytest

from cardtable import parse_cards
from cardtable.poker import Range, equity
from cardtable.poker.ranges.holdings import MADE_HANDS, holdings
from cardtable.poker.ranges.starting_hands import COMBINATIONS, classes
from cardtable.poker.ranges.text import shortest_text


@pytest.mark.parametrize(
    ("hand", "board", "expected"),
    [
        ("7s7d", "Qh7h2c", "three_of_a_kind set"),
        ("As7d", "7c7h2c", "three_of_a_kind trips"),
        ("AsKd", "7c7h7d", "three_of_a_kind trips_on_board"),
        ("KsKd", "Qh7h2c", "one_pair overpair"),
        ("AhQd", "Qh7h2c", "one_pair top_pair backdoor_flush_draw"),
        ("9s9d", "Qh7h2c", "one_pair middle_pair"),
        ("3s2d", "Qh7h2c", "one_pair weak_pair"),
        ("AsKd", "7c7h2c", "one_pair pair_on_board two_overcards"),
        ("Ah3h", "Qh7h2c", "high_card flush_draw nut_flush_draw"),
        ("Kh3h", "Ah7h9c", "high_card flush_draw nut_flush_draw"),
        ("Kh3h", "Qh7h2c", "high_card flush_draw"),
        ("9s8d", "Kh7h6c", "high_card open_ended_straight_draw"),
        ("9s7d", "Jh8h5c", "high_card open_ended_straight_draw"),  # Two gutshots.
        ("As2d", "Kh4h3c", "high_card gutshot"),
        ("3s2d", "9h8h7c6d", "high_card"),  # The draw is the board's.
        ("Ah3h", "Qh7h2cJdTs", "high_card"),
        ("9h8h", "Th7h6c", "straight flush_draw"),
    ],
)
def test_what_a_hand_holds(hand, board, expected):
    assert " ".join(holdings(parse_cards(hand), parse_cards(board))) == expected


def test_a_range_on_a_board(cli):
    data = cli("range", "QQ+,AKs:0.5", "--board", "Qh7h2c", "--json").json
    holds = data["holds"]
    assert (data["combinations"], data["text"]) == (19, "QQ+,AKs:0.5")
    assert (holds["set"], holds["overpair"], holds["flush_draw"]) == (3 / 17, 12 / 17, 0.5 / 17)
    assert sum(holds[name] for name in MADE_HANDS) == pytest.approx(1)
    assert "which count as 17 by weight" in cli("range", "QQ+,AKs:0.5", "--board", "Qh7h2c").out


def test_the_kinds_of_flop_that_any_hand_makes(cli):
    holds = cli("range", "random", "--board", "Ks7d2c", "--json").json["holds"]
    counts = {name: round(1176 * holds[name]) for name in ("set", "two_pair", "top_pair")}
    assert counts == {"set": 9, "two_pair": 27, "top_pair": 120}


@pytest.mark.parametrize(
    ("text", "shortest"),
    [
        ("AA,KK,QQ,AKs,AKo", "QQ+,AK"),
        ("22,33,44,55,A5s,A4s,A3s", "55-22,A5s-A3s"),
        ("JTs,T9s,98s,87s", "JTs-87s"),
        ("any", "random"),
        ("AA,KK@50,AhKh", "AA,AhKh,KK:0.5"),
    ],
)
def test_the_shortest_text(text, shortest):
    assert shortest_text(dict(Range(text))) == shortest


@pytest.mark.filterwarnings("ignore")
def test_any_range_reads_back_from_its_text():
    rng = random.Random(1)
    for _ in range(150):
        share, weights = rng.random(), {}
        for members in classes().values():
            if rng.random() < share:
                weights |= dict.fromkeys(members, rng.choice([1, 1, 1, 1, 0.25]))
        weights |= dict.fromkeys(rng.sample(COMBINATIONS, 3), 1)
        assert dict(Range(shortest_text(weights))) == weights


def test_ranges_that_are_refused(cli):
    assert cli("range", "AKx").refused("AKx")
    assert cli("range", "AA", "--board", "2c3c").refused("3, 4 or 5")
    assert cli("range", "AhKh", "--board", "Ah3c4d").refused("needs a card of the board")


def test_outs_and_what_each_card_does(cli):
    data = cli("equity", "AhKh", "QsQc", "--board", "Qh7h2c", "--outs", "--json").json
    drawing, ahead = data["players"]
    assert drawing["outs"] == ["Jh", "Th", "9h", "8h", "6h", "5h", "4h", "3h"]  # Not the 2h.
    assert ahead["outs"] == []
    after = {card: shares[0] for card, shares in data["next_cards"].items()}
    assert (len(after), after["2h"], after["Qd"]) == (45, 0, 0)
    assert after["9h"] == pytest.approx(34 / 44)
    assert sum(after.values()) / 45 == pytest.approx(drawing["equity"])


def test_outs_against_a_range(cli):
    data = cli("equity", "AhKh", "QQ,JJ", "--board", "Qh7h2c9s", "--outs", "--json").json
    expected = equity(["AhKh", "QQ,JJ"], "Qh7h2c9sAs").players[0].equity
    assert data["next_cards"]["As"][0] == pytest.approx(expected)
    assert {"As", "3h"} < {*data["players"][0]["outs"]}


def test_outs_in_words(cli):
    out = cli("equity", "AsKd", "AhQd", "--board", "Ac7h7c2s", "--outs").out
    assert "Player 2 has 3 outs to the best hand: Qs Qh Qc" in out
    assert "Player 2 draws level with 3 cards: Ad 7s 7d" in out
    flags = ["--board", "4h9cKc", "--variant", "omaha-hi-lo", "--outs"]
    assert "Player 1 has" in cli("equity", "As2s3dKd", "AhAdQcJc", *flags).out


def test_outs_need_a_card_to_come(cli):
    assert cli("equity", "AA", "KK", "--outs").refused("3 or 4 cards")
    assert cli("equity", "As2s3d", "KhKd4c", "--variant", "stud", "--outs").refused("has none")
