"""`cardtable stats`"""

import csv
import json
import sys

import msgspec
import numpy as np
import pytest
from scipy import stats

import cardtable
from benchmarks.coverage_of_hands import coverage, hands_by_player
from cardtable import read_records
from cardtable.poker import equity
from tests.histories.support import OWN, own_hand, own_text
from tests.support import act, dealt, needs_public

SEATS = ["SB", "BB", "UTG", "HJ", "CO", "BTN"]


@pytest.fixture
def played(cli, write):
    """Each player's figures for one hand, in which they are named for their positions."""

    def figures(moves, name="holdem", top="", **options):
        referee = dealt(name, top, **options)
        while not (referee.waiting or referee.result):
            referee.advance()
        act(referee, *filter(None, moves.split(",")))
        path = write("a.jsonl", referee.record(SEATS[: referee.game.players]).to_json())
        players = cli("stats", path, "--by", "position", "--json").json["players"]
        return {player["name"]: player for player in players}

    return figures


@pytest.mark.parametrize(
    ("moves", "habits"),
    [
        # Capitals did it, small letters had the chance and did not, and the rest had no chance.
        ("f,f,f,f,f", {"vpip": "sb bb utg hj co btn", "steal": "sb co btn", "three_bet": ""}),
        (
            "c,f,f,f,f,k" + ",k,k" * 3,
            {"vpip": "sb bb UTG hj co btn", "steal": "", "continuation_bet": ""},
        ),
        (
            "f,f,r 6,f,f,r 20,f",
            {
                "pfr": "sb BB utg hj CO btn",
                "steal": "CO",
                "fold_to_steal": "SB bb",
                "three_bet": "sb BB btn",
                "fold_to_three_bet": "CO",
                "went_to_showdown": "",
            },
        ),
        (
            "f,f,r 6,c,f,c,k,r 10,f,c,k,k,k,k",
            {
                "fold_to_steal": "",
                "continuation_bet": "CO",
                "fold_to_continuation_bet": "bb BTN",
                "went_to_showdown": "BB CO btn",
            },
        ),
        (
            "r 6,r 20,f,f,f,f,c,r 10,f",
            {"three_bet": "HJ", "fold_to_three_bet": "utg", "continuation_bet": "", "steal": ""},
        ),
        ("r 6,r 20,r 50,f,f,f,f,f", {"three_bet": "HJ", "fold_to_three_bet": ""}),
        ("r 6,f,f,f,f,c,k,k,r 5,f", {"continuation_bet": "utg", "fold_to_continuation_bet": ""}),
        ("r 6,c,f,f,f,c,k,r 5,r 20,f,f", {"fold_to_continuation_bet": "hj"}),
        ("r 200,f,f,f,f,f", {"three_bet": ""}),  # Nobody could have raised.
    ],
)
def test_the_definitions_of_habits(played, moves, habits):
    players = played(moves)
    for habit, expected in habits.items():
        shares = {name: players[name][habit] for name in SEATS}
        found = [
            name if share else name.lower() for name, share in shares.items() if share is not None
        ]
        assert " ".join(found) == expected, habit


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"players": 6}, "SB BB UTG HJ CO BTN"),
        ({"players": 3}, "SB BB BTN"),
        ({"players": 2}, "BB SB"),
        ({"players": 4, "small_blind": 0, "big_blind_position": 1}, "BB HJ CO BTN"),
        ({"players": 3, "name": "short-deck"}, "HJ CO BTN"),
    ],
)
def test_positions(played, options, expected):
    players = played("f," * (options["players"] - 1), **options)
    found = [players[name]["by_position"][0]["name"] for name in SEATS[: options["players"]]]
    assert " ".join(found) == expected


def test_an_all_in_is_worth_its_equity(played):
    players = played("r 200,c", top="Ah Kd As Kc Ks 2c 7d 8h 3s", players=2)
    aces, kings = players["SB"], players["BB"]
    assert (aces["net"], aces["won_at_showdown"], kings["won_at_showdown"]) == (-200, 0, 1)
    assert aces["all_in_adjusted"] == pytest.approx(400 * 0.812555 - 200, abs=1e-3)
    assert kings["all_in_adjusted"] == pytest.approx(-aces["all_in_adjusted"])


