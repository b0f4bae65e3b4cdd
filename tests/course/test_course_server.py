"""The course's parts, driven by hand: links, limits, freezing, kits and other games."""

import io
import random
import re
import shutil
import ssl
import subprocess
import time
import zipfile
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from cardtable.course.handouts import kit_files
from cardtable.course.keeping.bouts import KEPT, BoutReport
from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.versions import UploadVerdict
from cardtable.course.running.rounds import freeze_what_is_due, stage_final
from cardtable.course.running.service import CourseService
from cardtable.course.running.standings import Rung
from cardtable.course.running.turns import Turns
from cardtable.course.site import students, teacher
from cardtable.course.site.app import course_app
from cardtable.course.totals import CourseMarks
from tests.course.hosting import ROSTER, change, found, moment, needs_sandbox, served
from tests.course.support import CRASH, FIRST, LAST, QUICK, bot, lay_out, zipped
from tests.support import ROOT

pytestmark = needs_sandbox


@pytest.fixture
def opened(tmp_path):
    """A course whose threads do not run, so that a test takes each step itself."""
    with ExitStack() as stay:

        def open_course(game="tricks", **settings):
            folder, paths = found(tmp_path, game, **settings)
            course = stay.enter_context(closing(Course(folder)))
            service = stay.enter_context(CourseService(course, workers=1))
            return service, stay.enter_context(TestClient(course_app(service))), paths

        yield open_course


def hand_in(service, site, path, content, name="bot.py"):
    number = site.post(f"{path}/versions", params={"name": name}, content=content).json()["version"]
    service._check_an_upload()
    return site.get(f"{path}/versions/{number}").json()


def play(service, bouts):
    service._rate_at = 0
    service._rate()
    turns = iter(range(bouts))
    service._ladder.play(lambda: next(turns, None) is not None, lambda: False)
    service._rate_at = 0
    service._rate()


def play_sittings(service):
    freeze_what_is_due(service.course, time.time())
    for sitting in service.course.sittings.latest().values():
        if not sitting.is_played:
            service._play(sitting)


def test_no_route_gives_away_anything_to_the_wrong_link(opened, cli):
    service, site, paths = opened(
        games=2, limits={"block": 2}, baselines=["random"], scheme={"legal": 73}
    )
    ann, cy, secret = paths["11"], paths["13"], "print('SECRET')"
    hand_in(service, site, ann, bot("choices[0]", secret))
    hand_in(service, site, ann, bot("choices[1]", secret))
    hand_in(service, site, cy, LAST)
    alias = service.course.people.members()[0].alias
    assert site.post(f"{cy}/challenges", params={"rival": alias}).is_success
    play(service, 3)
    change(service.course.folder, rounds=[{"name": "One", "due": moment()}])
    service.course.refresh()
    play_sittings(service)
    members = service.course.people.members()
    anns, cys = (service.course.bouts.of_entry(members[n].entry)[0].id for n in (0, 2))
    assert "SECRET" in site.get(f"{ann}/bouts/{anns}/log").text
    assert "SECRET" in site.get(f"{ann}/rounds/1").text
    (sitting,) = service.course.sittings.latest().values()
    withdrawn = paths["15"]
    assert cli("course", "link", service.course.folder, "Ed", "--withdraw").status == 0

    def answers(routes, token, **parts):
        parts = {"language": "python", "which": "all", "start": 0, "stop": 5, "number": 1} | parts
        parts["match"] = 0
        query = {
            "size": 1,
            "name": "a.py",
            "rival": "random",
            "action": "2c",
            "after": 0,
            "paused": 1,
        }
        for template, methods in all_paths(routes).items():
            for method in methods:
                path = template.format(token=token[3:], **parts)
                yield template, site.request(method, path, params=query)

    assert len(all_paths(students.routes)) > 20
    for routes, tokens in [
        (students.routes, [paths["teacher"], withdrawn, "/s/" + "0" * 32]),
        (teacher.routes, [ann, cy]),
    ]:
        for token in tokens:
            for template, answer in answers(routes, token, version=1, bout=anns):
                assert answer.status_code == 404, template
    for template, answer in answers(students.routes, cy, version=2, bout=anns):
        if re.search("{version}|{bout}", template):
            assert answer.status_code == 404, template
    everything = [*answers(students.routes, cy, version=1, bout=cys)]
    everything += [(path, site.get(path)) for path in ("/", "/api/standings")]
    for template, answer in everything:
        assert answer.status_code < 500, template
        assert not re.search(rf"SECRET|\bAnn\b|{sitting.summary().results.seed}", answer.text)
    stored = (service.course.folder / "course.sqlite").read_bytes()
    assert not any(path[3:].encode() in stored for path in paths.values())
    renewed = cli("course", "link", service.course.folder, "15").out.strip()
    assert "For <bdi>Ed" in site.get(renewed[renewed.index("/s/") :]).text


