import json

import pytest

import cardtable
from tests.support import CASES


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
        (lambda r: r["dealer"].update(cards="Ah Ah"), None, "twice"),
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
