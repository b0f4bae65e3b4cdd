import signal

import pytest

from cardtable.poker import open_solution
from tests.support import Keyboard

SPOT = ["solve", "spot", "AA,JTs:0.5,54s", "KK:0.7,AQs,98s", "--board", "Qh9d3h3d"]
SPOT += ["--pot", 30, "--stack", 70, "--bets", "50%", "--raises", "all-in"]


def test_a_spot_is_solved_saved_and_opened_at_a_line(cli, tmp_path):
    ran = cli(*SPOT, "--accuracy", "1%", "--out", tmp_path / "spot", "--json")
    assert "MB of memory" in ran.err
    assert ran.json["exploitability"] <= 0.01
    assert [each["action"] for each in ran.json["actions"]] == ["check", "bet 15"]
    assert cli("solve", "open", tmp_path / "spot", "--json").json == ran.json
    later = cli("solve", "open", tmp_path / "spot", "--line", "Bet 15, call, Js")
    assert "Board Qh 9d 3h 3d Js, pot 60, after bet 15, call, Js" in later.out
    assert "OOP to act: check" in later.out


def test_mistakes_are_named_before_the_wait(cli, tmp_path):
    assert cli(*SPOT, "--line", "raise").refused("bet 15")
    assert cli(*SPOT, "--lock", "bet 15: raise = JJ").refused("IP is to act")
    assert cli(*SPOT, "--whole").refused("--out")
    assert cli(*SPOT, "--report", tmp_path / "no" / "page.html").refused("cannot write")
    assert cli(*SPOT, "--accuracy", "0.5").refused("0.5%")
    assert cli("solve", "open", __file__).refused("no saved solution")
    assert cli("solve", "game", "kuhn", "--out", tmp_path / "bot.txt").refused(".py")


def test_ctrl_c_keeps_the_result_so_far(tmp_path):
    wide = ["solve", "spot", "40%", "40%", "--board", "Qh9d3h4c", "--pot", 30, "--stack", 200]
    with Keyboard(*wide, "--accuracy", 0.00001, "--out", tmp_path / "spot") as keyboard:
        keyboard.read_to("%. Ctrl-C")
        keyboard.process.send_signal(signal.SIGINT)
        keyboard.read_to("Exploitability:")
        assert keyboard.process.wait(60) == 130
    assert open_solution(tmp_path / "spot").iterations >= 10


def test_a_solved_game_is_a_bot_that_plays_in_its_own_process(cli, tmp_path):
    bot = tmp_path / "solved.py"
    assert "worth -0.05" in cli("solve", "game", "kuhn", "--out", bot).out
    exact = cli("solve", "game", "kuhn", "--bot", bot, "--in-process", "--json").json
    assert (exact["games"], exact["exploitability"] < 0.001) == (0, True)
    watched = cli("solve", "game", "kuhn", "--bot", bot, "--games", 600, "--seed", 1, "--json").json
    assert (watched["games"], watched["at_least"] < 0.05) == (600, True)


def test_each_action_has_its_value_in_the_terminal_and_in_json(cli):
    asked = *SPOT, "--line", "bet 15", "--hands", "AsQs"
    (hand,) = cli(*asked, "--json").json["hands"]
    (row,) = [line.split() for line in cli(*asked).out.splitlines() if line.startswith("AsQs")]
    assert [*map(float, row[5::2])] == pytest.approx(hand["action_evs"], abs=0.006)
    assert hand["action_evs"][0] == 0 != hand["action_evs"][1]
    assert "solved again" in cli(*SPOT, "--line", "bet 16").out


def test_a_saved_spot_is_locked_and_shows_what_that_gains(cli, tmp_path):
    cli(*SPOT, "--out", tmp_path / "spot")
    lock = "--lock", "bet 15: raise = KK; fold = 50%; call = rest", "--line", "bet 15"
    locked = cli("solve", "open", tmp_path / "spot", *lock, "--out", tmp_path / "locked")
    assert "IP to act: fold 50.0%" in locked.out
    assert "What the locks change" in locked.out
    assert cli("solve", "open", tmp_path / "locked", "--json").json["changes"]["gains"][0] > 0.3


def test_stacks_need_no_quotes(cli):
    spot = "solve", "spot", "AA,33", "QQ", "--board", "Kd8s7h2c2d", "--pot", 100, "--json"
    apart = cli(*spot, "--stacks", "1,500", 100, 300, "--prizes", 50, 30, 20).json
    assert apart == cli(*spot, "--stacks", "1500,100,300", "--prizes", "50,30,20").json
    assert apart["players"][0]["ev"] < 10
