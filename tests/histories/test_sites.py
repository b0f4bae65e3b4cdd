"""The customs of each site, and what is done with files as people keep them."""

import codecs
import csv
import io
import zipfile
from decimal import Decimal

import pytest

from cardtable import read_records
from cardtable.errors import InputError
from cardtable.histories.sites.notation import hundredths
from cardtable.records import finding, judging
from cardtable.support.files.text import read_text
from tests.histories.support import OWN, SITES, nets, own_hand, own_text, readings
from tests.support import needs_public

# By hand: its game, its currency or tournament, and the results from the button's left.
EXPECTED = {
    "1001": "holdem USD -0.50 -4 -4.50 8.40",  # Odd names, a dead blind, a player who leaves.
    "1002": "holdem USD -1 -1",  # Run twice.
    "1003": "short-deck EUR -1.20 -21 -2",  # The winner has cashed out.
    "1004": "omaha USD 9.25 -5 -5",  # A bomb pot.
    "1005": "holdem 77 -1100 980 120",  # A short ante, and no small blind.
    "RC2001": "holdem USD -0.05 5.60 3.50",  # A cash drop, a jackpot fee and a cash-out.
    "OM2002": "omaha USD 0.51 -0.10 -0.40 -0.05",  # A missed blind, and a straddle made twice.
    "SD2003": "short-deck USD -0.10 4.10 -5",  # The button straddles, and the hero insures.
    "TM2004": "holdem 88 1250 -1250",
    "1-1-3001": "holdem EUR 5.90 -1 -5.50 0",
    "1-2-3002": "razz EUR 1 -1.10",
    "4001": "holdem USD -0.50 -1 -4.50 5.50",
    "4002": "holdem 99 -10000 10000",
    "5001": "holdem USD -0.50 -3 3.20",
    "1751360400000abc": "holdem USD 0.85 -1 -2.24",  # Both players cash out.
    "1751360460000def": "holdem 66 -225 225",
    "1 at 2025-08-01T20:00:01": "holdem  -2 -1.50 3.50",  # A straddle and a bounty.
    "2 at 2025-08-01T20:00:18": "holdem  4.25 -1.75 -2.50",  # A bomb pot and a penalty.
}


def test_the_customs_of_every_site():
    records = {record.origin.hand: record for record in read_records(OWN)}
    assert records.keys() == EXPECTED.keys()
    for hand, record in records.items():
        game, money, *results = EXPECTED[hand].split(" ")
        assert (record.game, record.currency or record.origin.tournament) == (game, money)
        assert [*nets(record).values()] == [*map(Decimal, results)], hand
        assert record.players[record.origin.hero] in ("Ann", "Hero")
    assert records["1001"].players == ("Ann: calls", "Zoë (1) [x]", "Seat 9: Dee", "Ann")
    assert records["4001"].options["stack"][-1] == 110025
    assert records["4001"].origin.time == "2025-06-02T12:00:00"
    assert len({record.origin.site for record in records.values()}) == 6


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("$0.5", 50),
        ("0,05€", 5),
        ("$1,234.56", 123456),
        ("1.234,56 €", 123456),
        ("1\xa0234,5\xa0$", 123450),
        ("1.200", 120000),
        ("1’200.10", 120010),
        ("₹1,00,000", 10000000),
    ],
)
def test_amounts(text, amount):
    assert hundredths(text) == amount


@pytest.mark.parametrize("text", ["0.125", "1,23,4.567", "$"])
def test_what_is_no_amount(text):
    with pytest.raises(InputError, match="is not an amount"):
        hundredths(text)


