import re
import tomllib

import pytest

from tests.support import CASES, PUBLIC, needs_public

LEGAL, ILLEGAL = CASES / "holdem" / "legal", CASES / "holdem" / "illegal"
DEAL = "d dh p1 QsQh; d dh p2 KsKh; d dh p3 AsAh"
BOARD = "d db 2c7d9h; d db 3s; d db 4d"
ALL_IN = "p3 cbr 100; p1 f; p2 cc"
ONE_UNKNOWN = f"d dh p1 ????; d dh p2 KsKh; d dh p3 AsAh; p3 cbr 100; p1 cc; p2 cc; {BOARD}"


def hand(actions, **fields):
    fields = {
        "variant": "'NT'",
        "antes": [0, 0, 0],
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [100, 100, 100],
        "actions": [action.strip() for action in actions.split(";")],
        **fields,
    }
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value is not None)


@needs_public
def test_every_public_hand_agrees(cli):
    ran = cli("replay", PUBLIC / "phh", PUBLIC / "phh-variants", "--json")
    assert ran.json == {"games": 2721, "agreed": 2721, "skipped": 0, "problems": []}
    assert "odd chip" in ran.err
    assert "stops before" not in ran.err


def test_the_legal_cases_agree_to_their_ends(cli):
    ran = cli("replay", LEGAL)
    assert (ran.status, ran.out, ran.err) == (
        0,
        "18 games: 18 agreed, 0 skipped, 0 problems.\n",
        "",
    )


@pytest.mark.parametrize("path", sorted(ILLEGAL.iterdir()), ids=lambda path: path.stem)
def test_an_illegal_case_is_refused_at_its_action(cli, path):
    ran = cli("replay", path, "--json")
    (problem,) = ran.json["problems"]
    assert ran.status == 1
    assert problem["file"] == str(path)
    assert problem["action"] == int(re.search(r"at action (\d+)", path.read_text())[1])


AGREE = {
    "cents": hand(
        f"{DEAL}; p3 cbr 0.3; p1 f; p2 f",
        blinds_or_straddles=[0.05, 0.1, 0],
        min_bet=0.1,
        starting_stacks=[1.1, 2.2, 3.3],
        finishing_stacks=[1.05, 2.1, 3.45],
    ),
    "infinite stacks": hand(
        f"{DEAL}; p3 cbr 1000000; p1 f; p2 f",
        starting_stacks="[inf, 100, inf]",
        finishing_stacks="[inf, 98, inf]",
    ),
    "a straddle": hand(
        f"{DEAL}; p1 cc; p2 f; p3 f", blinds_or_straddles=[1, 2, 4], finishing_stacks=[106, 98, 96]
    ),
    "a post": hand(
        f"{DEAL}; p3 cc; p1 f; p2 f", blinds_or_straddles=[1, 2, -2], finishing_stacks=[99, 98, 103]
    ),
    "a big-blind ante": hand(
        f"{DEAL}; p3 cc; p1 f; p2 f", antes=[0, 2, 0], finishing_stacks=[99, 96, 105]
    ),
    "antes in reverse": hand(
        "d dh p1 QsQh; d dh p2 KsKh; p2 cc; p1 f",
        antes=[0, 3],
        blinds_or_straddles=[1, 2],
        starting_stacks=[50, 50],
        finishing_stacks=[45, 55],
    ),
    "an untrimmed short ante": hand(
        f"{DEAL}; p1 f; {BOARD}",
        antes=[4, 4, 4],
        starting_stacks=[100, 100, 1],
        finishing_stacks=[95, 97, 9],
    ),
    "the best hand mucked": hand(
        f"{DEAL}; {ALL_IN}; {BOARD}; p2 sm -; p3 sm", finishing_stacks=[99, 201, 0]
    ),
    "a muck before the board": hand(f"{DEAL}; {ALL_IN}; p3 sm", finishing_stacks=[99, 201, 0]),
    "cards shown late": hand(
        f"d dh p1 ????; d dh p2 Ks??; d dh p3 ????; {ALL_IN}; p3 sm AsAh; p2 sm KhKs; {BOARD}",
        finishing_stacks=[99, 0, 201],
    ),
    "a beaten hand kept hidden": hand(
        f"d dh p1 ????; d dh p2 ????; d dh p3 ????; {ALL_IN}; {BOARD}; p3 sm AsAh; p2 sm ????",
        finishing_stacks=[99, 0, 201],
    ),
    "a show after winning": hand(f"{DEAL}; p3 f; p1 f; p2 sm KsKh"),
    "comments and gaps": hand(f"{DEAL}; ; # a pause; p3  f # sigh; p1 f", time="12:00:00"),
    "one card at a time": hand(
        "d dh p1 Qs; d dh p2 Ks; d dh p3 As; d dh p1 Qh; d dh p2 Kh; d dh p3 Ah; "
        f"{ALL_IN}; d db 2c; d db 7d; d db 9h; d db 3s; d db 4d",
        finishing_stacks=[99, 0, 201],
    ),
    "an idle check": hand(f"{DEAL}; p3 cc; p1 f; p2 cc; {BOARD}", starting_stacks=[9, 9, 2]),
}


