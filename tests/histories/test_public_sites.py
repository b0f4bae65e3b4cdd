"""Other people's files from six sites."""

import csv
import re
from collections import Counter
from decimal import Decimal
from itertools import pairwise

import pokerkit
import pytest

from cardtable import read_records
from cardtable.records.judging import export, judge
from cardtable.support.files.text import read_text
from tests.histories.support import SESSIONS, SITES, nets, readings
from tests.support import needs_public

pytestmark = needs_public

# The reason that we give, and beside it what a reading of the file shows.
REFUSED = {
    # The flop is [ 5c, Jc ].
    "888poker/CashGame/ValidHandTests/InValidHand_1.txt": "line 25: the flop has three cards",
    # Four pay $0.50, and three pay $1 and $3.10.
    "ggpoker/samples/CashGame/GeneralHands/MultiplePosts.txt": "$14.30, but the pot is $13.30",
    # Both end before the line that says who wins.
    "partypoker/CashGame/Limits/Limit6.txt": "nobody collects the pot",
    "partypoker/CashGame/ValidHandTests/InValidHand_1.txt": "nobody collects the pot",
    # The seat was renamed Player1, but not its actions.
    "partypoker/CashGame/PlayerTests/WithAnonomous.txt": "not understood: 'WolfgangCutler raises",
    # The small blind's $0.05 is missing from the pot.
    "pokerstars/CashGame/ExtraHands/UncontestedWinnerFlash.txt": "$0.25, but the pot is $0.20",
    # $3.30 and a rake of $0.36 are more than the pot of $3.60.
    "pokerstars/CashGame/ExtraHands/UtcTimestampFormat.txt": "$3.30 is collected and the fees are",
    # Six antes of $0.05, the small blind and twice $0.25.
    "pokerstars/CashGame/Limits/AnteTable.txt": "$0.90, but the pot is $0.50",
    # Two seats were renamed, but not their actions.
    "pokerstars/CashGame/PlayerTests/WithSittingOut.txt": "not understood: 'Blahdieblah: posts",
    # Fishmax3 shows the five of diamonds, which is on the flop.
    "pokerstars/CashGame/StreetTests/River.txt": "line 27: 5d appears twice",
    # The summary was cut off.
    "pokerstars/CashGame/ValidHandTests/InValidHand_1.txt": "cut off before its total pot",
    # He has €0.50 in against a raise to €1.50, and the pot counts a call of €1.
    "winamax/CashGame/HandActionTests/PostingDead.txt": "line 19: Dbrz34 calls €0.50 with €1.00",
    # It begins "Winaax Poker".
    "winamax/CashGame/ValidHandTests/InValidHand_1.txt": "first line is missing or damaged",
}
CANCELLED = "pokerstars/CashGame/ValidHandTests/CancelledHand.txt"
WITHOUT_A_HAND = {
    # Each holds only a byte-order mark.
    "888poker/CashGame/Seats/4 Max.txt",
    "888poker/CashGame/Seats/Full Ring (10 Handed).txt",
    "partypoker/CashGame/Seats/4 Max.txt",
    "partypoker/CashGame/Seats/Full Ring (10 Handed).txt",
    "pokerstars/CashGame/Seats/4 Max.txt",
    # A few lines from the middle of a hand.
    *(f"pokerstars/CashGame/BlindActionTests/{name}.txt" for name in ("Ante", "Ignore")),
    *(
        f"pokerstars/CashGame/ShowDownActionTests/{name}.txt"
        for name in ("AllinFlop", "Ignore", "RunItTwice", "Wins")
    ),
}


@pytest.fixture(scope="module")
def samples():
    """Every file but the sessions."""
    files = [path for path in SITES.rglob("*") if path.suffix in (".txt", ".csv")]
    return {p.relative_to(SITES).as_posix(): p for p in sorted(files) if p.parent != SESSIONS}


@pytest.fixture(scope="module")
def sessions():
    return [*read_records(SESSIONS)]


def test_every_file_agrees_or_is_refused_for_a_known_reason(samples):
    problems = {}
    for name, path in samples.items():
        for judged in judge([path]):
            if judged.verdict.status not in ("agreed", "repeated"):
                assert name not in problems
                problems[name] = str(judged)
    assert problems.keys() == {*REFUSED, *WITHOUT_A_HAND, CANCELLED}
    assert all(reason in problems[name] for name, reason in REFUSED.items())
    assert all("no games or hands" in problems[name] for name in WITHOUT_A_HAND)
    assert "the hand was cancelled" in problems[CANCELLED]


