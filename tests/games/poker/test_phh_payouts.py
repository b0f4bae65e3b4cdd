"""Who is paid what in real hands: rake, unseen cards, money, and the cases in faults/."""

import re
import tomllib

import pytest

from cardtable import load_game
from cardtable.errors import InputError
from cardtable.records.judging import read_records
from tests.games.poker.test_phh import ALL_IN, BOARD, DEAL, hand
from tests.support import CASES, act, dealt

FAULTS = CASES / "faults"
SHOWDOWN = f"{DEAL}; {ALL_IN}; {BOARD}"  # p3's aces take 201 from p2's kings.
SPLIT = f"d dh p1 QsQh; d dh p2 AcAd; d dh p3 AsAh; {ALL_IN}; {BOARD}"


@pytest.mark.parametrize(
    ("name", "scores"),
    [("bomb-pot", (-10, 20, -10)), ("shown-after-folding", (-2, 2)), ("unseen-winner", (-16, 16))],
)
def test_cases_that_agree(cli, tmp_path, name, scores):
    path = FAULTS / f"{name}.phh"
    for target in tmp_path / "a.jsonl", tmp_path / "b.phh", tmp_path / "c.jsonl":
        assert cli("replay", path, "--export", target).status == 0
        assert next(read_records(path := target)).result.scores == scores


def test_winnings_paid_to_the_loser(cli):
    ran = cli("replay", FAULTS / "paid-to-the-loser.phh")
    assert ran.status == 1
    assert "the pots pay [100, 0], but winnings has [0, 100]" in ran.out


def test_folding_ace_eight_to_a_short_shove_is_a_mistake(cli):
    ran = cli("replay", FAULTS / "ace-eight-folded.phh", "--review", 0, "--json")
    (mistake,) = ran.json["reviews"][0]["mistakes"]
    equity, needed = map(int, re.findall(r"\d+", mistake["best"]["reason"]))
    assert (mistake["best"]["action"], needed) == ("call", 45)
    assert equity == pytest.approx(56, abs=3)


@pytest.mark.parametrize("through", [None, "a.jsonl", "a.phh"])
def test_a_hand_is_told_in_its_own_money(cli, tmp_path, through):
    path = FAULTS / "dollars-and-no-stacks.phh"
    if through:
        cli("replay", path, "--export", path := tmp_path / through)
    out = cli("replay", path, "--show", "--review", 0).out
    assert "This hand: p1 -$1.50, p2 +$1.35, after a rake of $0.15." in out
    assert re.search(r"p2 +unknown +\$2\.00", out)
    assert re.search(r"Better +(bet|raise) \$\d+\.\d\d .*\+\d+\.\d\d bb", out)
    assert "chip" not in out
    told = [line for line in out.splitlines() if not line.startswith("==")]
    assert not re.search(r"\d{3}(?!%)", "\n".join(told))
    mistakes = cli("replay", path, "--review", 0, "--json").json["reviews"][0]["mistakes"]
    assert 1 < mistakes[0]["cost"] < 10


@pytest.mark.parametrize(
    ("fields", "gain"),
    [
        ({"currency_symbol": "'€'"}, "+€101."),
        ({"currency": "'CHF'"}, "+101 CHF."),
        ({"currency": 5}, "+101."),
        ({"min_bet": 0.5}, "+101.00."),
    ],
)
def test_other_money(cli, write, tmp_path, fields, gain):
    cli("replay", write("a.phh", hand(SHOWDOWN, **fields)), "--export", tmp_path / "b.phh")
    assert f"p3 {gain}\n" in cli("replay", tmp_path / "b.phh", "--show").out


@pytest.mark.parametrize(
    ("fields", "rake"),
    [
        ({"finishing_stacks": [99, 0, 198]}, "3"),
        ({"finishing_stacks": [99, 0, 198.5]}, "2.5"),
        ({"winnings": [0, 0, 198]}, "3"),
        ({"winnings": [0, 0, 150], "finishing_stacks": [99, 0, 150]}, "51"),
    ],
)
def test_a_rake_however_it_is_shown(cli, write, tmp_path, fields, rake):
    ran = cli("replay", write("a.phh", hand(SHOWDOWN, **fields)), "--export", tmp_path / "b.phh")
    assert "rake" in ran.err
    assert next(read_records(tmp_path / "b.phh")).rake == ("0", "0", rake)
    assert fields.items() <= tomllib.loads((tmp_path / "b.phh").read_text()).items()