@pytest.mark.parametrize("name", AGREE)
def test_hands_as_sources_write_them(cli, write, tmp_path, name):
    path, record, back = write("a.phh", AGREE[name]), tmp_path / "a.jsonl", tmp_path / "b.phh"
    ran = cli("replay", path)
    assert (ran.out, ran.err) == ("1 game: 1 agreed, 0 skipped, 0 problems.\n", "")
    assert cli("replay", path, "--export", record).status == 0
    assert cli("replay", record, "--export", back).status == 0
    assert cli("replay", back, "--show").status == 0
    before, after = tomllib.loads(path.read_text()), tomllib.loads(back.read_text())
    for field in before.keys() - {"actions", "time"}:
        assert after[field] == before[field]


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (hand(f"{DEAL}; p3 cc"), "stops before the end"),
        (hand(ONE_UNKNOWN, finishing_stacks=[300, 0, 0]), "unknown"),
        (hand("d dh p1 QsQh"), "stops before the end"),
        (hand(f"{DEAL}; {ALL_IN}; d db 2c7d9h"), "stops before the end"),
        (hand(f"d dh p1 ????; d dh p2 ????; d dh p3 AsAh; {ALL_IN}; {BOARD}"), "unknown"),
        (
            hand(f"{DEAL}; {ALL_IN}; {BOARD}", finishing_stacks=[99, 0, 198], winnings=[0, 0, 198]),
            "rake",
        ),
        (
            hand(
                f"d dh p1 QsQh; d dh p2 AcAd; d dh p3 AsAh; {ALL_IN}; {BOARD}",
                finishing_stacks=[99, 100.5, 100.5],
            ),
            "odd chip",
        ),
    ],
)
def test_hands_that_agree_with_a_notice(cli, write, tmp_path, text, notice):
    ran = cli("replay", write("a.phh", text), "--export", tmp_path / "a.jsonl")
    assert ran.status == 0
    assert notice in ran.err
    assert cli("replay", tmp_path / "a.jsonl", "--export", tmp_path / "b.phh").status == 0
    assert cli("replay", tmp_path / "b.phh").status == 0


@pytest.mark.parametrize(
    ("text", "action", "reason"),
    [
        (hand(f"{DEAL}; p3 f; p1 f", finishing_stacks=[100, 100, 100]), None, r"\[99, 101, 100\]"),
        (hand(f"{DEAL}; p3 f; p1 f", finishing_stacks=[99.5, 100.5, 100]), None, "finishing"),
        (hand(f"{DEAL}; {ALL_IN}; {BOARD}", finishing_stacks=[99, 0, 150]), None, "finishing"),
        (hand(f"{DEAL}; p3 f", finishing_stacks=[99, 101, 100]), None, "stops mid-hand"),
        (hand(f"{DEAL}; p3 f; p1 f; p2 cc"), 6, "hand is over"),
        (hand(f"{DEAL}; p3 f; p1 cc; p3 cc"), 6, "after folding"),
        (hand(f"{DEAL}; p3 cc; d db 2c7d9h"), 5, "p1 is still to act"),
        (hand(f"{DEAL}; {ALL_IN}; d db 2c7d9h3s"), 7, "the flop takes 3"),
        (hand(f"{DEAL}; p3 cc; p1 f; p2 cc; d db 2c7d; p2 cc"), 7, "flop has three"),
        (hand(f"{DEAL}; {ALL_IN}; {BOARD}; d db 5d"), 10, "board is complete"),
        (hand(f"{DEAL}; {ALL_IN}; d db 2c7d9h; p2 cc", starting_stacks=[9, 200, 100]), 8, "over"),
        (hand(f"{DEAL}; {ALL_IN}; p3 sm AsAd"), 7, "holds As Ah"),
        (hand(f"{DEAL}; p3 sm AsAh"), 4, "before the betting is over"),
        (hand("d dh p1 QsQh; d dh p2 KsKh; p3 f"), 3, "p3 has not been dealt"),
        (hand("d dh p1 QsQhQd"), 1, "3 cards"),
        (hand("d dh p1 QsQx"), 1, "'Qx'"),
        (hand(f"{DEAL}; p4 f"), 4, "no p4"),
        (hand(f"{DEAL}; p3 cbr -5"), 4, "not a poker action"),
        (hand(f"{DEAL}; p1 f; p3 dances"), 4, "out of turn"),
        (hand(f"{DEAL}; p3 cbr 4.0000000004"), 4, "limit is 9 decimals"),
        (hand(ONE_UNKNOWN, finishing_stacks=[0, 300, 0]), None, "pot of 300"),
        (hand(ONE_UNKNOWN, finishing_stacks=[0, 0, 0]), None, "pot of 300"),
        (hand(DEAL, min_bet=None), None, "min_bet is missing"),
        (hand(DEAL, variant="'NT.'"), None, "no code of a game"),
        (hand(DEAL, variant=None), None, "variant is missing"),
        (hand(DEAL, antes=[0, 0]), None, "2 amounts for 3 players"),
        (hand(DEAL, antes="[0, nan, 0]"), None, "not an amount"),
        (hand(DEAL, antes="[0, true, 0]"), None, "not an amount"),
        (hand(DEAL, antes="[0, 1e300, 0]"), None, "too many digits"),
        (hand(DEAL, starting_stacks=[100, -1, 100]), None, "stack must be"),
    ],
)
def test_broken_hands(cli, write, text, action, reason):
    ran = cli("replay", write("a.phh", text), "--json")
    (problem,) = ran.json["problems"]
    assert (ran.status, problem["action"]) == (1, action)
    assert re.search(reason, problem["message"])


