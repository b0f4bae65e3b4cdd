"""The page that `solve spot --report` saves, opened from the disk."""

import pytest
from playwright.sync_api import expect

from cardtable.poker import open_solution
from cardtable.web.study import packing
from tests.solving.test_commands import SPOT


def walk(page, *steps):
    for step in steps:
        if step == "Js":
            page.get_by_role("button", name="jack of spades").click()
        else:
            page.get_by_role("group", name="Actions").get_by_role("link", name=step).click()
        expect(page.locator(".line [aria-current]")).to_contain_text(step[0])


def test_the_page_shows_what_the_solution_holds(cli, tmp_path, visit, monkeypatch):
    page_file, saved = tmp_path / "page.html", tmp_path / "spot"
    assert cli(*SPOT, "--out", saved, "--report", page_file).status == 0
    page = visit(page_file.as_uri())
    walk(page, "bet 15", "call", "Js")  # The solver knows only the jack of clubs.
    page.reload()
    page.get_by_role("button", name="JTs").click()
    shown = {}
    for row in page.get_by_role("group", name="Hands").locator("tbody tr").all():
        suit = row.get_by_role("img").first.get_attribute("aria-label").split()[-1][0]
        shown[f"J{suit}T{suit}"] = row.inner_text().partition("weight")[2].split()[1:]
    point = open_solution(saved).after("bet 15, call, Js")
    expected = {each.hand: each for each in point.hands if each.hand[::2] == "JT"}
    assert shown.keys() == expected.keys()
    assert "JsTs" not in shown
    for hand, (checks, if_checked, _, if_bet, equity) in shown.items():
        own = expected[hand]
        assert int(checks[:-1]) == round(100 * own.frequencies[0])
        assert int(equity[:-1]) == round(100 * own.equity)
        assert [float(if_checked), float(if_bet)] == pytest.approx(own.action_evs, abs=0.04)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    monkeypatch.setattr(packing, "MOST_FIGURES", 1000)
    assert "ends with the turn" in cli("solve", "open", saved, "--report", page_file).err
    page.goto(page_file.as_uri())
    walk(page, "bet 15", "call")
    expect(page.locator(".notice")).to_contain_text('--line "bet 15, call"')


def test_a_page_says_where_it_is_rough(cli, tmp_path, visit):
    assert cli(*SPOT, "--lock", "check = rest", "--report", tmp_path / "a.html").status == 0
    page = visit((tmp_path / "a.html").as_uri())
    page.locator(".grid").wait_for()
    expect(page.locator(".notice")).to_have_count(0)
    walk(page, "bet 15")
    expect(page.locator(".notice")).to_contain_text("hardly ever comes here")
    expect(page.locator(".notice")).to_contain_text('--line "bet 15"')
