"""Whose work is whose, and who may be given a 0, from each site's own forms."""

import os
import subprocess

import pytest

from tests.course.support import CRASH, HIGH, LAST, LOW, QUICK, STARTER, contents, lay_out

CANVAS = """Student,ID,Section,Group,Bot (77)
    Points Possible,,,,10.00
"Lee, Ann",14,A,{},
"Wu, Ben",15,A,{},
"Fox, Cy",16,A,{},
"Roe, Di",17,A,{},
"""
MOODLE = """Identifier,Full name,Status,Group,Grade,Maximum Grade
Participant 14,Ann Lee,Submitted for grading,{},,10.00
Participant 15,Ben Wu,Submitted for grading,{},,10.00
Participant 16,Cy Fox,Submitted for grading,{},,10.00
Participant 17,Di Roe,No submission,{},,10.00
"""
GERMAN = """ID;Vollständiger Name;Stand;Gruppe;Bewertung;Bestwertung;Feedback
Teilnehmer/in14;Ann Lee;Abgegeben - 2 Stunden 5 Minuten zu spät;Eulen;;10,00;
Teilnehmer/in15;Ben Wu;Abgegeben - Verlängert bis: 3 März 2026, 12:00;Eulen;;10,00;
Teilnehmer/in16;Cy Fox;Abgegeben;Team - 2 Lerchen;;10,00;
Teilnehmer/in17;Di Roe;Keine Abgabe - Überfällig seit: 2 Tage;Meisen;;10,00;
"""
BLIND = "Identifier,Status,Grade,Maximum Grade\n" + "".join(
    f"Participant {number},,,10.00\n" for number in range(14, 18)
)
OWN = "Name,ID,Team,Grade\nAnn Lee,14,{},\nBen Wu,15,{},\nCy Fox,16,{},\nDi Roe,17,{},\n"
LOGINS = "identifier,github_username\nAnn,ann\nBen,benw\nCy,cy-2\nDi,di\n"
GRADES = "roster_identifier,github_username,student_repository_name,group_name\n"
GRADES += "Ann,ann,bot-ann-1,\nBen,ben,org/bot-old-name,\nCy,cy,bot-cy,\nDi,di,bot-di,\n"
NO_GROUPS, PAIRS = [""] * 4, ["Owls", "Owls", "Larks", "Larks"]
FILE = "_assignsubmission_file"

CLASSES = {
    "Canvas's groups without their members": (
        {"owls_14_1_bot.py": LOW, "larks_16_2_bot.py": CRASH},
        CANVAS.format(*NO_GROUPS),
        [10, None, 0, None],
    ),
    "a group whose members are named only in part": (
        {"owls_14_1_bot.py": LOW, "larks_16_2_bot.py": CRASH},
        CANVAS.format("Owls", "", "Larks", "Larks"),
        [10, None, 0, 0],
    ),
    "groups that are known by their numbers": (
        {"team_1_15_900_bot.py": LOW, "projectgroup2_LATE_16_901_bot.py": HIGH},
        CANVAS.format("team_1.", "Team_1", "2", "3"),
        [10, 10, 9, 0],
    ),
    "tutorial groups, and the test student": (
        {"leeann_14_1_2_bot.py": LOW, "wuben_15_2_bot.py": HIGH, "studenttest_9_3_bot.py": LOW},
        CANVAS.format("A", "A", "A", "B"),
        [10, 10, 0, 0],
    ),
    "work from someone who is not in the class": (
        {"leeann_14_1_bot.py": LOW, "guest_99_2_bot.py": HIGH, "foxcy_16_3_bot.py": STARTER},
        CANVAS.format(*NO_GROUPS),
        [10, None, None, None, 10],
    ),
    "anonymous grading": (
        {"anon_aB3x9_1_bot.py": LOW, "LATE_anon_12345_2_bot-1.py": HIGH},
        CANVAS.replace("Group", "Anonymous ID").format("12345", "aB3x9", "q1111", "q2222"),
        [9, 10, 0, 0],
    ),
    "Moodle's group numbers without the groups": (
        {f"Owls_16{FILE}/bot.py": LOW, f"Ann Lee_14{FILE}/bot.py": HIGH},
        MOODLE.format(*NO_GROUPS),
        [10, None, None, None, 10],
    ),
    "Moodle's default group, and flat files": (
        {f"Default group{FILE}_bot.py": LOW, f"Team B_14{FILE}_bot.py": CRASH},
        MOODLE.format("Default group", "Default group", "Team_B", "Team_C"),
        [10, 10, 0, 0],
    ),
    "work that is not in the download": (
        {f"alee Ann Lee_14{FILE}/bot.py": LOW, f"Ben Wu_15{FILE}_/bot.py": HIGH},
        MOODLE.format(*NO_GROUPS),
        [10, 10, None, 0],
    ),
    "groups and late work in German": (
        {f"Eulen_16{FILE}/bot.py": LOW, f"Team - 2 Lerchen_17{FILE}/bot.py": LOW},
        GERMAN,
        [9, 10, 10, 0],
    ),
    "hidden identities": (
        {f"Participant_15{FILE}/bot.py": LOW, f"Participant_17{FILE}/bot.py": HIGH},
        BLIND,
        [0, 10, 0, 10],
    ),
    "a clone with a suffix": (
        {"bot-benw-1/bot.py": LOW, "bot-cy-2/bot.py": HIGH},
        LOGINS,
        [0, 10, 10, 0],
    ),
    "repositories by name, and one that was not cloned": (
        {"bot-ann-1/bot.py": LOW, "bot-old-name/bot.py": HIGH, "bot-cy/bot.py": STARTER},
        GRADES,
        [10, 10, 0, None],
    ),
    "one file under a team's name, and one under a member's": (
        {"owls.py": LOW, "Cy Fox (16).py": HIGH},
        OWN.format(*PAIRS),
        [10, 10, 10, None],
    ),
    "a file that is nobody's": (
        {"14.py": LOW, "15.py": HIGH, "cy.docx": ""},
        OWN.format(*NO_GROUPS),
        [10, 10, None, None],
    ),
    "an archive that we cannot open, and one that nobody could": (
        {"14.py": LOW, "15.py": HIGH, "16.rar": "", "17.zip": "no"},
        OWN.format(*NO_GROUPS),
        [10, 10, None, 0],
    ),
}


