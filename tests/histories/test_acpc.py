"""The ACPC dealer's logs, and playing at its table."""

import socket
from pathlib import Path

import pytest

import cardtable
from tests.histories.acpc_dealer import GAMES, Match, definition, listening

LOGS = Path(__file__).parents[1] / "cases" / "acpc"
NO_LIMIT = (LOGS / "nolimit.log").read_text()


def nets(cli, path):
    return {each["name"]: each["net"] for each in cli("stats", path, "--json").json["players"]}


def test_the_dealers_logs_agree_and_give_its_totals(cli):
    assert "70 games: 70 agreed" in cli("replay", LOGS).out
    assert nets(cli, LOGS / "limit.log") == {"ann": -690, "bo": 60, "cy": 630}
    assert nets(cli, LOGS / "nolimit.log") == {"ann": -55038, "bo": 55038}


@pytest.mark.parametrize("name", GAMES)
def test_the_stakes_are_read_from_the_hands(cli, write, tmp_path, name):
    match = Match(name, 150).play()
    log, out = write("match.log", "\n".join(match.log)), tmp_path / "out.jsonl"
    assert "150 agreed, 0 skipped, 0 problems" in cli("replay", log, "--export", out).out
    assert "150 agreed" in cli("replay", out).out
    if name not in ("kuhn", "leduc"):
        assert nets(cli, out) == pytest.approx(match.totals, abs=1e-4)


def test_a_split_pot_has_no_odd_chip(cli, write):
    hand = "STATE:0:r225fc/cc/cc/cc:2c3c|2d3h|2h3d/AsKsQd/Jc/Tc:-50|25|25:a|b|c\n"
    odd = "STATE:1:cfc/cc/cc/cc:2c3c|2d3h|2h3d/AsKsQd/Jc/Tc:-5|2.5|2.5:a|b|c\n"
    assert nets(cli, write("even.log", hand)) == {"a": -50, "b": 25, "c": 25}
    assert nets(cli, write("odd.log", odd)) == {"a": -5, "b": 2.5, "c": 2.5}


def test_one_log_may_hold_several_matches(cli, write):
    both = write("both.txt", (LOGS / "limit.log").read_text() + NO_LIMIT)
    assert "70 agreed, 0 skipped, 0 problems" in cli("replay", both).out


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        ("-12940|12940", "12940|-12940", "the rules pay -12940|12940"),
        ("r1869r6186", "r1869r1870", "position 0"),
        ("5c9c|Qc9h", "5c9c|Qc9c", "9c appears twice"),
        ("4h4sJc/Tc", "4h4s/Tc", "do not go with the betting"),
        ("r12940c/cc/cr", "r12940cc/c/cr", "ends in the wrong place"),
        ("cr13242f", "cr13242", "stops before the end"),
        ("STATE:1:", "STAT:1:", "no hand of an ACPC log"),
        ("STATE:1:", "#", "the totals are not those"),
    ],
)
def test_a_wrong_hand_is_named_and_the_rest_are_read(cli, write, right, wrong, reason):
    ran = cli("replay", write("wrong.log", NO_LIMIT.replace(right, wrong)))
    assert ran.status == 1
    assert reason in ran.out
    assert "39 agreed" in ran.out


@pytest.mark.parametrize(("name", "hands"), [*((name, 100) for name in GAMES), ("no-limit", 1000)])
def test_our_total_is_the_dealers(cli, write, tmp_path, name, hands):
    match, record = Match(name, hands), tmp_path / "hands.jsonl"
    game = write("table.game", definition(name))
    with listening(match.play) as address:
        ran = cli("connect", "random", address, "--game", game, "--record", record, "--json")
    assert ran.json == {"games": hands, "score": pytest.approx(match.totals["ann"]), "faults": 0}
    assert f"{hands:,} agreed" in cli("replay", record).out


LISTENER = """
    from cardtable import Player
    class Bot(Player):
        def observe(self, event):
            if event.kind == "start":
                self.heard = []
            self.heard += [event] * (event.kind == "action")
        def choose(self, view, choices):
            assert view.seat == 0 and tuple(self.heard) == view.history
            assert self.game.button == view.button
            return 1 / 0 if len(view.board) == 5 and view.button else "call"
"""


def test_a_bot_in_a_file_keeps_its_seat_and_its_faults_are_recorded(cli, write, tmp_path):
    match, record = Match("limit", 30), tmp_path / "hands.jsonl"
    flags = "--game", "holdem", "-o", "betting=fixed-limit", "--record", record, "--json"
    with listening(match.play) as address:
        ran = cli("connect", write("bot.py", LISTENER), address, *flags)
    assert (ran.json["games"], ran.json["score"]) == (30, match.totals["ann"])
    faults = [fault for each in cardtable.read_records(record) for fault in each.faults]
    assert len(faults) == ran.json["faults"] > 0
    assert all("ZeroDivisionError" in fault.message for fault in faults)
    assert "30 agreed" in cli("replay", record).out


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("SSH-2.0", "not an ACPC dealer"),
        ("MATCHSTATE:0:0:r:AhKh|", "raises as in fixed-limit"),
        ("MATCHSTATE:0:0::AhKh||", "has 3 players"),
        ("MATCHSTATE:0:0::AhKh|", "in the middle of a hand"),
        ("# nothing", "before the first hand"),
    ],
)
def test_a_dealer_that_does_not_fit_is_named(cli, said, reason):
    with listening(lambda line: line.readline() and line.write(said + "\r\n")) as address:
        ran = cli("connect", "random", address, "--game", "holdem")
    assert ran.status == 2
    assert reason in ran.err


def test_mistakes_are_named(cli, write):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        cli("connect", "random", address, "--game", "kuhn").refused("no connection to a dealer")
        cli("connect", "random", address, "--game", "tricks").refused("holdem, kuhn or leduc")
        cli("connect", "random", "18791", "--game", "kuhn").refused("HOST:PORT")
        odd = write("odd.game", definition("limit").replace("3 4 4 4", "2 2 2 2"))
        cli("connect", "random", address, "--game", odd).refused("maxraises = 3 4 4 4")