def all_paths(routes):
    (app := FastAPI()).include_router(routes)
    return app.openapi()["paths"]


def test_limits_refuse_and_lose_nothing(opened):
    limits = {"upload_megabytes": 1, "disk_megabytes": 1, "uploads_an_hour": 2}
    service, site, paths = opened(limits=limits | {"challenges_an_hour": 1})
    cy, upload = paths["13"], paths["13"] + "/versions?name=../../<b>.py"
    assert "at most 1 MB" in site.post(upload, content=bytes(2**20 + 1)).text
    assert "at most 1 MB" in site.post(upload, content=iter([bytes(2**20 + 1)])).text
    assert hand_in(service, site, cy, (FIRST + "#" * 300_000).encode("utf-16"))["accepted"]
    assert "for each student" in site.post(upload, content=bytes(2**19)).text
    assert len(list((service.course.folder / "uploads").iterdir())) == 1
    assert site.post(upload, content=LAST).json()["version"] == 2
    assert "2 uploads an hour" in site.post(upload, content=LAST).text
    assert "<b>.py" not in site.get(cy).text
    assert [site.post(f"{cy}/challenges?rival=random").status_code for _ in "ab"] == [200, 429]


def test_what_is_no_bot_is_refused_with_its_reason(opened):
    service, site, paths = opened(expert="refuse")
    for name, content, reason in [
        ("a.zip", b"PK\3\4 cut short", "cannot be unpacked"),
        ("a.zip", zipped({"../bot.py": FIRST}), "outside its folder"),
        ("a.zip", zipped({"a.py": FIRST, "b.py": LAST}), "several bots"),
        ("a.zip", zipped({"bot.toml": 'run = ["nonesuch-24"]'}), "this server lacks"),
        ("essay.pdf", b"%PDF", "no Python with a subclass"),
        ("a.py", bot("choices[0]", "from cardtable import advise"), "expert"),
    ]:
        receipt = hand_in(service, site, paths["13"], content, name)
        assert reason in receipt["faults"][0]["message"]
        assert (receipt["accepted"], receipt["counts"]) == (False, None)
    assert site.post(f"{paths['13']}/versions/1/choose").status_code == 409


def test_what_counted_at_the_date_is_frozen_and_old_games_are_pruned(opened):
    service, site, paths = opened()
    course, cy = service.course, paths["13"]
    for _ in "ab":
        site.post(f"{cy}/versions?name=bot.py", content=FIRST)
    first, second = course.versions.waiting()
    course.versions.set_verdict(first, UploadVerdict())
    site.post(f"{cy}/versions/1/choose")
    due = moment()
    change(course.folder, rounds=[{"name": "One", "due": due}], teams={"New": [13, 14]})
    course.refresh()
    assert site.get(f"{cy}/versions/2").status_code == 404  # It is not the new team's.
    change(course.folder, teams={})
    course.refresh()
    freeze_what_is_due(course, time.time())
    assert not course.sittings.latest()  # One that was in time has yet to be checked.
    course.versions.set_verdict(second, UploadVerdict())
    site.post(f"{cy}/versions/2/choose")
    freeze_what_is_due(course, time.time())
    (sitting,) = course.sittings.latest().values()
    assert sitting.frozen.versions == {first.entry: first.id}
    assert course.versions.counting()[first.entry].id == second.id
    later = moment()
    for extended in ["Ed"], ["Ed", "Cy"]:  # The second is granted when its date has been frozen.
        extensions = dict.fromkeys(extended, later)
        change(course.folder, rounds=[{"name": "One", "due": due, "extensions": extensions}])
        course.refresh()
        freeze_what_is_due(course, time.time())
    versions = [each.frozen.versions[first.entry] for each in course.sittings.latest().values()]
    assert versions == [first.id, second.id]

    with course.database.transaction():
        for number in range(KEPT):
            version = replace(first, id=100 + number)
            for _ in range(9):
                course.bouts.keep_sample(version, -1, "random", BoutReport(1, 0, "", ["{}"]))
    assert len(course.bouts.of_entry(first.entry)) == KEPT