def test_no_hand_of_a_file_is_overlooked(samples):
    start = r"PokerStars .*#\d+:|Poker Hand #|Hand History for Game|HandId: #|-- starting hand"
    for name in samples.keys() - WITHOUT_A_HAND:
        hands = len(re.findall(start, read_text(samples[name], 1)))
        assert len([*judge([samples[name]])]) == hands, name


def test_the_known_answers(cli):
    ran = cli("stats", SESSIONS, "--json", "--workers", 2)
    (hero,) = ran.json["players"]
    assert (ran.status, ran.json["problems"]) == (0, [])
    assert (hero["name"], hero["hands"], hero["net"]) == ("Hero", 2672, 13.14)
    assert (hero["vpip"], hero["pfr"]) == (714 / 2672, 436 / 2672)
    assert hero["bb_per_100"] == pytest.approx(13.14 / 0.05 / 26.72)


def added_up(hand):
    """Everyone's result from the lines alone, with no rule of poker."""
    results, bets = Counter(), Counter()
    for line in hand.splitlines():
        amount = Decimal((re.findall(r"\$([\d.]+)", line) or [0])[-1])
        name = line.split()[0].rstrip(":")
        if re.match(r"\*\*\* (FIRST )?(FLOP|TURN|RIVER)", line):
            bets.clear()
        elif re.match(r"\w+: (posts|calls|bets|raises|Pays)", line):
            amount -= bets[name] if ": raises" in line else 0
            bets[name] += amount
            results[name] -= amount
        elif re.match(r"Uncalled|\w+ collected|\w+: Receives", line):
            results[line.split()[-1] if name == "Uncalled" else name] += amount
    return results


def test_every_player_s_result_in_the_sessions_is_what_the_lines_add_up_to(sessions):
    texts = "\n\n".join(path.read_text("utf-8") for path in SESSIONS.iterdir()).split("\n\n")
    hands = {re.search(r"#(\w+)", text)[1]: text.strip() for text in texts if text.strip()}
    assert len(sessions) == len(hands) == 2672
    for record in sessions:
        assert Counter(nets(record)) == added_up(hands[record.origin.hand]), record.origin


@pytest.mark.parametrize("name", ["log1.csv", "log4.csv"])
def test_a_home_game_s_stacks_follow_from_the_hand_before(name):
    path = SITES / "pokernow" / name
    with path.open(encoding="utf-8", newline="") as file:
        hands = "\n".join(row[0] for row in [*csv.reader(file)][::-1]).split("-- starting")[1:]
    compared = 0
    records = zip(hands, read_records(path), strict=True)
    for (text, record), (next_text, following) in pairwise(records):
        changes = re.findall("The (?:admin updated|player .* joined).*", text + next_text)
        for player, net in nets(record).items() if record.result else ():
            if player in following.players and f'"{player} @' not in "".join(changes):
                before, after = (
                    each.options["stack"][each.players.index(player)] * Decimal(each.unit)
                    for each in (record, following)
                )
                assert before + net == after, record.origin
                compared += 1
    assert compared > 200


def test_an_export_keeps_every_result(samples, sessions, tmp_path, caplog):
    found = [each for path in samples.values() for each in readings(path)]
    records = [record for status, record in found if status == "agreed" and record.result]
    records = {each.origin: each for each in (*records, *sessions[::5])}
    for name in ("hands.jsonl", "hands.phhs"):
        written = export(iter(records.values()), tmp_path / name)
        again = [*read_records(tmp_path / name)]
        assert len(again) > written - 5
        for record in again:
            assert nets(record) == nets(records[record.origin])
    left_out = sum(map(int, re.findall(r"(\d+) hands? left out", caplog.text)))
    assert 0 < left_out == len(records) - written < 40


@pytest.mark.filterwarnings("ignore")
def test_pokerkit_replays_an_exported_session(sessions, tmp_path):
    export(iter(sessions[:150]), tmp_path / "hands.phhs")
    with (tmp_path / "hands.phhs").open("rb") as file:
        hands = [*pokerkit.HandHistory.load_all(file)]
    assert len(hands) > 140
    for hand in hands:
        *_, end = hand
        rake = [
            ours - theirs for ours, theirs in zip(end.stacks, hand.finishing_stacks, strict=True)
        ]
        assert not end.status
        assert all(Decimal("-0.01") <= each <= Decimal("0.5") for each in rake)
