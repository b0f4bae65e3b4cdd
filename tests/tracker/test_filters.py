"""Habits and filters, on hands that are made for them."""

import random
from urllib.parse import parse_qsl, urlencode

import httpx
import numpy as np
import pytest

import cardtable
from cardtable.cards import CARDS
from cardtable.poker.ranges.holdings import MADE_HANDS, kind_and_draws
from cardtable.tracker.filters.made import held
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.library import Library
from tests.histories.support import OWN
from tests.support import act, dealt
from tests.tracker import planted
from tests.web.test_watch import watching

SEATS = ["SB", "BB", "UTG", "HJ", "CO", "BTN"]
STARS = OWN / "pokerstars.txt"
BUTTON_AND_BLIND = "f,f,f,r 6,f,c"


@pytest.mark.parametrize(
    ("moves", "habits"),
    [
        # Capitals did it, small letters had the chance and did not, and the rest had no chance.
        (
            "r 6,c,f,r 24,f,f,r 60,f,f",
            {
                "cold_call": "HJ co btn",
                "squeeze": "co BTN",
                "fold_to_squeeze": "utg",
                "four_bet": "sb bb UTG",
                "fold_to_four_bet": "BTN",
            },
        ),
        ("r 6,c,f,r 24,f,f,f,f", {"fold_to_squeeze": "UTG HJ", "fold_to_four_bet": ""}),
        ("c,r 8,f,f,f,f,f", {"cold_call": "co btn", "squeeze": ""}),
        ("r 6,r 20,f,f,f,f,f", {"fold_to_squeeze": ""}),
        (
            BUTTON_AND_BLIND + ",k,r 5,c,k,r 10,c,k,r 20,f",
            {
                "second_bet": "BTN",
                "third_bet": "BTN",
                "fold_to_second_bet": "bb",
                "fold_to_third_bet": "BB",
                "turn_lead": "bb",
                "river_check_raise": "bb",
                "turn_aggression": "bb BTN",
                "fold_to_river_aggression": "BB",
            },
        ),
        (
            BUTTON_AND_BLIND + ",k,r 5,r 20,c,k,r 10,f",
            {
                "flop_check_raise": "BB",
                "fold_to_flop_check_raise": "btn",
                "second_bet": "",
                "turn_lead": "",
                "fold_to_turn_aggression": "BB",
            },
        ),
        (
            BUTTON_AND_BLIND + ",r 5,r 20,f",
            {"flop_lead": "BB", "fold_to_flop_lead": "btn", "fold_to_flop_check_raise": ""},
        ),
        (BUTTON_AND_BLIND + ",k,k,r 5,f", {"second_bet": "", "turn_lead": "", "flop_lead": "bb"}),
        (BUTTON_AND_BLIND + ",k,r 194,f", {"flop_check_raise": ""}),  # No raise was possible.
        ("f,f,f,c,f,k,r 5,f", {"flop_lead": "", "fold_to_flop_aggression": "BTN"}),
    ],
)
def test_the_definitions_of_habits(write, moves, habits):
    act(referee := dealt("holdem", players=6), *moves.split(","))
    players = cardtable.stats(write("a.jsonl", referee.record(SEATS).to_json())).players
    for habit, expected in habits.items():
        shares = {player.name: player.habits[habit].share for player in players}
        found = [n if shares[n] else n.lower() for n in SEATS if shares[n] is not None]
        assert " ".join(found) == expected, habit


@pytest.mark.parametrize("size", [3, 4, 5])
def test_many_hands_hold_what_each_one_does(size):
    rng = random.Random(size)
    decks = [CARDS, CARDS[-20:], CARDS[::2], CARDS[-24::4] + CARDS[-3:], CARDS[:12] + CARDS[-4:]]
    deals = [rng.sample(rng.choice(decks), 2 + size) for _ in range(2500)]
    deals = [[*sorted(deal[:2], reverse=True), *deal[2:]] for deal in deals]
    numbers = np.array([[*map(int, deal)] for deal in deals])
    things = held(numbers[:, :2], numbers[:, 2:])
    for row, deal in enumerate(deals):
        names = {*kind_and_draws(tuple(deal[:2]), deal[2:])}
        names |= {category for category, kinds in MADE_HANDS.items() if names & {*kinds}}
        assert {name for name, rows in things.items() if rows[row]} == names, deal


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--game", "omaha"], "1004"),
        (["--game", "short-deck", "--game", "omaha"], "1003 1004"),
        (["--money", "€"], "1003"),
        (["--site", "GGPoker,pokerstars", "--money", "€"], "1003"),
        (["--stakes", "0.50/1", "--money", "usd"], "1001 1002 1004"),
        (["--stakes", "1 pot-limit omaha"], "1004"),
        (["--stakes", "2+"], "1005"),
        (["--in-tournament", "77"], "1005"),
        (["--player", "cy", "--money", "EUR"], "1003"),
        (["--player", "Ann: calls", "--holding", "72o"], "1001"),
        (["--made", "top-pair"], "1001"),
        (["--made", "turn:overpair", "--turn", "call all-in"], "1002"),
        (["--opponent", "Seat 9: Dee"], "1001"),
        (["--pool", "--made", "top-pair", "--money", "USD"], "1002"),
    ],
)
def test_every_command_takes_the_same_hands_with_a_library_or_without(cli, flags, expected):
    cli("import", STARS)
    for source in [STARS], []:
        listed = cli("stats", *source, *flags, "--list", "--json").json["listed"]
        assert " ".join(sorted(each["id"] for each in listed)) == expected
        assert cli("replay", *source, *flags, "--json").json["agreed"] == len(listed)


