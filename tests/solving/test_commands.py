import signal

import pytest

from cardtable.display import solutions
from cardtable.poker import open_solution
from tests.support import Keyboard
from tests.web.conftest import browser  # noqa: F401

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
    assert cli(*SPOT, "--line", "bet 16").refused("bet 15")
    assert cli(*SPOT, "--report", tmp_path / "no" / "page.html").refused("cannot write")
    assert cli(*SPOT, "--accuracy", "close").refused("0.5%")
    assert cli("solve", "open", __file__).refused("no saved solution")
    assert cli("solve", "game", "kuhn", "--out", tmp_path / "bot.txt").refused(".py")


def test_ctrl_c_keeps_the_result_so_far(tmp_path):
    wide = ["solve", "spot", "40%", "40%", "--board", "Qh9d3h4c", "--pot", 30, "--stack", 200]
    with Keyboard(*wide, "--accuracy", 0.00001, "--out", tmp_path / "spot") as keyboard:
        keyboard.read_to("of the pot. Ctrl-C")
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


def test_the_page_shows_what_the_solution_holds(cli, tmp_path, browser, monkeypatch):  # noqa: F811
    page_file, saved = tmp_path / "page.html", tmp_path / "spot"
    assert cli(*SPOT, "--out", saved, "--report", page_file).status == 0
    page = browser.new_page(viewport={"width": 360, "height": 700})
    page.clock.install()

    def press(*names):
        for name in names:
            page.clock.run_for(400)
            page.locator("#choices").get_by_role("button", name=name).click()
            page.locator("#line [aria-current]").filter(has_text=name[0]).wait_for()

    page.goto(page_file.as_uri())
    press("bet 15", "call", "Js")  # The solver knows only the jack of clubs.
    point = open_solution(saved).after("bet 15, call, Js")
    page.locator("#chart").get_by_text("JTs").click()
    rows = [row.split("\t") for row in page.locator("#hands tbody tr").all_inner_texts()]
    plain = str.maketrans("♣♦♥♠", "cdhs")
    shown = {hand.translate(plain): figures for hand, *figures in rows}
    expected = {each.hand: each for each in point.hands if each.hand[::2] == "JT"}
    assert shown.keys() == expected.keys()
    assert "JsTs" not in shown
    for hand, (checks, _, ev, equity, _) in shown.items():
        assert int(checks[:-1]) == round(100 * expected[hand].frequencies[0])
        assert int(equity[:-1]) == round(100 * expected[hand].equity)
        assert float(ev) == pytest.approx(expected[hand].ev, abs=0.11)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    monkeypatch.setattr(solutions, "MOST_FIGURES", 1000)
    assert "ends with the turn" in cli("solve", "open", saved, "--report", page_file).err
    page.reload()
    press("bet 15", "call")
    assert '--line "bet 15, call"' in page.locator("#choices").inner_text()


def test_a_page_has_the_lines_that_no_hand_takes(cli, tmp_path, browser):  # noqa: F811
    spot = "AA,JTs", "KK,AQs", "--board", "Qh9d3h3d", "--pot", 30, "--stack", 70
    saved, page_file = tmp_path / "spot", tmp_path / "page.html"
    assert cli("solve", "spot", *spot, "--out", saved, "--report", page_file).status == 0
    points = [open_solution(saved)]
    for point in points:  # It grows as it goes.
        if point.actions and not point.hands:
            break
        points += map(point.after, [each.action for each in point.actions] or point.cards)
    line = ", ".join(point.line)
    assert cli("solve", "open", saved, "--line", line, "--report", page_file).status == 0
    page = browser.new_page()
    page.goto(page_file.as_uri())
    page.get_by_text("No hand ever gets here.").wait_for()