def test_each_side_pot_has_its_own_equity(played):
    top = "Ah Kd 7h As Kc 6h"
    players = played("r 200,c,c", top=top, players=3, stack=(200, 200, 250))
    assert players["SB"]["all_in_adjusted"] == pytest.approx(600 * 0.610406 - 200, abs=1e-3)
    players = played("r 200,c,c", top=top, players=3, stack=(50, 200, 250))
    main = equity(["AhAs", "KdKc", "7h6h"]).players[1].equity
    side = equity(["KdKc", "7h6h"], dead="AhAs").players[0].equity
    assert players["BB"]["all_in_adjusted"] == pytest.approx(150 * main + 300 * side - 200)


def test_an_all_in_on_the_river_is_not_adjusted(played):
    players = played("c,k,k,k,k,k,r 198,c", players=2)
    assert all(player["all_in_adjusted"] == player["net"] for player in players.values())


def test_an_all_in_at_hi_lo(played):
    top = "As Ah 2s Ad 3d Qc Kd Jc 4h 5c Kc"
    players = played("c,k,r 4,c", "omaha", top, players=2, stack=6, hi_lo=True)
    assert players["SB"]["all_in_adjusted"] == pytest.approx(12 * 0.533537 - 6, abs=1e-4)


def test_the_rake_comes_off_the_adjusted_pot(cli, write):
    """Kings have five outs among 44 cards."""
    (ann,) = cli("stats", write("a.txt", own_hand("pokerstars.txt", 2)), "--json").json["players"]
    assert ann["net"] == -1
    assert ann["all_in_adjusted"] == pytest.approx(98 * 39 / 44 - 50)


@pytest.mark.parametrize("game", ["holdem", "omaha", "short-deck", "razz", "badugi"])
def test_a_bot_s_author_sees_its_results(cli, tmp_path, game):
    path = tmp_path / "games.jsonl"
    arguments = [
        "heuristic",
        "random",
        "--games",
        30,
        "--seed",
        1,
        "--workers",
        1,
        "-o",
        "stack=20",
    ]
    cli("match", game, *arguments, "--record", path)
    scores = [each.result.scores[each.players.index("random")] for each in read_records(path)]
    rates = 100 * np.array(scores) / (4 if game == "razz" else 2)
    players = {each["name"]: each for each in cli("stats", path, "--json").json["players"]}
    bot = players["random"]
    assert (bot["hands"], bot["net"]) == (30, sum(scores))
    assert bot["bb_per_100"] == pytest.approx(rates.mean())
    low, high = stats.t.interval(0.95, 29, rates.mean(), stats.sem(rates))
    assert 1 < (bot["interval"][1] - bot["interval"][0]) / (high - low) < 1.5
    assert np.mean(bot["interval"]) == pytest.approx(rates.mean())
    assert bot["all_in_adjusted"] == pytest.approx(-players["heuristic"]["all_in_adjusted"])
    assert 0 < bot["pfr"] <= bot["vpip"] <= 1


def results(ran):
    return {(p["name"], p["money"]): (p["hands"], p["net"]) for p in ran.json["players"]}


def test_the_hero_comes_by_default_and_each_money_stays_apart(cli):
    assert results(cli("stats", OWN / "pokerstars.txt", "--json")) == {
        ("Ann", "USD"): (3, 16.65),
        ("Ann", "EUR"): (1, -1.2),
        ("Ann", "tournament chips"): (1, 980),
    }
    ran = cli("stats", OWN / "pokerstars.txt", "--player", "zoë (1) [X]", "--json")
    assert results(ran) == {("Zoë (1) [x]", "USD"): (1, -4)}


@needs_public
@pytest.mark.parametrize(("size", "widest"), [(100, 2), (1000, 1.15)])
def test_the_interval_holds_a_real_player_s_rate(size, widest):
    """Student's interval holds this one's 87% of the time at 100 hands."""
    held, width = coverage(hands_by_player("PokerNow")["Player 3"], size, runs=400)
    assert held >= 0.93
    assert width < widest