def test_watch_takes_filters_and_reads_the_library(cli):
    cli("import", STARS)
    for source in [STARS], []:
        with watching(*source, "--holding", "AA", "--game", "holdem") as address:
            (number,) = httpx.get(f"{address}/watched", trust_env=False).json()["numbers"]
            game = httpx.get(f"{address}/watched/{number}", trust_env=False).json()
            assert game["nets"] == [-1, -1]
        assert cli("watch", *source, "--holding", "32o").refused("leave none", "--holding")


def test_games_that_are_not_poker_can_be_picked_by_game_and_player(cli, tmp_path):
    path = tmp_path / "a.jsonl"
    for game in "tricks", "holdem":
        cli("match", game, "heuristic", "random", "--games", 2, "--in-process", "--record", path)
    assert (
        cli("replay", path, "--game", "tricks", "--player", "Random", "--json").json["games"] == 2
    )
    assert cli("replay", path, "--position", "BB", "--json").json["games"] == 2


@pytest.mark.parametrize(
    ("flag", "value", "reason"),
    [
        ("--position", "BTM", "did you mean btn?"),
        ("--pot-type", "five-bet", "four-bet"),
        ("--turn", "facing-three-bet", "its steps may be"),
        ("--flop", "", "no line"),
        ("--holding", "AX7", "AX7"),
        ("--made", "flop:top-par", "did you mean top-pair?"),
        ("--made", "preflop:set", "preflop"),
        ("--draw", "set", "flush-draw"),
        ("--board", "wet", "monotone"),
        ("--board", "Ah Ah", "Ah"),
        ("--depth", "40..20", "greater number first"),
        ("--depth", "deep", "not a number"),
        ("--stakes", "0,05", "0.05"),
        ("--result", "win", "won"),
        ("--did", "donk", "is not known"),
        ("--since", "2025-02-30", "no day"),
        ("--hand", "' OR 1=1 --", "leave none"),
        ("--opponent", "Ann\nBob", "leave none"),
    ],
)
def test_a_wrong_filter_is_refused_by_its_flag(cli, flag, value, reason):
    assert cli("stats", STARS, flag, value).refused(flag, reason)


def test_a_filter_goes_through_an_address():
    wanted = HandFilter(player="A&B, = é", position=["BB", "SB"], pool=False, depth=40)
    assert HandFilter.from_query(parse_qsl(urlencode(wanted.to_query()))) == wanted
    assert HandFilter.from_query([("pot-type", "limped"), ("turn", "")]) == {
        "pot_type": ("limped",)
    }
    with pytest.raises(cardtable.CardtableError, match="did you mean position"):
        HandFilter.from_query([("postion", "BB")])


def test_a_page_with_no_hands_is_no_error(tmp_path):
    library = Library(tmp_path / "a.sqlite", create=True)
    for wanted in HandFilter(), HandFilter(holding="32o"):
        assert (
            library.stats(wanted).players == library.winnings(wanted) == library.keys(wanted) == []
        )
        assert library.hands(wanted).total == 0
        library.add([STARS])


def test_one_name_on_two_sites_is_told_apart_by_the_site(write):
    hands = planted.folds_aces(0, 3) + planted.folds_a_royal_flush(9).replace(
        "Poker Hand #RC", "PokerStars Hand #"
    )
    (hero,) = cardtable.stats(file := write("a.txt", hands), by="site").players
    assert {each.name: each.hands for each in hero.by_site} == {"GGPoker": 3, "PokerStars": 1}
    assert cardtable.stats(file, site="pokerstars").players[0].net == -2.5
