"""The study app's server, without a browser."""

import io
import re
import shutil
import subprocess
import time
import zipfile

import httpx
import pytest

from cardtable.web.study.app import make_app
from tests.histories.support import OWN, own_text
from tests.support import CASES, COMMAND, ROOT, until
from tests.tracker import planted
from tests.web.studying import RIVER, SECRET, studying

FOLDING = "preflop.BTN.unopened.fold"


def test_the_command_prints_a_link_that_alone_opens_the_library(tmp_path):
    command = [*COMMAND, "study", "--no-browser", "--library", tmp_path / "a.sqlite"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address, secret = process.stdout.readline().split()[-1].split("#key=")
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            with httpx.Client(base_url=address, trust_env=False, timeout=30) as http:
                assert secret not in http.get("/").text
                assert http.get("api/library").status_code == 401
                facts = http.get("api/library", headers={"Authorization": f"Bearer {secret}"})
            assert facts.json()["path"] == str(tmp_path / "a.sqlite")
        finally:
            process.terminate()


def test_every_route_refuses_another_site_and_a_wrong_secret(study):
    routes = make_app(study.library, SECRET).openapi()["paths"]
    assert len(routes) > 20
    for path in routes.keys() - {"/"}:
        address = study.address + re.sub(r"\{\w+\}", "1", path)
        for method in routes[path]:
            for status, headers in [
                (401, {"Authorization": "Bearer guess"}),
                (401, {"Authorization": ""}),
                (403, {"Origin": "http://127.0.0.1:1"}),
                (403, {"Origin": "null"}),
                (400, {"Host": "rebound.example"}),
            ]:
                response = study.http.request(method, address, headers=headers)
                assert response.status_code == status, (method, path, headers)
                assert "access-control-allow-origin" not in response.headers
    page = study.http.get(study.address).headers
    assert "frame-ancestors 'none'" in page["content-security-policy"]
    assert page["cross-origin-opener-policy"] == "same-origin"


def test_no_name_in_a_request_is_opened_as_a_file(study, tmp_path, write):
    hands = str(OWN / "ggpoker.txt")
    code = write("game.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert study.drop(hands, b"")["added"] == 0
    assert "no games or hands" in study.refusal("pasted", hands)
    assert "no game" in study.refusal("results", game=f"{code}:Game")
    assert "no filter" in study.refusal("results", library=hands)
    assert study.refusal("spots", RIVER | {"out": str(tmp_path / "out")})
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(str(tmp_path / "out.txt"), planted.folds_aces(0, 2))
    assert study.drop(str(tmp_path / "out.zip"), packed.getvalue())["added"] == 2
    assert study.http.get(f"{study.address}/page/%2e%2e/files.py").status_code == 404
    assert not [*tmp_path.glob("ran"), *tmp_path.glob("out*")]


def test_wrong_requests_get_their_reasons(study):
    assert study.get("results")["seen"] == 0
    assert (study.get("leaks"), study.get("hands")["total"], study.get("drills")) == ([], 0, [])
    assert "a drill must be" in study.refusal("drills/ask", {"drill": {"of": "x"}})
    assert "no mistakes" in study.refusal("drills/ask", {"drill": {"of": "mistakes"}})
    assert "no games or hands" in study.drop("diary.txt", b"Dear diary")["problems"][0]
    study.drop("a.txt", planted.folds_aces(1, 1))
    for words, path, params in [
        ("no hand", "hands/2", {}),
        ("no hand", f"hands/{10**30}", {}),
        ("wrong hand number", "hands/x", {}),
        ("seat", "hands/1", {"seat": 6}),
        ("position", "results", {"position": "XX"}),
        ("wrong order", "hands", {"order": "luck"}),
        ("no leak", "hands", {"leak": "x.y"}),
        ("no spot", "spots/1", {}),
        ("no longer known", "jobs/99", {}),
    ]:
        assert words in study.refusal(path, **params)
    assert "Kd" in study.refusal("spots", RIVER | {"board": "Kd8sKd"})
    assert "AZ" in study.refusal("range", {"text": "AZ"})
    assert "players" in study.finished(study.post("chart", {"players": "30"}))["error"]


def test_every_value_in_a_filter_s_menu_is_taken(study):
    offered = study.get("library")["offered"]
    assert {"top-pair", "three-bet"} < {*offered["made"], *offered["did"]}
    assert study.get("hands", **offered)["total"] == 0


def test_notes_and_tags_are_kept_and_find_their_hands(study):
    study.drop("a.txt", planted.folds_aces(1, 3))
    study.post("hands/2/notes", {"note": "Why <b>?", "tags": ["Too  Tight", "too tight", "x"]})
    assert "10,000" in study.refusal("hands/2/notes", {"note": "x" * 10_001})
    study.library.read_again()
    assert study.get("hands/2/notes") == {"note": "Why <b>?", "tags": ["too tight", "x"]}
    assert [row["hand"]["id"] for row in study.get("hands", tag="too tight")["rows"]] == ["RC1"]
    assert study.get("hands", tag="other")["total"] == 0
    study.post("hands/2/notes", {})
    assert study.get("hands", tag="*")["total"] == 0


def test_every_row_of_the_results_picks_as_many_hands_as_it_counts(study):
    study.drop("a.txt", own_text("pokerstars.txt"))
    section = study.get("results")["sections"][0]

    def count(**terms):
        return study.get("hands", **section["filters"] | terms)["total"]

    assert len(section["splits"]) >= 4
    for split in section["splits"]:
        assert [str(count(**e)) for e in split["filters"]] == [row[1] for row in split["rows"][1:]]
    for habit in section["habits"]:
        assert count(did=habit["key"]) == habit["times"]
        assert count(chance=habit["key"]) == habit["chances"]


def test_a_pasted_hand_that_stops_gets_advice_and_counts_in_no_figure(study):
    key = study.post("pasted", planted.faces_a_bet_with_a_royal_flush(1))
    seat = study.get(f"hands/{key}")["seat"]
    assert study.finished(study.post(f"hands/{key}/review", seat=seat))["state"] == "done"
    last = study.get(f"hands/{key}")["decisions"][-1]
    fold, call = last["actions"]
    assert (last["chosen"], fold["action"], call["action"]) == (None, "fold", "call")
    assert call["value"] == pytest.approx(planted.ROYAL_POT - 0.05 * 40.5, abs=0.01)
    assert call["reason"].endswith(f"a call needs {17.5 / (0.95 * 40.5):.0%}")
    assert study.get("results")["seen"] == 0

    spot, line = study.post(f"hands/{key}/spot", seat=seat, action=last["number"])
    study.finished(study.post(f"spots/{spot}/solve"))
    point = study.get(f"spots/{spot}/point", line=line)
    assert (point["pot"], point["player"]) == (planted.ROYAL_POT, 0)
    assert "AhKh" in [each["hand"] for each in point["hands"]]
    assert study.get(f"spots/{spot}")["question"]["seats"] == ["BB", "BTN"]
    assert point["spot"]["exploitability"] <= 0.0005


def test_a_pasted_hand_with_no_hero_is_of_the_player_to_act(study):
    phh = """variant = "NT"
        antes = [0, 0, 0]
        blinds_or_straddles = [1, 2, 0]
        min_bet = 2
        starting_stacks = [99, 99, 99]
        actions = ["d dh p1 9c4d", "d dh p2 ????", "d dh p3 AsKs"]"""
    assert study.get(f"hands/{study.post('pasted', phh)}")["seat"] == 2
    cut_off = planted.folds_a_royal_flush(1).partition("Uncalled")[0]
    assert "Paste a whole hand" in study.refusal("pasted", cut_off)
    assert "anybody's cards" in study.refusal("pasted", cut_off.partition("sb: posts")[0])


def test_a_hand_tells_the_positions_and_keeps_the_others_cards_until_they_are_shown(study):
    study.drop("a.txt", own_text("pokerstars.txt"))
    hand = study.get("hands/2")
    told = [line for step in hand["game"]["steps"] for line in step["log"]]
    own = hand["game"]["steps"][0]["picture"]["seats"][hand["seat"]]["name"]
    assert [line.partition(" is dealt")[0] for line in told if " is dealt" in line] == [own]
    assert sum(" shows " in line for line in told) > 1
    assert own.split()[0] == study.get("hands", hand="1002")["rows"][0]["hand"]["position"]
    assert hand["stakes"] == "$0.50/$1.00 no-limit hold'em"


def test_a_chart_s_raise_grows_with_the_real_bet(study):
    def raise_after(size):
        hand = planted.faces_a_bet_with_a_royal_flush(1).partition("Hero: calls")[0]
        hand = hand.replace("$20 in", "$100 in").replace("to $2.5", f"to ${size}")
        hand += f"Hero: calls ${size - 1}"
        decision = study.get(f"hands/{study.post('pasted', hand)}")["decisions"][0]
        return float(decision["actions"][2]["action"].removeprefix("raise $"))

    assert raise_after(3) / raise_after(2) == pytest.approx(1.5, abs=0.01)


def test_each_of_the_user_s_names_has_its_own_biggest_pots(study):
    study.drop("a.txt", "".join(map(planted.folds_a_royal_flush, range(12))))
    study.drop("b.txt", planted.folds_a_royal_flush(99).replace("Hero", "Ann"))
    pots = study.get("results")["pots"]
    assert [(pot["player"], pot["is_shared"]) for pot in pots] == [
        *[("Hero", False)] * 10,
        ("Ann", False),
    ]


def test_tournaments_are_listed_and_open_their_hands(study):
    study.drop("a.txt", own_text("pokerstars.txt"))
    summaries = (CASES / "summaries" / "pokerstars.txt").read_text("utf-8")
    study.drop("b.txt", summaries.replace("#101", "#77"))
    section = next(e for e in study.get("results")["tournaments"] if e["currency"] == "USD")
    assert section["profits"] == [0, 1278.06]
    assert section["table"]["rows"][1][2:] == [
        "2 of 1,200",
        "2",
        "$44.00",
        "$1,322.06",
        "+$1,278.06",
    ]
    (row,) = study.get("hands", **section["table"]["filters"][0])["rows"]
    assert row["hand"]["id"] == "1005"


def test_reviews_go_on_in_the_background_until_all_are_done(study):
    study.drop("a.txt", "".join(map(planted.folds_a_royal_flush, range(3))))
    assert study.get("leaks")[0]["reviewed"] == 0
    assert study.finished(study.post("reviews"))["state"] == "done"
    assert [study.get("leaks")[0][key] for key in ("flops", "reviewed", "sampled")] == [3, 3, 3]


def test_a_lock_changes_the_answer(study):
    free = study.get(f"spots/{study.solved(RIVER)}/point")
    assert free["players"][0]["ev"] == pytest.approx(75, abs=0.5)
    number = study.solved(RIVER | {"locks": ["bet 100: fold = 80%; call = rest"]})
    assert study.get(f"spots/{number}/point")["changes"]["gains"][0] == pytest.approx(15, abs=0.5)


def test_a_line_that_the_solution_hardly_takes_says_so(study):
    number = study.solved(RIVER | {"locks": ["check = rest; bet 100 = AA:0.004"]})
    notes = [study.get(f"spots/{number}/point", line=line)["notes"] for line in ("check", "bet")]
    assert notes[0] == []
    assert "only 0.20% of hands" in notes[1][-1]


def test_the_app_answers_while_it_solves_and_a_stop_keeps_the_result_so_far(study):
    wide = {"oop": "40%", "ip": "40%", "board": "Qh9d3h4c", "stack": "200", "accuracy": "0.001%"}
    number = study.post("spots", RIVER | wide)
    assert study.get(f"spots/{number}")["size"]["memory"] > 2**20
    job = study.post(f"spots/{number}/solve")
    assert study.post(f"spots/{number}/solve")["id"] == job["id"]
    until(lambda: study.get(f"jobs/{job['id']}")["trail"], 240)
    assert [each["state"] for each in study.get("jobs")] == ["running"]
    study.post(f"jobs/{job['id']}/stop")
    assert study.finished(job)["state"] == "stopped"
    spot = study.get(f"spots/{number}/point")["spot"]
    assert spot["accuracy"] < spot["exploitability"] < 1


def test_a_spot_keeps_its_address_after_a_restart(study):
    number = study.solved(RIVER)
    with studying(study.library.path) as later:
        status = later.get(f"spots/{number}")
        assert (status["question"]["oop"], status["is_solved"]) == ("AA,33", False)
        assert "no longer in memory" in later.refusal(f"spots/{number}/point")


def test_the_user_s_own_work_in_a_library_of_format_1(tmp_path):
    with studying(shutil.copy(ROOT / "tests/stored/library-1.sqlite", tmp_path)) as study:
        assert study.get("hands/1/notes") == {"note": "Too loose?", "tags": ["study"]}
        assert [(each["answered"], each["missed"]) for each in study.get("drills")] == [(1, 1)]
        assert study.post("drills/ask", {"drill": {"of": "chart"}})["progress"]["answered"] == 1
        last = study.get("hands/-1")["decisions"][-1]
        assert (last["has_spot"], last["actions"][1]["frequency"]) == (True, 1)
        assert study.get("spots/1")["question"]["board"] == "Qh Jh Th 2c 7d"


def answered(study, drill, question, action):
    asked = study.post("drills/ask", {"drill": drill, "question": question})
    place = [each.split()[0] for each in asked["actions"]].index(action)
    return study.post("drills/answer", {"drill": drill, "question": question, "action": place})


def test_a_drill_of_a_spot_gives_each_decision_s_loss(study):
    drill = {"of": "spot", "spot": str(study.solved(RIVER))}
    checked, bet = (answered(study, drill, "AsAd: ", action) for action in ("check", "bet"))
    assert (checked["is_right"], checked["loss"]) == (False, pytest.approx(50, abs=2))
    assert (bet["is_right"], bet["loss"], bet["following"]) == (True, 0, None)
    dealt = {study.post("drills/ask", {"drill": drill})["question"][:4:2] for _ in range(30)}
    assert dealt <= {"AA", "33"}
    assert "no question" in study.refusal("drills/answer", {"drill": drill, "question": "QsQd: "})


def test_what_is_missed_comes_back_until_it_is_learnt(study, monkeypatch):
    drill, aces, rubbish = {"of": "chart"}, "AsAd: ", "7c2d: "

    def is_back_after(answers):
        for _ in range(answers):
            assert answered(study, drill, rubbish, "fold")["is_right"]
        asked = study.post("drills/ask", {"drill": drill})
        return asked["is_back"] and asked["question"] == aces

    assert answered(study, drill, aces, "fold")["loss"] > 5
    for gap in 3, 10:
        assert (is_back_after(gap - 1), is_back_after(1)) == (False, True)
        assert answered(study, drill, aces, "raise")["is_right"]
    assert not is_back_after(0)
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + 24 * 3600)
    assert is_back_after(0)
    assert answered(study, drill, aces, "raise")["progress"]["missed"] == 0
    with studying(study.library.path) as later:
        assert [(each["answered"], each["right"]) for each in later.get("drills")] == [(17, 16)]


def test_a_leak_lists_its_hands_and_deals_each_of_them_again(study):
    study.drop("a.txt", planted.folds_aces(5, 30))
    rows = study.get("hands", leak=FOLDING)["rows"]
    assert [row["hand"]["cards"] for row in rows] == ["AsAd"] * 5
    drill, questions = {"of": "mistakes", "leak": FOLDING}, set()
    for _ in rows:
        asked = study.post("drills/ask", {"drill": drill})
        assert asked["story"] == "You are BTN."
        questions.add(question := asked["question"])
        assert answered(study, drill, question, "raise")["is_right"]
    assert len(questions) == 5
    assert answered(study, drill, question, "fold")["loss"] == rows[0]["loss"]


@pytest.mark.parametrize("drill", [{"of": "table"}, {"of": "push", "stacks": "10 10"}])
def test_a_question_hides_its_answer_and_any_action_can_be_judged(study, drill):
    for _ in range(5):
        asked = study.post("drills/ask", {"drill": drill})
        assert "loss" not in str(asked | {"progress": ""})
        turn = {"drill": drill, "question": asked["question"]}
        places = range(len(asked["actions"]))
        assert min(study.post("drills/answer", turn | {"action": n})["loss"] for n in places) == 0