@pytest.fixture
def played(cli, tmp_path):
    def run(files, book, *collecting):
        lay_out(tmp_path, {"book.csv": book, "scheme.toml": "legal = 10\nlate = 1"})
        download, entries = lay_out(tmp_path / "download", files), tmp_path / "entries"
        assert cli("collect", download, "--out", entries, *collecting).status == 0
        league = cli("league", "tricks", entries, "--out", tmp_path / "r", "--games", 2, *QUICK)
        assert league.status == 0
        flags = "--out", tmp_path / "m.csv", "--scheme", tmp_path / "scheme.toml", "--json"
        return lambda *more: cli("grade", tmp_path / "r", *flags, *more)

    return run


def points(ran):
    return [each["points"] for each in ran.json["grades"]]


@pytest.mark.parametrize("name", CLASSES)
def test_a_mark_goes_only_to_those_who_are_known_to_have_earned_it(played, tmp_path, name):
    files, book, marks = CLASSES[name]
    grade = played(files, book, "--roster", tmp_path / "book.csv")
    assert sorted(points(grade()), key=str) == sorted(marks, key=str)
    assert points(grade("--gradebook", tmp_path / "book.csv")) == marks


def test_the_teacher_hears_why_no_zero_was_given(played, tmp_path):
    files, book, _ = CLASSES["Canvas's groups without their members"]
    ran = played(files, book)("--gradebook", tmp_path / "book.csv")
    assert points(ran) == [10, None, 0, None]
    assert "owls seems to be a group, whose members are not known" in ran.err
    assert '"Wu, Ben",15,A,,\n' in (tmp_path / "m.csv").read_text()


def test_anonymous_work_is_never_matched_by_chance(played, tmp_path):
    files = {"anon_00014_1_bot.py": LOW, "LATE_anon_x7Yq2_2_bot.py": HIGH}
    grade = played(files, CANVAS.format(*NO_GROUPS))
    assert grade("--gradebook", tmp_path / "book.csv").refused("anonymous")
    assert {g["id"]: g["points"] for g in grade().json["grades"]} == {"00014": 10, "x7Yq2": 9}


@pytest.mark.parametrize("name", ["clones", "clones.zip"])
def test_a_clone_is_late_if_its_work_was_committed_late(cli, tmp_path, name):
    def commit(login, day, files, author="Student"):
        clone = lay_out(tmp_path / "clones" / f"bot-{login}", files)
        git = ["git", "-C", clone, "-c", f"user.name={author}", "-c", "user.email=a@example.org"]
        when = os.environ | {"GIT_COMMITTER_DATE": f"2026-03-0{day}T12:00:00Z"}
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "Work"]):
            subprocess.run([*git, *words], check=True, env=when)

    for login, code in {"ann": LOW, "ben": HIGH, "cy": LAST}.items():
        commit(login, 1, {"bot.py": code})
    commit("ben", 3, {"bot.py": HIGH + "# Better\n"})
    commit("cy", 3, {"README.md": "Thanks"})
    commit("cy", 4, {"grading.yml": "a"}, author="github-classroom[bot]")
    lay_out(tmp_path / "clones.zip", contents(tmp_path / "clones"))
    ran = cli("collect", tmp_path / name, "--out", tmp_path / "e", "--due", "2026-03-02", "--json")
    assert [each["late"] for each in ran.json["entrants"]] == [False, True, False]
    assert not list((tmp_path / "e").rglob(".git"))
