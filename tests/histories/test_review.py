"""`replay --review` on real hands."""

import re
from dataclasses import asdict

import pytest

from cardtable.games.poker.advice.terms import AdviceEffort
from cardtable.poker import Range, equity, solve_spot
from cardtable.records.review import review
from tests.games.poker.support import TO_THE_RIVER, heads_up
from tests.histories.support import OWN, SITES, own_hand
from tests.support import CASES, act, dealt, needs_public

ACES = own_hand("pokerstars.txt", 2)
FOLDED = (
    ACES.partition("Ann: raises")[0]
    + "Ann: folds\nUncalled bet ($0.50) returned to Bob\nBob collected $1 from pot\nTotal pot $1\n"
)


def test_the_hero_is_reviewed_in_the_file_s_money(cli, write):
    path = write("a.txt", FOLDED)
    out = cli("replay", path, "--review").out
    assert out == cli("replay", "--review", path).out == cli("replay", path, "--review", "ann").out
    assert "review of Ann" in out
    assert "To call:    $0.50" in out
    assert "Better  raise $" in out
    (found,) = cli("replay", path, "--review", "--json").json["reviews"]
    assert 0.5 < found["mistakes"][0]["cost"] < 50


def test_a_hand_that_stops_at_a_decision_gets_advice(cli, write):
    path = write("a.txt", ACES.partition("Ann: calls")[0].replace("[Ah Ad]", "[8h 8s]"))
    out = cli("replay", path, "--review").out
    assert "It stops with Ann to act" in out
    assert re.search(r"Best    call \(\+\d+\.\d\d bb\)", out)
    (found,) = cli("replay", path, "--review", "--json").json["reviews"]
    assert [each["action"] for each in found["advice"]] == ["call", "fold"]


def test_a_hand_that_stops_at_its_first_decision_keeps_everyone_in(cli, write):
    path = write("a.txt", own_hand("partypoker.txt", 1).partition("Ann raises")[0])
    out = cli("replay", path, "--review").out
    assert "It stops with Ann to act" in out
    assert "Cy " in out


def test_in_phh_the_hero_is_the_one_whose_cards_are_known(cli):
    assert "review of" in cli("replay", CASES / "faults" / "ace-eight-folded.phh", "--review").out
    ran = cli("replay", CASES / "holdem" / "legal" / "wheel.phh", "--review")
    assert ran.refused("whose history it is", "--review PLAYER")


def test_a_session_ends_with_its_costliest_decisions(cli, write):
    weak = FOLDED.replace("Ah Ad", "7h 2d")
    hands = [weak, FOLDED.replace("Ah Ad", "Jh Jd"), weak, FOLDED]
    text = "\n".join(hand.replace("#1002", f"#{n}") for n, hand in enumerate(hands))
    out = cli("replay", write("a.txt", text), "--review").out
    assert out.count("review of Ann") == 2
    listed = out.partition("Reviewed 4 decisions in 4 games, with a clear mistake in 2.")[2]
    assert 0 < listed.index("hand 4: fold, where raise $") < listed.index("hand 2: fold")


def test_every_site_and_variant_can_be_reviewed(cli, monkeypatch):
    monkeypatch.setattr("cardtable.records.holdem_review.TO_REVIEW", AdviceEffort(0, 16, 0, 3, 1))
    ran = cli("replay", OWN, "--review", "--json")
    assert len(ran.json["reviews"]) == ran.json["agreed"] == 18


def test_each_decision_has_the_mix_the_values_and_the_loss(cli, write):
    (found,) = cli("replay", write("a.txt", FOLDED), "--review", "--json").json["reviews"]
    (choice,) = found["choices"]
    assert sum(each["frequency"] for each in choice["advice"]) == pytest.approx(1)
    assert choice["chosen"]["frequency"] == 0
    assert found["loss"] == choice["loss"] > 3


def test_a_range_can_be_replaced(cli, write):
    path = write("a.txt", ACES.partition("Ann: calls")[0].replace("[Ah Ad]", "[8h 8s]"))
    out = cli("replay", path, "--review", "--range", "Bob=KK").out
    assert "Bob, 0% of hands: KK" in out
    assert "Best    fold" in out
    assert cli("replay", path, "--review", "--range", "Bob=QQQ").refused("not a range")
    assert cli("replay", path, "--review", "--range", "Zed=QQ").refused("no player 'Zed'")
    assert cli("replay", path, "--review", "--range", "QQ").refused("PLAYER=RANGE")


def test_a_range_is_that_of_the_last_action_before_the_flop():
    referee = heads_up("Js Jd", "As Ad", "", "call", "raise 9", "all in", "fold")
    plain, given = (
        review(referee.record(["Ann", "Bob"]), "Ann", ranges=ranges).decisions
        for ranges in (None, {"Bob": Range("AA")})
    )
    assert given[0].advice == plain[0].advice
    call = next(each for each in given[1].advice if each.action.kind == "call")
    assert call.estimate == pytest.approx(400 * equity(["JJ", "AA"]).players[0].equity - 191, abs=1)


def test_a_range_that_nobody_can_hold_is_refused(cli, write):
    ran = cli("replay", write("a.txt", ACES), "--review", "--range", "Bob=AhKh,AdKd")
    assert ran.refused("every hand in the range for seat 0 has one of")


def test_the_biggest_pots_come_first_and_a_stop_still_sums_up(cli, write, monkeypatch):
    hands, seen = [FOLDED, ACES, FOLDED], []
    text = "\n".join(hand.replace("#1002", f"#{n}") for n, hand in enumerate(hands))

    def stopping(record, *given, **more):
        seen.append(record.origin.hand)
        if len(seen) == 3:
            raise KeyboardInterrupt
        return review(record, *given, **more)

    monkeypatch.setattr("cardtable.cli.records.review.review", stopping)
    ran = cli("replay", write("a.txt", text), "--review")
    assert seen == ["1", "0", "2"]
    assert "Stopped after 2 of 3 games" in ran.err
    assert re.search(r"\nPreflop +fold +1 +\d+\.\d\d\n", ran.out)


@needs_public
def test_checking_a_missed_ace_king_is_no_mistake(cli):
    (path,) = (SITES / "ggpoker" / "sessions").glob("*RushAndCash864523*")
    (found,) = cli("replay", path, "--only", 120, "--review", "--json").json["reviews"]
    river = found["choices"][-1]
    assert (river["street"], river["chosen"]["action"]) == ("river", "check")
    assert river["loss"] < 10
    assert not found["mistakes"]


def test_a_loose_call_from_the_small_blind_is_a_mistake():
    referee = dealt("holdem", "Qc 2d 2h 2s 3c 3d 4h", players=6, big_blind=100, stack=10_000)
    act(referee, "fold", "fold", "fold", "raise 250", "call", "raise 1200", "fold", "fold")
    (mistake,) = review(referee.record([*"ABCDEF"]), "0").mistakes
    assert (mistake.kind, str(mistake.best.action)) == ("call", "fold")


def test_a_decision_opens_in_the_solver():
    referee = heads_up("Ah Th", "3c 3d", "Kh 9h 4c 2s 6h", *TO_THE_RIVER, "check", "raise 3")
    found = review(referee.record(["A", "B"]), "0")
    spot = asdict(found.solved.spot_to_solve(found.to_decide.view))
    assert spot.pop("seats") == (0, 1)
    point = solve_spot(**spot, bets="75%", raises="3x", raise_cap=1)
    assert (point.player, point.pot, point.line) == (0, 3.5, ("check", "bet 1.5"))
    assert "AhTh" in [each.hand for each in point.hands]