def test_changing_teams_loses_no_work_and_gives_away_none(opened):
    service, site, paths = opened()
    course = service.course

    def accept(student, content):
        site.post(f"{paths[student]}/versions?name=bot.py", content=content)
        course.versions.set_verdict(*course.versions.waiting(), UploadVerdict())

    def after(**teams):
        change(course.folder, teams=teams)
        course.refresh()
        counting = course.versions.counting()
        files = {e: course.versions.path_of(version).read_text() for e, version in counting.items()}
        return {m.person.name: (m.alias, files.get(m.entry)) for m in course.people.members()}

    for student, content in ("11", "ann"), ("13", "cy"), ("13", "cy again"), ("15", "ed"):
        accept(student, content)
    site.post(f"{paths['13']}/versions/1/choose")
    before = after(Larks=[11, 12])
    assert after(Swifts=[11, 12, 16])["Fay"] == before["Ann"]
    now = after(Swifts=[11, 12], Owls=[13, 15])
    assert (now["Cy"][1], now["Fay"]) == ("ed", before["Fay"])
    assert site.get(f"{paths['15']}/versions/1/file").text == "cy"
    now = after()
    assert [now[name][1] for name in ("Ann", "Ben", "Cy")] == ["ann", None, "cy"]
    assert now["Cy"] == before["Cy"]
    names = zipfile.ZipFile(io.BytesIO(site.get(paths["teacher"] + "/everything.zip").content))
    assert sum(name.startswith("uploads/") for name in names.namelist()) == 4


def test_every_match_can_be_shown_and_a_renamed_round_keeps_its_results(opened):
    settings = {"baselines": ["random"], "scheme": {"legal": 10}, "limits": {"block": 1}}
    service, site, paths = opened(games=2, final={"games": 2}, **settings)
    for student in "11", "13", "14":
        hand_in(service, site, paths[student], FIRST)
    play(service, 5)
    stage_final(service.course, service.standings)
    due, played = moment(), []
    for name in "One", "Week 1":
        change(service.course.folder, rounds=[{"name": name, "due": due}])
        service.course.refresh()
        play_sittings(service)
        played.append([each.id for each in service.course.sittings.latest().values()])
    assert played[0] == played[1]
    (link,) = re.findall(r'href="([^"]+/before/[0-9]+)"', site.get(paths["teacher"]).text)
    shown = site.get(link + "/watched").json()["final"]
    (pairing,) = service.course.sittings.final().summary().knockout.rounds[0].pairings
    assert (tuple(shown["names"]), shown["honour"]) == (pairing.players, "Goes through")
    assert tuple(shown["scores"][-1]) == pairing.stages[-1].wins
    assert site.get(paths["teacher"] + "/final/before/2").status_code == 404


def test_the_page_says_how_to_check_the_kit_of_an_own_game(opened, cli, tmp_path, monkeypatch):
    _, site, paths = opened(str(ROOT / "examples/hearts.py"))
    kit = site.get(f"{paths['13']}/kits/python.zip").content
    zipfile.ZipFile(io.BytesIO(kit)).extractall(tmp_path / "home")
    monkeypatch.chdir(tmp_path / "home")
    command = re.search("<code>cardtable (check .*?)</code>", site.get(paths["13"]).text)[1]
    assert cli(*command.split()).status == 0