def test_one_broken_hand_spoils_no_other(cli, write):
    good = hand(f"{DEAL}; p3 f; p1 f", note='"""\n[9]\n"""', grid="[\n[1]\n]")
    text = f"[1]\n{good}[2]\nvariant = 'NT\n[3]\n{hand(DEAL + '; p1 f')}['4'] # last\n{good}"
    report = cli("replay", write("a.phhs", text), "--json").json
    assert report["agreed"] == 2
    assert [(p["place"], p["action"]) for p in report["problems"]] == [
        ("hand 2", None),
        ("hand 3", 4),
    ]
    assert f"line {text.splitlines().index('[2]') + 2} " in report["problems"][0]["message"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_way_of_saving_reads_the_same(cli, tmp_path, encoding):
    path = tmp_path / "a.PHH"
    text = hand(f"{DEAL}; p3 f; p1 f", players=["Zoë", "José", "€"])
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert "This hand: Zoë -1, José +1." in cli("replay", path, "--show").out


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no games or hands"),
        ("# nothing\ntitle = 'x'\n", "no games or hands"),
        ("PokerStars Hand #1\n", "not valid TOML"),
        ("actions = " + "[" * 100_000, "80 levels"),
        ("a." * 100_000 + "a = 1", "80 levels"),
        (hand(DEAL, note=repr("x" * 2**20)), "limit of 1 MB"),
    ],
    ids=range(6),
)
def test_unusable_files(cli, write, text, reason):
    assert cli("replay", write("a.phh", text)).refused("a.phh", reason)


def test_a_huge_file_is_refused_unread(cli, tmp_path):
    with (tmp_path / "huge.phhs").open("wb") as file:
        file.truncate(101 * 2**20)
    assert cli("replay", tmp_path / "huge.phhs").refused("100 MB")


@pytest.mark.parametrize(
    ("game", "target", "reason"),
    [
        (["holdem", "-o", "betting=pot-limit"], "a.phhs", "no code for pot-limit"),
        (["tricks"], "a.phhs", "only poker"),
        (["holdem"], "a.phh", "one hand"),
        (["holdem"], "a.doc", "end its name in"),
    ],
)
def test_a_refused_export_loses_nothing(cli, write, tmp_path, game, target, reason):
    cli("match", *game, "random", "random", "--games", 2, "--record", tmp_path / "a.jsonl")
    mine = 'variant = "NT"\n'
    assert cli("replay", tmp_path / "a.jsonl", "--export", write(target, mine)).refused(reason)
    assert (tmp_path / target).read_text() == mine
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    "headers",
    [
        ["", "[2]", "[3]"],
        ["[1]", "[[2]]", "[3]"],
        ["[[hand]]"] * 3,
        ["[day.1]", "[day.2]", "[hand 3]"],
        ["", "[notes]\nby = 'me'\n[2]", "[2.notes]\nvariant = 'x'\n[[2.seats]]\n[3]"],
    ],
)
def test_no_header_hides_a_hand(cli, write, headers):
    good, bad = hand(f"{DEAL}; p3 f; p1 f"), hand(f"{DEAL}; p1 f")
    text = "".join(f"{top}\n{body}" for top, body in zip(headers, [good, good, bad], strict=True))
    report = cli("replay", write("a.phhs", text), "--json").json
    assert (report["games"], report["agreed"]) == (3, 2)


def test_a_single_hand_may_have_tables_of_its_own(cli, write):
    text = hand(f"{DEAL}; p3 f; p1 f") + "[notes]\nactions = 'none'\n[1]\nname = 'Ann'\n"
    assert cli("replay", write("a.phh", text)).out == "1 game: 1 agreed, 0 skipped, 0 problems.\n"


def test_a_line_of_quotes_is_scanned_once(cli, write):
    """Scanned again from each quote, this would take hours."""
    good = hand(f"{DEAL}; p3 f; p1 f", note="'''a'''")
    text = f"[1]\n{good}[2]\n" + '\\"' * 2_000_000 + f"\n[3]\n{good}"
    assert cli("replay", write("a.phhs", text), "--json").json["agreed"] == 2


def test_skipping_everything_is_no_success(cli, write):
    path = write("a.phh", hand(DEAL, variant="'PO5'"))
    assert cli("replay", path).refused("nothing was judged", "'PO5'")
    assert cli("replay", path, "--json").json["skipped"] == 1
    assert cli("replay", path, LEGAL).status == 0
