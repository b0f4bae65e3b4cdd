import re
import shlex
import shutil
import sys

import pytest

from cardtable.isolation.linux import sandbox
from tests.support import EXAMPLES


@pytest.mark.parametrize(
    ("game", "path"), [("tricks", "a.py"), ("ship", "my bot"), ("holdem", "a.py")]
)
def test_a_starter_passes_the_check(cli, tmp_path, game, path):
    assert cli("new-bot", game, tmp_path / path).status == 0
    ran = cli("check", game, tmp_path / path, "--json")
    assert (ran.status, ran.json["legal"], ran.json["faults"]) == (0, True, [])
    assert cli("new-bot", game, tmp_path / path).refused("exists already")


@pytest.mark.skipif(not shutil.which("g++"), reason="there is no g++")
def test_the_cpp_starter_builds_and_plays(cli, tmp_path):
    cli("new-bot", "tricks", tmp_path / "carl", "--language", "cpp")
    source = tmp_path / "carl" / "bot.cpp"
    callbacks = """public:
        void notify_of_spare(Card card) override { std::cout << "spare " << card.text() << "\\n"; }
        void notify_of_trump(Suit suit) override { if (suit != Suit::hearts) throw 1; }
        std::string who_are_you() override { return "Carl \\"C\\""; }
    """
    source.write_text(source.read_text().replace("public:", callbacks))
    players = tmp_path / "carl", "random", "random"
    ran = cli("match", "tricks", *players, "--games", 30, "-o", "trump=hearts", "--json")
    assert (ran.json["players"][0]["name"], ran.json["players"][0]["faults"]) == ('Carl "C"', [])
    assert "| spare " in ran.err
    assert not (tmp_path / "carl" / "bot").exists()


OTHER_LANGUAGES = [
    pytest.param(language, marks=pytest.mark.skipif(not shutil.which(tool), reason=f"no {tool}"))
    for language, tool in [("java", "javac"), ("javascript", "node")]
]


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
@pytest.mark.long
def test_a_starter_in_another_language_passes_the_check(cli, tmp_path, language):
    assert cli("new-bot", "holdem", tmp_path / "b", "--language", language).status == 0
    level = "auto" if sandbox.why_not() else "require"
    ran = cli("check", "holdem", tmp_path / "b", "--sandbox", level, "--json")
    assert (ran.status, ran.json["faults"]) == (0, [])


@pytest.mark.parametrize("language", OTHER_LANGUAGES)
def test_such_a_starter_reads_its_view_prints_freely_and_reports_a_crash(cli, tmp_path, language):
    file, mistake = {
        "java": (
            "MyBot.java",
            'System.out.println(view); if (view.get("hand").asTexts().size() == 20) '
            'throw new Error("Zo\u00eb \\"" + view.get("seat").asInt());',
        ),
        "javascript": (
            "bot.js",
            "console.log(JSON.stringify(view)); "
            'if (view.hand.length === 20) throw new Error(`Zo\u00eb "${view.seat}`);',
        ),
    }[language]
    cli("new-bot", "tricks", tmp_path / "b", "--language", language)
    path = tmp_path / "b" / file
    path.write_text(
        path.read_text().replace("return choices", f"{mistake} return choices"), "utf-8"
    )
    flags = "--games", 2, "--seed", 1, "--workers", 1, "--json"
    ran, again = (cli("match", "tricks", path.parent, "random", *flags) for _ in range(2))
    (faults,) = ran.json["players"][0]["faults"]
    assert (faults["kind"], faults["count"]) == ("crash", 2)
    assert faults["message"].endswith('Error: Zo\u00eb "0')
    assert file in ran.err
    views = [re.findall(r'\| (\{"seat.*)', each.err) for each in (ran, again)]
    assert views[0] == views[1] != []  # Its generator is seeded.