@pytest.mark.parametrize(
    ("name", "old", "new", "reason"),
    [
        ("pokerstars.txt", "$12.40 from", "$12.41 from", "$12.41 is collected and the fees are"),
        ("pokerstars.txt", "Total pot $13 ", "Total pot $14 ", "$13.00, but the pot is $14.00"),
        ("pokerstars.txt", "[x]: calls $3", "[x]: calls $2", "line 17: Zoë (1) [x] calls $2.00"),
        ("pokerstars.txt", "Ann: bets $8", "Ann: wagers $8", "line 22 is not understood"),
        ("pokerstars.txt", "Ann: bets $8", "Ann: bets $0.50", "line 22: Ann "),
        ("pokerstars.txt", "Ann collected 2080", "Bob collected 2080", "the cards give 2080 to"),
        ("pokerstars.txt", "2025/03/01", "2025/02/30", "line 1: there is no such time"),
        ("pokerstars.txt", "[Ks 8d 3c]\nZ", "[Ah 8d 3c]\nZ", "Ah appears twice: Ann holds it"),
        ("ggpoker.txt", "Cash Drop to Pot : total $1", "Gift: $1", "line 6 is not understood"),
        ("winamax.txt", "16.90€ from", "17.90€ from", "is collected and the fees are €0.60"),
        ("888poker.txt", "[ 9,50 $ ]", "[ 10,50 $ ]", "$10.00, but $10.50 is collected"),
        ("888poker.txt", "Cy folds", "Cy folds\nCy tips [1 $]", "states no rake by which to check"),
        ("partypoker.txt", "Main Pot: 450", "Main Pot: 500", "450, but the pot is 500"),
        ("pokernow.csv", "collected 2.50", "collected 2.25", "2.50, but 2.25 is collected"),
    ],
)
def test_a_wrong_hand_is_named_and_the_rest_go_on(cli, write, name, old, new, reason):
    assert own_text(name).count(old) == 1
    ran = cli("replay", write(name, own_text(name).replace(old, new)))
    problem, totals = ran.out.splitlines()
    assert ran.status == 1
    assert f"{name}, hand " in problem
    assert ", line " in problem
    assert reason in problem
    assert f" {len(readings(OWN / name)) - 1} agreed, 0 skipped, 1 problem" in totals


def test_an_unknown_line_is_passed_over_if_the_chips_add_up(cli, write):
    hand = own_hand("pokerstars.txt", 2)
    ran = cli("replay", write("a.txt", hand.replace("Bob: checks", "Bob: checks\nBob waves")))
    assert (ran.status, ran.err) == (0, "")
    ran = cli("replay", write("a.txt", hand.replace("Bob: checks", "Bob: checks\nBob tips $1")))
    assert ran.status == 0
    assert "line 13: a line that names money is not understood" in ran.err


STUD = """\
PokerStars Hand #7:  7 Card Stud Limit ($1/$2 USD) - 2025/03/01 20:00:00 ET
Table 'Open pair' 8-max
Seat 1: Ann ($50 in chips)
Seat 2: Bob ($50 in chips)
*** 3rd STREET ***
Dealt to Ann [2s 3d 4d]
Dealt to Bob [Kh]
Ann: brings in for $0.50
Bob: calls $0.50
*** 4th STREET ***
Dealt to Ann [2s 3d 4d] [9c]
Dealt to Bob [Kh] [Kd]
Bob: bets $2
"""


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (own_hand("pokerstars.txt", 4).replace("Omaha", "Courchevel"), "do not play Courchevel"),
        (own_hand("partypoker.txt", 1).replace("NL Texas Hold'em", "FL 7 Card Stud"), "up cards"),
        (STUD, "double bet on an open pair"),
    ],
    ids=range(3),
)
def test_what_we_do_not_play_is_skipped(write, text, reason):
    ((status, message),) = readings(write("a.txt", text))
    assert status == "skipped"
    assert reason in message


def test_a_double_bet_needs_an_open_pair(write):
    ((status, message),) = readings(write("a.txt", STUD.replace("[Kd]", "[Qd]")))
    assert (status, message[:4]) == ("broken", "Bob ")


def test_the_content_tells_the_site_and_one_file_may_hold_several(write):
    names = [path.name for path in sorted(OWN.glob("*.txt"))]
    joined = write("hands.phh", "\ufeff".join(map(own_text, names)))
    assert readings(joined) == [each for name in names for each in readings(OWN / name)]
    assert readings(write("log", own_text("pokernow.csv"))) == readings(OWN / "pokernow.csv")