def test_several_tournaments_are_added_up_in_big_blinds_and_not_in_chips(cli, write, tmp_path):
    hand = own_hand("pokerstars.txt", 5)
    path = write("a.txt", hand + hand.replace("#1005", "#1006").replace("#77", "#78"))
    ran = cli("stats", path, "--by", "tournament", "--report", tmp_path / "a.html", "--json")
    assert results(ran) == {("Ann", "tournament big blinds"): (2, 1.96)}
    chips = {each["name"]: each["net"] for each in ran.json["players"][0]["by_tournament"]}
    assert chips == {"PokerStars 77": 980, "PokerStars 78": 980}
    assert "+1.96" in cli("stats", path).out
    assert "PokerStars 78" in (tmp_path / "a.html").read_text("utf-8")


def test_a_match_s_tournaments_stay_apart_too(cli, tmp_path):
    flags = "--tournament", "--games", 4, "-o", "stack=6", "--workers", 1, "--seed", 1
    cli("match", "holdem", "heuristic", "random", *flags, "--record", tmp_path / "a.jsonl")
    player, _ = cli("stats", tmp_path / "a.jsonl", "--by", "tournament", "--json").json["players"]
    assert [abs(each["net"]) for each in player["by_tournament"]] == [6] * 4


@pytest.mark.parametrize("apart", [False, True])
def test_two_ids_with_one_name_are_one_person_only_if_asked(cli, write, tmp_path, apart):
    log = own_text("pokernow.csv")
    later = log.replace("@ aaa", "@ zzz").replace("08-01T", "08-02T").replace("<i>=Cy", "Cyd")
    if apart:
        paths = [write("a.csv", log), write("b.csv", later)]
    else:
        rows = later.replace(",17540", ",17549").replace("hand #", "hand #1").rstrip()
        paths = [write("a.csv", rows + log[log.index("\n") :])]
    ran = cli("stats", *paths, "--json")
    nets = {name: net for (name, _), (_, net) in results(ran).items()}
    assert nets == {"Ann @ aaa": 1.75, "Ann @ zzz": 1.75, "Cyd": 5.5, "Bob, the @ best": -9}
    assert "--merge Ann" in ran.err
    merged = cli("stats", *paths, "--merge", "ann", "--json")
    assert results(merged)["Ann", "PokerNow chips"] == (4, 3.5)
    assert cli("stats", *paths, "--merge", "Anne").refused("Anne")
    for export in tmp_path / "a.jsonl", tmp_path / "a.phhs":
        cli("replay", *paths, "--export", export)
        assert results(cli("stats", export, "--json")) == results(ran)


def test_large_amounts_have_separators(cli):
    assert "+10,000" in cli("stats", OWN / "888poker.txt").out


def test_filters_and_splits(cli):
    def ann(*flags):
        return cli("stats", OWN / "pokerstars.txt", *flags, "--json").json["players"]

    assert [p["net"] for p in ann("--game", "omaha")] == [9.25]
    assert [p["net"] for p in ann("--since", "2025-03-02", "--until", "2025-03-02")] == [-1]
    dollars = ann("--by", "stake", "--by", "hand", "--by", "position")[0]
    nets = {by: {g["name"]: g["net"] for g in dollars[f"by_{by}"]} for by in ("stake", "hand")}
    assert nets["stake"] == {"$1.00 no-limit holdem": 7.4, "$1.00 pot-limit omaha": 9.25}
    assert nets["hand"] == {"AA": -1, "AKs": 8.4}
    assert {g["name"]: g["hands"] for g in dollars["by_position"]} == {"BTN": 1, "SB": 2}


def test_a_straddle_does_not_change_the_stake(cli):
    ran = cli("stats", OWN / "ggpoker.txt", "--game", "short-deck", "--by", "position", "--json")
    (hero,) = ran.json["players"]
    assert (hero["bb_per_100"], hero["by_position"][0]["name"]) == (4100, "CO")


def test_a_home_game_is_settled(cli):
    ran = cli("stats", OWN / "pokernow.csv")
    payments = [line.split() for line in ran.out.partition("To settle up:\n")[2].splitlines()]
    assert [(words[0], *words[-2:]) for words in payments] == [
        ("Bob,", "<i>=Cy", "2.75"),
        ("Bob,", "Ann", "1.75"),
    ]