@pytest.mark.parametrize("game", ["spades", "holdem"])
@pytest.mark.long
def test_other_games_from_the_ladder_to_weighted_marks_and_the_final(opened, game):
    settings = {"baselines": ["random"], "scheme": {"legal": 10}, "limits": {"block": 1}}
    service, site, paths = opened(game, games=2, final={"games": 2}, **settings)
    assert hand_in(service, site, paths["11"], FIRST)["accepted"]
    rounds = [{"name": "One", "due": moment()}]
    assert hand_in(service, site, paths["13"], LAST)["accepted"]
    change(service.course.folder, rounds=[*rounds, {"name": "Two", "due": moment(), "weight": 3}])
    service.course.refresh()
    assert site.post(f"{paths['13']}/challenges?rival=random").is_success
    play(service, 4)
    stage_final(service.course, service.standings)
    play_sittings(service)
    marks = CourseMarks(service.course)
    assert [marks.grade(member).points for member in marks.members] == [10, 10, 7.5, 0, 0, 0]
    shown = site.get(paths["teacher"] + "/final/games/watched").json()
    (pairing,) = service.course.sittings.final().summary().knockout.rounds[-1].pairings
    assert tuple(shown["final"]["scores"][-1]) == pairing.stages[-1].wins
    bout = service.course.bouts.of_entry(marks.members[2].entry)[0]
    sat = service.course.bouts.records(bout)[0].players
    assert sat == (marks.members[2].alias, "random") * (2 if game == "spades" else 1)
    turn = site.post(f"{paths['13']}/play/new").json()
    assert (
        "not allowed" in site.post(f"{paths['13']}/play/move?action=x&after={turn['moves']}").text
        or not turn["turn"]
    )
    for page in "", "/likenesses", "/marks.csv", "/everything.zip", "/sittings/2":
        assert site.get(paths["teacher"] + page).is_success, page


@pytest.mark.skipif(not shutil.which("g++"), reason="there is no g++")
def test_the_cpp_kit_plays_any_game_and_unchanged_earns_nothing(opened):
    service, site, paths = opened("holdem")
    files = kit_files(service.course, "cpp")
    files["bot.toml"] = files["bot.toml"].replace("-O2", "-O0")
    receipt = hand_in(service, site, paths["13"], zipped(files), "kit.zip")
    assert receipt["accepted"]
    assert "unchanged kit" in receipt["notes"][0]


@pytest.mark.skipif(not shutil.which("node"), reason="there is no Node")
def test_who_are_you_names_a_kit_s_bot_in_a_match(opened, cli, tmp_path):
    lay_out(tmp_path / "kit", kit_files(opened()[0].course, "javascript"))
    assert "MyBot" in cli("match", "tricks", tmp_path / "kit", "random", "--games", 2).out


def test_other_commands_read_the_settings(cli, tmp_path, monkeypatch):
    folder, _ = found(tmp_path, options={"players": 3}, games=6, scheme={"legal": 7})
    with closing(Course(folder)) as course:
        lay_out(tmp_path / "kit", kit_files(course, "python"))
    ran = cli("check", "tricks", tmp_path / "kit", *QUICK)
    assert (ran.json["legal"], "-o players=3 --move-time 1" in ran.err) == (True, True)
    lay_out(folder / "entries", {"ann.py": FIRST, "ben.py": CRASH})
    monkeypatch.chdir(folder)
    players = cli("league", "tricks", "entries", "--out", "results", *QUICK).json["players"]
    assert {each["name"] for each in players if each["baseline"]} == {"random", "heuristic"}
    grades = cli("grade", "results", "--out", "marks.csv", "--json").json["grades"]
    assert [each["points"] for each in grades] == [7, 0]
    feedback = (folder / "results/feedback/ben.html").read_text()
    assert re.search("It crashed instead of moving.*The referee played .. for it.* lost", feedback)
    assert "One of your better games" not in feedback


