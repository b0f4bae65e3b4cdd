import json

import pytest

import cardtable
from cardtable.errors import InputError
from cardtable.records.judging import read_records
from tests.support import CASES, ROOT


@pytest.fixture
def record():
    game = cardtable.load_game("tricks", players=3, trump="random")
    return json.loads(cardtable.play(game, ["random"] * 3, seed=1).to_json())


def test_a_file_cut_off_mid_line_keeps_its_whole_records(cli, write, record):
    line = json.dumps(record) + "\n"
    path = write("games.jsonl", line * 2 + line[:300])
    ran = cli("replay", path)
    assert ran.status == 1
    assert "line 3: the record is cut off\n2 games: 2 agreed" in ran.out
    cli("match", "tricks", "random", "random", "--games", 2, "--record", path, "--workers", 1)
    assert cli("replay", path, "--json").json["agreed"] == 4


def test_recording_never_overwrites_another_kind_of_file(cli, write):
    path = write("essay.txt", "my work")
    assert cli("match", "tricks", "random", "random", "--record", path).refused("essay.txt")
    assert path.read_text() == "my work"


@pytest.mark.parametrize(
    ("change", "action", "reason"),
    [
        (lambda r: r["actions"].insert(4, r["actions"][3]), 5, "out of turn"),
        (lambda r: r["actions"].append([0, "Ah"]), 52, "after the end"),
        (lambda r: r["actions"].pop(), None, "stop before the end"),
        (lambda r: r["result"]["scores"].reverse(), None, "but the record has"),
        (lambda r: r["dealer"].update(cards="Ah " * 51), None, "twice"),
        (lambda r: r["dealer"].update(picks=[7, 0]), None, "pick 7"),
        (lambda r: r["players"].pop(), None, "2 players for 3 seats"),
        (lambda r: r["options"].update(players=99), None, "2 to 52"),
        (lambda r: r.update(game="os:system"), None, "there is no game"),
        (lambda r: r.update(rules=2), None, "version 2 of the rules"),
        (lambda r: r.update(format=2), None, "upgrade cardtable"),
        (lambda r: r.pop("dealer"), None, "dealer"),
    ],
)
def test_a_changed_record_is_caught_and_the_rest_are_judged(
    cli, write, record, change, action, reason
):
    whole = json.dumps(record)
    change(record)
    ran = cli("replay", write("games.jsonl", f"{json.dumps(record)}\n\n{whole}\n"), "--json")
    (problem,) = ran.json["problems"]
    assert (ran.status, ran.json["agreed"], problem["action"]) == (1, 1, action)
    assert reason in problem["message"]


def test_games_with_faults_replay(cli, write, tmp_path):
    bot = write("bot.py", "import cardtable\nclass Idle(cardtable.Player): pass")
    cli("match", "holdem", bot, "random", "random", "--games", 30, "--record", tmp_path / "log")
    ran = cli("replay", tmp_path / "log", "--show")
    assert ran.status == 0
    assert "must define choose" in ran.out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_records_saved_another_way(cli, tmp_path, record, encoding):
    record["players"][0] = "Zoë\x1b[2J"
    text = json.dumps(record, ensure_ascii=False) + "\n"
    (tmp_path / "a.jsonl").write_text(text * 2, encoding, newline="\r\n")
    ran = cli("replay", tmp_path, "--show")
    assert "2 agreed" in ran.out
    assert r"Zoë\x1b[2J plays" in ran.out


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("\n", "no games"),
        ("[1, 2]", "not a record"),
        ('{"x":' + "[" * 200_000, "nested too deeply"),
        ("{" + " " * 2**23, "8 MB"),
    ],
    ids=range(4),
)
def test_unusable_files(cli, write, text, reason):
    assert cli("replay", write("a.jsonl", text)).refused("a.jsonl", reason)


def test_unusable_paths(cli, tmp_path, write):
    assert cli("replay", tmp_path).refused("holds no")
    assert cli("replay", tmp_path / "gone.phh").refused("no such file")
    assert cli("replay", write("a.phh", ""), "--export", tmp_path / "a.phh").refused("being read")