def test_a_hand_with_a_problem_is_named_and_left_out(cli, write):
    path = write("a.txt", own_text("pokerstars.txt").replace("$12.40 from", "$13.40 from"))
    ran = cli("stats", path, "--json")
    assert (ran.status, results(ran)["Ann", "USD"]) == (1, (2, 8.25))
    assert ran.json["problems"][0]["place"] == "hand 1, line 1"
    assert "Left out: 1 hand with a problem." in ran.err


def test_names_stay_text(cli, write, tmp_path):
    text = own_text("ggpoker.txt").replace("Hero", "=1+1\x1b[2J<b>")
    sheet, page = tmp_path / "a.csv", tmp_path / "a.html"
    ran = cli("stats", write("a.txt", text), "--by", "position", "--csv", sheet, "--report", page)
    assert "\x1b" not in ran.out
    assert "2J<b>" not in page.read_text("utf-8")
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = [*csv.DictReader(file)]
    assert rows[0]["name"].startswith("'=1+1")
    assert [(row["position"], row["net"]) for row in rows[:2]] == [("", "8.11"), ("CO", "4.1")]


def test_what_is_refused(cli, tmp_path, write):
    path = OWN / "pokerstars.txt"
    assert cli("stats", path, "--player", "Anne").refused("did you mean Ann?")
    assert cli("stats", path, "--game", "razz").refused("leave none of the 5 hands")
    assert cli("stats", path, "--game", "holdm").refused("holdem")
    assert cli("stats", path, "--since", "01/02/2025").refused("--since")
    assert cli("stats", path, "--since", "2025-02-01", "--until", "2025-01-01").refused("later")
    assert cli("stats", path, "--report", tmp_path / "a.pdf").refused(".html")
    assert cli("stats", path, "--csv", tmp_path / "no" / "a.csv").refused("no folder")
    log = write("log.csv", own_text("pokernow.csv"))
    assert cli("stats", log, "--csv", log).refused("being read")
    assert cli("stats", write("a.txt", "Dear diary")).refused("a.txt", "no games or hands")
    cli("play", "two-match", "--record", tmp_path / "a.jsonl")
    assert cli("stats", tmp_path / "a.jsonl").refused("no finished hand of poker")


def test_records_keep_all_that_the_figures_need(cli, tmp_path):
    cli("replay", OWN, "--export", tmp_path / "a.jsonl")
    first, again = (cli("stats", path, "--json").out for path in (OWN, tmp_path / "a.jsonl"))
    assert json.loads(first)["hands"] == 18
    assert again == first


def test_a_wrong_name_is_answered_with_those_who_played_most(cli):
    assert cli("stats", OWN, "--player", "nobody").refused("who did are Ann, ")


def test_a_narrow_terminal_loses_habits_and_wraps_no_table(cli, monkeypatch):
    def headings():
        lines = cli("stats", OWN / "pokerstars.txt", "--by", "stake").out.splitlines()
        return [line for line in lines if "bb/100" in line]

    monkeypatch.setenv("COLUMNS", "80")
    assert all(line.endswith("3-bet") and len(line) > 80 for line in headings())
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert {"95% interval" in line and len(line) <= 80 for line in headings()} == {True}


def test_the_library_gives_what_the_command_does(cli):
    path = OWN / "pokerstars.txt"
    found = cardtable.stats(path, by=["position", "hand"], since="2001-01-01", workers=1)
    printed = cli("stats", path, "--by", "position", "--by", "hand", "--json").json
    assert json.loads(msgspec.json.encode(found)) == printed
    player = found.players[0]
    assert sum(each.hands for each in player.by_position) == player.hands > 0
    assert player.by_stake is None
    assert cardtable.stats([path], player=player.name).players[0].net == player.net


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        ({"by": "seat"}, "split by position"),
        ({"since": "yesterday"}, "no day"),
        ({"player": 3}, "a list of texts"),
        ({"player": "Nobody"}, "played none"),
    ],
)
def test_the_library_refuses_a_bad_question(asked, reason):
    with pytest.raises(cardtable.CardtableError, match=reason):
        cardtable.stats(OWN / "pokerstars.txt", **asked)