def test_a_hand_counts_once_in_any_file_or_format(cli, tmp_path):
    for name in ("a.jsonl", "a.phhs"):
        cli("replay", OWN, "--export", tmp_path / name)
    ran = cli("replay", OWN, tmp_path, OWN / "ggpoker.txt", "--json")
    assert (ran.status, ran.json["games"]) == (0, len(EXPECTED))
    assert "has come before, and counts once" in ran.err


def test_an_export_says_what_phh_cannot_hold(cli, tmp_path):
    ran = cli("replay", OWN, "--export", tmp_path / "a.phhs")
    for words in ("run twice", "chips that the house adds", "no code", "_side_payments"):
        assert words in ran.err
    assert "Wrote 15 games" in ran.err
    before = {record.origin: nets(record) for record in read_records(OWN)}
    after = {record.origin: nets(record) for record in read_records(tmp_path / "a.phhs")}
    assert len(after) == 15
    assert after == {origin: before[origin] for origin in after}


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def test_a_zip_is_read_as_a_folder_is(cli, tmp_path):
    files = {f"hands/{path.name}": path.read_bytes() for path in OWN.iterdir()}
    clutter = {"__MACOSX/._a.txt": "\0", "notes.txt": "Fold more.", "photo.png": "\x89PNG"}
    path = zipped(tmp_path / "hands.zip", files | clutter)
    assert [*read_records(path)] == [*read_records(OWN)]
    ran = cli("replay", tmp_path)
    assert f"{len(EXPECTED)} agreed" in ran.out
    assert "1 file passed over" in ran.err


def test_zips_that_cannot_be_read(cli, tmp_path, monkeypatch):
    whole = zipped(tmp_path / "a.zip", {"a.txt": own_text("ggpoker.txt")}).read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:200])
    assert cli("replay", tmp_path / "cut.zip").refused("cut.zip", "cannot be unpacked")
    (tmp_path / "zip.txt").write_bytes(whole)
    assert cli("replay", tmp_path / "zip.txt").refused("end its name in .zip")
    assert cli("replay", zipped(tmp_path / "b.zip", {"a.zip": whole})).refused("unpack it first")
    assert cli("replay", zipped(tmp_path / "c.zip", {"a.png": ""})).refused("holds no")
    monkeypatch.setattr(finding, "ZIP_MEGABYTES", 1)
    bomb = zipped(tmp_path / "d.zip", {"a.txt": " " * 2**21})
    assert cli("replay", bomb).refused("limit of 1 MB")


def test_a_hand_past_the_limit_hides_no_other(write):
    long = own_hand("pokerstars.txt", 1) + "Ann said, hello\n" * 20_000
    found = readings(write("a.txt", long + own_hand("pokerstars.txt", 2)))
    assert [status for status, _ in found] == ["unreadable", "agreed"]
    assert "limit of 100 kB" in found[0][1]


def test_workers_give_the_same_answer(cli, write, monkeypatch):
    monkeypatch.setattr(judging, "_WORTH_SHARING", 0)
    texts = (own_text("ggpoker.txt").replace("Hand #", f"Hand #{n % 90}") for n in range(160))
    path = write("a.txt", "\n\n".join(texts) + own_text("winamax.txt").replace("Cy folds", ""))
    one, two = (cli("stats", path, "--by", "position", "--json", "--workers", n) for n in (1, 2))
    assert one == two
    assert (one.json["hands"], len(one.json["problems"])) == (361, 1)


def saved_again(text):
    yield text.encode("utf-8-sig")
    yield text.replace("\n", "\r\n").encode("utf-16")
    yield text.replace("\n", "\r").encode("utf-16-be")
    yield text.replace("\n", " \t\r\n").encode()
    yield text.rstrip().encode()
    if codecs.decode(text.encode("cp1252", "replace"), "cp1252") == text:
        yield text.replace("\n", "\r\n").encode("cp1252")