@pytest.mark.parametrize(
    ("actions", "winnings", "status"),
    [
        (SHOWDOWN, [0, 0, 201], 0),
        (SHOWDOWN, [0, 0, 0], 0),
        (SHOWDOWN, [0, 0, 202], 1),
        (SHOWDOWN, [0, 0, 20], 1),
        (SHOWDOWN, [0, 10, 191], 1),
        (SHOWDOWN, [-1, -100, 101], 1),
        (SPLIT, [0, 100, 101], 0),
        (SPLIT, [0, 100.5, 100.5], 0),
        (SPLIT, [0, 101, 101], 1),
        (SPLIT, [0, 201, 0], 1),
        (f"{DEAL}; p3 cbr 50; p1 f; p2 f", [0, 0, 5], 0),
        (f"{DEAL}; p3 cbr 50; p1 f; p2 f", [0, 0, 53], 0),
        (f"{DEAL}; p3 cbr 50; p1 f; p2 f", [0, 5, 0], 1),
        (f"{DEAL}; p3 cbr 50", [0, 0, 5], 1),
        (f"d dh p1 ????; d dh p2 ????; d dh p3 ????; {ALL_IN}; {BOARD}", [201, 0, 0], 1),
    ],
)
def test_winnings_are_checked(cli, write, actions, winnings, status):
    assert cli("replay", write("a.phh", hand(actions, winnings=winnings))).status == status


@pytest.mark.parametrize(
    ("kings", "shows", "fields", "winners"),
    [
        ("KsKh", "p2 sm KsKh; p3 sm ????", {}, (1,)),
        ("KsKh", "p2 sm KsKh; p3 sm As??", {}, (1,)),
        ("KsKh", "p2 sm KsKh; p3 sm ????", {"finishing_stacks": [99, 201, 0]}, (1,)),
        ("KsKh", "p2 sm KsKh; p3 sm ????", {"winnings": [0, 0, 201]}, (2,)),
        ("KsKh", "p3 sm ????; p2 sm KsKh; p3 sm AsAh", {}, (2,)),
        ("KsKh", "p2 sm ????; p3 sm ????", {}, None),
        ("????", "p2 sm ????; p3 sm ????", {}, None),
        ("????", "p2 sm ????; p3 sm AsAh", {"winnings": [0, 195, 0]}, (1,)),
        ("????", "p2 sm ????; p3 sm AsAh", {"winnings": [0, 100, 100]}, None),
    ],
)
def test_cards_that_were_not_shown_win_only_on_the_word_of_the_file(
    write, kings, shows, fields, winners
):
    text = hand(f"{SHOWDOWN.replace('KsKh', kings)}; {shows}", **fields)
    (record,) = read_records(write("a.phh", text))
    assert (record.result and record.result.winners) == winners


def test_float_noise_is_not_money(write):
    text = hand(
        f"{DEAL}; p3 cbr 0.30000000000000004; p1 f; p2 f",
        blinds_or_straddles=[0.05, 0.1, 1.4210854715202004e-14],
        min_bet=0.09999999999999432,
        starting_stacks="[10.200000000000001, 123456789.10000001, 9.799999999999999]",
        finishing_stacks=[10.2 - 0.05, 123456789.1 - 0.1, 9.799999999999999 + 0.05 + 0.1],
        winnings=[0, 0, 0.1 + 0.1 + 0.05000000000000001],
    )
    (record,) = read_records(write("a.phh", text))
    assert (record.unit, record.rake, record.result.scores) == ("0.01", (), (-5, -10, 15))
    assert record.options["stack"] == (1020, 12345678910, 980)


def test_a_bomb_pot_starts_on_the_flop():
    referee = dealt("holdem", players=3, ante=10, bomb_pot=True)
    referee.advance()
    view = referee.view(0)
    assert (view.street, view.pot, view.stacks, [*referee.waiting]) == ("flop", 30, (190,) * 3, [0])
    act(referee, "raise 2", "fold", "fold")
    assert referee.result.scores == (20, -10, -10)
    with pytest.raises(InputError, match="option ante"):
        load_game("holdem", bomb_pot=True)
    with pytest.raises(InputError, match="no straddles"):
        load_game("holdem", bomb_pot=True, ante=1, straddles=4)
