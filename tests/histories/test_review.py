"""`replay --review` on real hands."""

from tests.histories.support import OWN, own_hand
from tests.support import CASES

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
    (review,) = cli("replay", path, "--review", "--json").json["reviews"]
    assert 0.5 < review["mistakes"][0]["cost"] < 50


def test_a_hand_that_stops_at_a_decision_gets_advice(cli, write):
    path = write("a.txt", ACES.partition("Ann: calls")[0].replace("[Ah Ad]", "[8h 8s]"))
    out = cli("replay", path, "--review").out
    assert "It stops with Ann to act" in out
    assert "Best    call (+$" in out
    (review,) = cli("replay", path, "--review", "--json").json["reviews"]
    assert [each["action"] for each in review["advice"]] == ["call", "fold"]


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


def test_every_site_and_variant_can_be_reviewed(cli):
    ran = cli("replay", OWN, "--review", "--json")
    assert len(ran.json["reviews"]) == ran.json["agreed"] == 18
