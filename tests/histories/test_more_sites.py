"""iPoker, Winning and Bovada, and hands in which a site leaves something unsaid."""

from collections import Counter
from decimal import Decimal

import pytest

from cardtable import read_records
from cardtable.histories.sites import texts
from cardtable.records.judging import judge
from tests.histories.support import nets, readings
from tests.histories.test_fuzzing import fuzz
from tests.support import CASES, PUBLIC, needs_public

MORE = CASES / "more-sites"
FILES = sorted(MORE.iterdir())

# By hand: its limit, its currency or tournament, and the results from the button's left.
EXPECTED = {
    "6001": "no-limit|USD|-0.50 -3 3.18",
    "6002": "no-limit|61|25 -25",  # A draw for the button, and a walk.
    "6003": "no-limit|USD|-1 -1",  # Capped, and run twice.
    "6004": "fixed-limit|USD|-2 1.70",  # Neither the limit nor the jackpot's share is stated.
    "6005": "no-limit|$5 Turbo|-20 20",  # Omaha, with a bet of more than the pot.
    "7001": "no-limit|USD|-0.25 -2 2.75 -0.75",  # A line is there twice.
    "7002": "no-limit|71|-50 60 -10",  # A short big blind.
    "8001": "pot-limit|EUR|-0.50 -3 3.20",  # The winnings include an unmatched bet.
    "8002": "no-limit|8200001|300 -300",
    "9001": "no-limit|91|-30 -60 0 90",  # No blinds are told, and one player waits.
    "9002": "no-limit|USD|2 -1 -1 0",  # A newcomer posts, with no seat.
    "9003": "no-limit|93|-20000000 20000000",  # Rounded amounts.
    "9004": "no-limit|94|-3000 -6000 9000",  # One player refuses the blind.
    "1-1-9005": "pot-limit|EUR|4.75 -2 -3",
    "9006": "no-limit|96|-30 -20 50",  # An absent player is folded when all in.
    "9007": "no-limit|INR|1 -1",
}
REFUSED = {
    # It is called hold'em, and four cards are dealt.
    "ipoker/CashGame/HandActionTests/PostingDead.txt": "dealt 4 cards",
    # The winner's seat was copied to fill the table.
    "ipoker/CashGame/Seats/Full Ring (10 Handed).txt": "TrapistBeer is to act",
    # One hand has a straight, and the pot is split.
    "ipoker/CashGame/ValidHandTests/HMExport_1.txt": "the cards give €480.00 to Player5",
    "ipoker/CashGame/ValidHandTests/InValidHand_1.txt": "has no seat",
    "winning/older/CashGame/ValidHandTests/InValidHand_1.txt": "nobody collects the pot",
    "winning/older/CashGame/ValidHandTests/InValidHand_2.txt": "nobody collects the pot",
}


def text_of(name):
    return (MORE / name).read_text("utf-8")


def test_the_customs_of_each_site():
    records = {record.origin.hand: record for path in FILES for record in read_records(path)}
    assert records.keys() == EXPECTED.keys()
    for hand, record in records.items():
        betting, money, results = EXPECTED[hand].split("|")
        assert record.options["betting"] == betting, hand
        assert (record.currency or record.origin.tournament) == money, hand
        assert [*nets(record).values()] == [*map(Decimal, results.split())], hand
        assert record.players[record.origin.hero] in ("Ann", "Hero")
    assert records["8001"].players == ("Bob & Co", "Zoë", "Ann")
    assert records["8001"].options["hole_cards"] == 5
    assert records["8001"].origin.time == "2025-09-03T20:00:00"
    assert records["9002"].players == ("Ann", "Bob", "New", "Cy")


def test_a_guessed_stack_has_a_notice(cli):
    assert "the stack of New is not stated" in cli("replay", MORE / "omissions.txt").err


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("winning.txt", "and won $6.18", "and won $6.50", "$6.50 is collected and the fees are"),
        ("winning.txt", "Collects: 3.70", "Collects: 1.70", "$4.00, but $1.70 is collected"),
        ("bovada.txt", "Calls $1.50", "Calls $1", "line 19: Big Blind calls $1.00"),
        ("bovada.txt", "Result 90", "Result 95", "130, but 135 is collected"),
        ("ipoker.xml", 'win="10,20€"', 'win="12€"', "€6.50, but €12.00 is collected"),
        ("ipoker.xml", 'type="5"', 'type="55"', "line 36: we do not know actions of type '55'"),
        ("ipoker.xml", "D8 C3</cards>\n", "D8 C3</card>\n", "its XML is damaged"),
        ("omissions.txt", "collected 40000002", "collected 40000200", "the pot is 40000002"),
    ],
)
def test_a_wrong_hand_is_named_and_the_rest_go_on(cli, write, name, old, new, reason):
    assert text_of(name).count(old) == 1
    problem, totals = cli("replay", write(name, text_of(name).replace(old, new))).out.splitlines()
    assert reason in problem
    assert f" {len(readings(MORE / name)) - 1} agreed, 0 skipped, 1 problem" in totals


def test_no_entity_is_expanded(write):
    declared = f'<!DOCTYPE session [<!ENTITY e SYSTEM "{write("secret", "Eve").as_uri()}">]>'
    text = text_of("ipoker.xml").replace("?>", f"?>{declared}").replace("Zoë", "&e;")
    assert next(iter(read_records(write("a.xml", text)))).players[1] == "&e;"


def test_a_session_on_one_line_is_read_in_pieces(write, monkeypatch):
    flat = write("a.xml", text_of("ipoker.xml").replace("\n", "") * 40)
    for longest in range(1900, 1910):
        monkeypatch.setattr(texts, "_LONGEST", longest)
        found = Counter(each.verdict.status for each in judge([flat]))
        assert found == {"agreed": 2, "repeated": 78}


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_damage_is_survived(path, tmp_path):
    statuses = fuzz([path.read_text("utf-8")], 120, path.name, tmp_path / "a.txt")
    assert min(statuses["agreed"], statuses["broken"]) > 20


@needs_public
def test_every_public_file_agrees_or_is_refused_for_a_known_reason():
    folder, agreed, refused = PUBLIC / "more-sites", 0, {}
    for path in sorted(folder.rglob("*.txt")):
        for verdict in (each.verdict for each in judge([path])):
            agreed += verdict.status in ("agreed", "repeated")
            if verdict.status in ("broken", "skipped"):
                refused[path.relative_to(folder).as_posix()] = verdict.message
    assert refused.keys() == REFUSED.keys()
    assert all(reason in refused[name] for name, reason in REFUSED.items())
    assert agreed == 143