@pytest.mark.parametrize("language", ["python", "java", "javascript"])
def test_a_starter_for_a_game_in_a_file_names_that_file(cli, tmp_path, monkeypatch, language):
    shutil.copy(EXAMPLES / "hearts.py", tmp_path / "my game.py")
    monkeypatch.chdir(tmp_path)
    ran = cli("new-bot", "my game.py:Hearts", "b", "--language", language)
    command = "cardtable check 'my game.py:Hearts'"
    assert ran.out.endswith(f"Next: {command} b\n")
    assert any(command in file.read_text() for file in (tmp_path / "b").iterdir())


def test_any_program_can_speak_the_protocol(cli, write, tmp_path):
    program = """
        import json, sys
        for line in sys.stdin:
            message = json.loads(line)
            assert "python" not in message and "424242" not in line
            reply = {"id": message["id"], "protocol": 1}
            if "choices" in message:
                reply["action"] = message["choices"][-1]
            print("a stray line")
            print(json.dumps(reply))
    """
    write("raw/source", program)
    write("raw/bot.toml", f"build = 'cp source built'\nrun = [{sys.executable!r}, 'built']")
    ran = cli(
        "match", "holdem", tmp_path / "raw", "random", "--games", 6, "--seed", 424242, "--json"
    )
    assert ran.json["players"][0]["faults"] == []


@pytest.mark.parametrize(
    ("manifest", "reason"),
    [
        ("build = 'echo error: no such thing; false'\nrun = 'true'", "error: no such thing"),
        ("build = 'sleep 60'\nrun = 'true'", "its build took longer"),
        ("build = 'rm bot.toml'\nrun = 'true'", "changed bot.toml"),
        ("run = ['./missing']", "exited with status"),
        ('run = \'echo {\\"id\\":0,\\"protocol\\":2}; sleep 9\'', "protocol 2"),
        ("run = 5", "must be a command"),
        ("rnu = 'x'", "needs a command"),
        ("run = ", "not valid TOML"),
        pytest.param("a" + ".a" * 40_000 + " = 1", "not valid TOML", id="a key of 40,000 parts"),
    ],
)
def test_a_folder_that_cannot_start_says_why(cli, write, manifest, reason):
    ran = cli(
        "check", "tricks", write("raw/bot.toml", manifest).parent, "--start-time", 1, "--json"
    )
    (fault,) = ran.json["faults"]
    assert (ran.status, ran.json["legal"], fault["kind"]) == (1, False, "start")
    assert reason in fault["message"]


@pytest.mark.parametrize(
    ("game", "mistake"),
    [
        ("tricks", "assert not view.spares"),
        ("tricks", "view.trick and max(c for c in view.hand if c.suit == view.trick[0].suit)"),
        ("holdem", "assert view.stacks[view.seat] > 3"),
    ],
)
def test_check_finds_a_rare_mistake_and_its_command_repeats_it(cli, write, game, mistake):
    source = f"""
        from cardtable import Player
        class Bot(Player):
            def choose(self, view, choices):
                {mistake}
                return choices[0]
    """
    ran = cli("check", game, write("my bot.py", source), "--seed", 1, "--json")
    (fault,) = ran.json["faults"]
    assert (ran.status, fault["kind"]) == (1, "crash")
    assert mistake in fault["log"]
    again = cli(*shlex.split(fault["repeat"])[1:], "--json")
    assert again.json["players"][0]["faults"][0]["message"].endswith(fault["message"])


def test_check_teaches(cli, write):
    assert "answer in choices" in cli("check", "tricks", EXAMPLES / "class" / "revoker.py").out
    out = cli("check", "tricks", write("bot.py", "def oops(:\n")).out
    assert "def oops(:" in out
    assert "SyntaxError" in out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("new-bot two-match a.py", "no choices"),
        ("new-bot tricks a.py --language cpp", "name a folder"),
        ("check tricks nowhere.py", "cannot read"),
        ("check tricks random --move-time 0", "above 0"),
        ("check tricks random --move-time nan", "not a number"),
        ("compare tricks random random --margin 0", "above 0"),
        ("match tricks random random --in-process --sandbox require", "one or the other"),
    ],
)
def test_bad_input(cli, tmp_path, monkeypatch, arguments, reason):
    monkeypatch.chdir(tmp_path)
    assert cli(*arguments.split()).refused(reason)
