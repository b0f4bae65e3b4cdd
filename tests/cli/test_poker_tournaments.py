import re

import pytest

from cardtable import read_records

SHORT = ["--tournament", "-o", "stack=40", "-o", "level_hands=2", "--seed", 1, "--in-process"]


def test_bots_play_twelve_down_to_one_in_the_terminal(cli, tmp_path):
    record = tmp_path / "hands.jsonl"
    ran = cli("play", "holdem", *["random"] * 12, *SHORT, "--record", record)
    assert "table 2" in ran.out
    assert "moves to table" in ran.out
    rows = re.findall(r"^ *(\d+)(?:st|nd|rd|th) +random \d+ +10 +(\d+)$", ran.out, re.MULTILINE)
    assert (len(rows), rows[0], sum(int(prize) for _, prize in rows)) == (12, ("1", "60"), 120)
    hands = list(read_records(record))
    assert sum(hands[-1].options["stack"]) == 12 * 40
    assert cli("replay", record, "--json").json["agreed"] == len(hands)


def test_a_person_may_buy_in_again_or_quit(cli):
    players = ["human", "heuristic", "heuristic"]
    ran = cli("play", "holdem", *players, *SHORT, "-o", "rebuys=2", keys="all in\n" * 200)
    assert "wins the tournament" in ran.out
    assert "human buys in again" in ran.out
    stopped = cli("play", "holdem", *players, *SHORT, keys="quit\n")
    assert (stopped.status, "Still in after" in stopped.out) == (0, True)


def test_a_match_of_tournaments_is_the_same_on_any_number_of_workers(cli):
    match = ["match", "holdem", "heuristic", "random", "random", *SHORT, "--games", 36, "--json"]
    one, two = (cli(*match, "--workers", workers).json for workers in (1, 2))
    assert one == two
    assert sum(player["wins"] for player in one["players"]) == 36
    assert sum(player["mean_score"] for player in one["players"]) == pytest.approx(0)


def test_a_bot_in_its_own_process_is_charged_with_its_faults(cli, write):
    source = """
        from cardtable import Player

        class Heads(Player):
            def choose(self, view, choices):
                assert self.game.players == view.players
                return "dance" if view.players == 2 else choices.fallback()
    """
    bots = [write("heads.py", source), "heuristic", "heuristic"]
    ran = cli("match", "holdem", *bots, *SHORT[:-1], "--games", 6, "--workers", 1, "--json")
    kinds = [[fault["kind"] for fault in player["faults"]] for player in ran.json["players"]]
    assert kinds == [["illegal"], [], []]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["tricks"], "no blinds"),
        (["holdem", "random"], "2 to 60 players"),
        (["holdem", "--games", 3], "takes no --games"),
        (["holdem", "-o", "level_minutes=3"], "give level_hands"),
        (["holdem", "-o", "rebuy=1"], "did you mean rebuys?"),
        (["holdem", "-o", "players=4"], "table_size"),
    ],
)
def test_what_cannot_be_a_tournament_is_refused(cli, arguments, reason):
    assert cli("play", *arguments, "--tournament").refused(reason)