def test_an_empty_file_among_others_is_a_problem(cli, write):
    ran = cli("replay", CASES / "holdem" / "legal", write("empty.phh", ""), "--json")
    assert (ran.status, ran.json["agreed"], len(ran.json["problems"])) == (1, 18, 1)


def test_a_line_that_is_too_long_hides_no_other(cli, write, record):
    line = json.dumps(record) + "\n"
    ran = cli("replay", write("a.jsonl", f"{line}{'x' * 2**24}\n{line}[]\n"), "--json")
    assert ran.json["agreed"] == 2
    assert [problem["place"] for problem in ran.json["problems"]] == ["line 2", "line 4"]


def test_junk_is_summed_up(cli, write, record):
    line = json.dumps(record) + "\n"
    ran = cli("replay", write("a.jsonl", line + "x\n" * 5000 + line))
    assert (ran.status, len(ran.out.splitlines())) == (1, 7)
    assert "the next 4,994 lines cannot be read either" in ran.out
    assert "2 agreed" in ran.out


def test_problems_beyond_a_hundred_are_counted(cli, write):
    path = write("a.phhs", "[1]\n" * 1500)
    *listed, rest, totals = cli("replay", path).out.splitlines()
    assert len(listed) == 100
    assert rest.endswith("1,400 more problems, not listed")
    assert totals.endswith("1,500 problems.")
    assert len(cli("replay", path, "--json").json["problems"]) == 1001


def test_one_game_can_be_picked(cli):
    stored = ROOT / "tests" / "stored"
    out = cli("replay", stored / "tournament-1", "--show", "--only", 3).out
    assert out.count("==") == 1
    assert "game 3: tricks" in out
    assert "line 4: holdem" in cli("replay", stored / "records-1.jsonl", "--show", "--only", 4).out
    assert cli("replay", CASES / "faults" / "bomb-pot.phh", "--only", 1).status == 0
    assert cli("replay", stored / "records-1.jsonl", "--only", 99).refused("no game 99")


TIRES = """
    import cardtable
    class Tires(cardtable.Player):
        moves = 0
        def choose(self, view, choices):
            self.moves += 1
            assert self.moves < 3
            return choices[0]
"""


@pytest.mark.parametrize("game", ["tricks", "ship"])
def test_the_moves_of_the_referee_are_marked(cli, write, tmp_path, game):
    log, options = tmp_path / "log.jsonl", ["--games", 1, "--seed", 1, "--in-process"]
    cli("match", game, write("tires.py", TIRES), *["random"] * 3, *options, "--record", log)
    record = next(read_records(log))
    (fault,) = record.faults
    own = [n for n, move in enumerate(record.actions, 1) if move.seat == fault.seat]
    lines = cli("replay", log, "--show", "--only", 1).out.splitlines()
    marked = [line for line in lines if line.endswith("(the referee's move)")]
    assert own[1] < fault.action <= own[2]
    assert len(marked) == len(own) - 2
    assert all(line.startswith(record.players[fault.seat]) for line in marked)


def test_a_fault_without_its_move_is_kept_as_it_is(cli, write, tmp_path, record):
    record["faults"] = [{"seat": 0, "kind": "crash", "message": "oops"}]
    record["result"] = None
    path, again = write("a.jsonl", json.dumps(record)), tmp_path / "b.jsonl"
    out = cli("replay", path, "--show", "--export", again).out
    assert "does not say from which move" in out
    assert "referee's move" not in out
    assert json.loads(again.read_text()) == record


def test_reading_records_from_python(write):
    stored = ROOT / "tests" / "stored"
    lines = (stored / "records-1.jsonl").read_text("utf-8").splitlines()
    assert [each.to_json() for each in read_records(str(stored / "records-1.jsonl"))] == lines
    assert len([*read_records(stored / "tournament-1")]) == 4
    (bomb_pot,) = read_records(CASES / "faults" / "bomb-pot.phh")
    assert bomb_pot.result.scores == (-10, 20, -10)
    with pytest.raises(InputError, match=r"paid-to-the-loser\.phh: the pots pay"):
        [*read_records(CASES / "faults")]
    with pytest.raises(InputError, match="no such file"):
        read_records("gone.jsonl")
    with pytest.warns(UserWarning, match="variant 'PO5'"):
        assert [*read_records(write("a.phh", "variant = 'PO5'"))] == []