def test_a_course_of_the_first_format_opens(tmp_path):
    folder = shutil.copytree(ROOT / "tests/stored/course-1", tmp_path / "course")
    with closing(Course(folder)) as course:
        (version,) = course.versions.counting().values()
        assert course.versions.path_of(version).read_text().split() == FIRST.split()
        assert [each.team for each in course.people.teammates(version.entry)] == ["Larks"] * 2
        assert course.bouts.records(course.bouts.of_entry(version.entry)[0])[0].game == "tricks"
        assert [each.points for each in CourseMarks(course).grades(None, None)] == [
            9,
            9,
            0,
            0,
            0,
            0,
        ]


def test_bad_input_is_named(cli, write, tmp_path, monkeypatch):
    folder, _ = found(tmp_path)
    new = ["course", "new", tmp_path / "other", "--roster", tmp_path / "roster.csv", "--game"]
    assert cli(*new, "trick").refused("did you mean tricks")
    assert cli(*new, "two-match").refused("no rivals")
    assert cli(*new, "tricks", "--address", "bots.example").refused("https://")
    write("roster.csv", ROSTER + "Again,11,\n")
    assert cli(*new, "tricks").refused("'11' 2 times")
    assert not (tmp_path / "other").exists()
    assert cli("course", "serve", tmp_path).refused("holds no course")
    assert cli("course", "serve", folder, "--host", "0.0.0.0").refused("--cert")
    assert cli("course", "serve", folder, "--cert", "a.pem").refused("both")
    assert cli("course", "backup", folder, "--out", tmp_path / "roster.csv").refused("exists")
    assert cli("grade", folder, "--out", tmp_path / "marks.csv").refused("no round")
    assert cli("submit", tmp_path / "roster.csv", "bots.example").refused("no student's link")
    with monkeypatch.context() as patch:
        patch.setattr("cardtable.isolation.linux.sandbox.why_not", lambda: "it is absent")
        patch.setattr("cardtable.isolation.portable.component.why_not", lambda: "so is this")
        assert cli("course", "serve", folder, "--port", 0).refused("needs a sandbox")
    text = (folder / "course.toml").read_text()
    for wrong, words in [
        ({"teams": {"A": ["Anne"]}}, "no student has"),
        ({"teams": {"A": [11], "B": ["Ann"]}}, "two teams"),
        ({"rounds": [{"name": "A", "due": "Friday"}]}, "write a time"),
        ({"limits": {"move_tim": 1}}, "move_tim"),
        ({"baselines": ["random"]}, "no baseline"),
    ]:
        (folder / "course.toml").write_text(text)
        change(folder, **wrong)
        assert cli("course", "serve", folder, "--port", 0).refused("course.toml", words)


@pytest.mark.skipif(not shutil.which("openssl"), reason="there is no openssl")
def test_both_servers_speak_https(tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    making = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    making += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*making.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=cert)
    for command in ["serve", "--data", tmp_path], ["course", "serve", found(tmp_path)[0]]:
        with served(*command, "--cert", cert, "--key", key, verify=trust) as site:
            assert site.address.startswith("https://127.0.0.1:")
            assert "frame-ancestors" in site.get("/").headers["content-security-policy"]


def test_new_versions_go_first_and_a_slow_one_gets_no_more_time(opened):
    service, site, paths = opened()
    site.post(f"{paths['13']}/versions?name=bot.py", content=FIRST)
    (version,) = service.course.versions.waiting()

    def rung(player, pace):
        return Rung(player, "", replace(version, entry=player, pace=pace), None)

    rungs = {-1: Rung(-1, "", None, None), 1: rung(1, 20)} | {
        n: rung(n, 0.01) for n in range(2, 20)
    }
    (turns := Turns(random.Random(1))).update(rungs)
    pairs = [turns.next_pair() for _ in range(2000)]
    assert sum(1 in pair for pair in pairs) < 15
    assert min(sum(pair[0] == n for pair in pairs) for n in range(2, 20)) > 60
    turns.update(rungs | {20: rung(20, 0.01)})
    assert (20, -1) in [turns.next_pair() for _ in "ab"]