def with_other_separators(text):
    rows = [*csv.reader(io.StringIO(text))]
    rounded = [rows[0], *([*row[:2], "1.75408E+14"] for row in rows[1:])]  # As a spreadsheet does.
    for delimiter, quoting, own in [
        (";", csv.QUOTE_MINIMAL, rounded),
        ("\t", csv.QUOTE_MINIMAL, [row[::-1] for row in rows]),
        (",", csv.QUOTE_ALL, [rows[0], *rows[:0:-1]]),
    ]:
        csv.writer(out := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(own)
        yield out.getvalue().encode("utf-8-sig")


PUBLIC_FILES = [
    "pokerstars/CashGame/MultipleHandsTests/10MultipleHands.txt",
    "pokerstars/CashGame/Limits/EuroTable.txt",
    "ggpoker/sessions/GG20250810-0839 - RushAndCash11199322 - 0.02 - 0.05 - 6max.txt",
    "winamax/CashGame/MultipleHandsTests/10MultipleHands.txt",
    "partypoker/CashGame/MultipleHandsTests/10MultipleHands.txt",
    "888poker/CashGame/HandActionTests/PostingDead.txt",
    "pokernow/odd-names.csv",
    "pokernow/run-it-twice.csv",
]


@pytest.mark.parametrize(
    "path",
    [*sorted(OWN.iterdir()), *(pytest.param(SITES / n, marks=needs_public) for n in PUBLIC_FILES)],
    ids=lambda path: path.name[:20],
)
def test_a_file_reads_the_same_when_it_is_saved_another_way(path, tmp_path):
    expected, text = readings(path), read_text(path, 1)
    assert expected[0][0] == "agreed"
    others = with_other_separators(text) if path.suffix == ".csv" else ()
    for number, data in enumerate([*saved_again(text), *others]):
        (tmp_path / path.name).write_bytes(data)
        assert readings(tmp_path / path.name) == expected, number


def test_hands_pasted_from_a_page(write):
    text = own_text("winamax.txt").replace(" - ", " – ").replace(" ", "\xa0")
    assert readings(write("a.txt", text)) == readings(OWN / "winamax.txt")


def test_amounts_read_the_same_with_decimal_commas(write):
    text = own_text("pokerstars.txt").replace("1,200.50", "1200.50").replace("$0.", "$0,")
    text = text.replace(".40", ",40").replace(".50", ",50").replace("1200,50", "1.200,50")
    assert readings(write("a.txt", text)) == readings(OWN / "pokerstars.txt")


def test_a_log_reads_the_same_in_another_time_zone(write):
    text = own_text("pokernow.csv").replace("08-01T20:00", "08-02T01:30").replace("Z,", "+05:30,")
    assert readings(write("a.csv", text)) == readings(OWN / "pokernow.csv")


def test_a_log_without_hands_says_what_it_lacks(cli, write):
    assert cli("replay", write("a.csv", "entry,at,order\n")).refused("-- starting hand")


@pytest.mark.parametrize(
    ("old", "new", "mend"),
    [
        ("variant", "```toml\nvariant", "take out the lines that begin with ```"),
        ("variant =", "variant\xa0=", "no-break"),
        ("min_bet = 1.00", "min_bet = '1.00'", "without quotes"),
    ],
)
def test_an_export_that_was_pasted_or_retyped_is_told_its_mend(cli, write, old, new, mend):
    path = write("a.phh", "")
    cli("replay", OWN / "pokerstars.txt", "--only", 1, "--export", path)
    ran = cli("replay", write("b.phh", path.read_text("utf-8").replace(old, new)))
    assert ran.status
    assert mend in ran.out + ran.err


def test_cards_that_nobody_saw_are_not_told_of(cli):
    told = cli("replay", OWN / "pokerstars.txt", "--only", 1, "--show").out
    assert "Ann is dealt" in told
    assert "unknown" not in told


def test_a_cash_out_that_is_not_understood_is_never_passed_over(write):
    """It is paid outside the pot, so the chips add up without it."""
    text = own_text("partypoker.txt").replace("Ann Cashed out", "> Ann Cashed out")
    (reason,) = [found for status, found in readings(write("a.txt", text)) if status != "agreed"]
    assert "line 55 is not understood" in reason
