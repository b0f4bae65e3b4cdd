"""Recorded games in a browser: from `watch`, and in the pages that `grade` writes."""

import re
import subprocess
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect

from cardtable import load_game, play, read_records
from cardtable.catalog.games import _entry_points
from cardtable.cli import run
from cardtable.web.watching.steps import watched
from tests.course.support import CRASH, GOOD, QUICK, lay_out
from tests.support import CASES, COMMAND
from tests.web.pages import DESKTOP, press, serious_faults

LONG = "Wolfeschlegelsteinhausenbergerdorff-Featherstonehaugh"


@pytest.fixture(scope="module")
def cup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("watch")
    lay_out(folder / "class", {"ann.py": GOOD, f"{LONG}.py": GOOD, "ben.py": CRASH})
    for command in [
        ["knockout", folder / "class", "--out", folder / "cup", "--house", "random", *QUICK],
        ["league", "tricks", folder / "class", "--out", folder / "league", "--games", 2, *QUICK],
        ["grade", folder / "cup", "--out", folder / "marks.csv", "--aliases"],
        ["grade", folder / "league", "--out", folder / "marks.csv"],
    ]:
        assert run(list(map(str, command))) == 0
    return folder / "cup"


@contextmanager
def watching(*arguments):
    with subprocess.Popen([*COMMAND, "watch", *arguments], stdout=subprocess.PIPE) as server:
        try:
            yield server.stdout.readline().decode().split()[-1]
        finally:
            server.terminate()


@pytest.mark.parametrize("name", _entry_points())
def test_every_game_is_shown_to_its_end_with_all_hands_open(name):
    game = load_game(name)
    record = play(game, ["random"] * game.players, seed=1)
    steps = watched(record, 1, "", record.players).steps
    first = steps[0].picture
    for seat in first.seats:
        shown = {
            card for zone in first.scene.zones if zone.seat == seat.chair for card in zone.cards
        }
        assert len(shown) >= seat.cards or game.players == 1
    assert steps[-1].picture.winners == record.result.winners


def test_real_hands_can_be_watched():
    for record in read_records(CASES / "holdem" / "legal"):
        assert watched(record, 1, "", record.players).steps[-1].picture.winners


def test_a_final_plays_by_itself_and_can_be_stepped_through(cup, visit):
    with watching(cup, "--final") as address:
        page = visit(address, DESKTOP)
        expect(page.locator("#title")).to_have_text("The final: round 1, 3 players")
        page.get_by_label("Pace").select_option(label="Results only")
        expect(page.locator("#controls")).to_contain_text(re.compile(r"Game 3(?!0[12])\d\d"))
        press(page, "Pause")
        wins = page.locator("#ledger td").all_inner_texts()
        assert sum(map(int, wins)) >= 2
        page.keyboard.press("Home")
        expect(page.locator("#hands .card")).to_have_count(51)
        press(page, "Step on")
        expect(page.locator("#hands .card")).to_have_count(50)
        assert httpx.get(f"{address}/watched/1", trust_env=False).status_code == 404
        foreign = httpx.get(f"{address}/watched", headers={"Host": "a.example"}, trust_env=False)
        assert foreign.status_code == 400


def test_feedback_opens_at_the_fault_and_every_page_fits_a_phone(cup, visit):
    page = visit((cup.parent / "league" / "feedback" / "ben.html").as_uri())
    held = re.search(r"it held (.*),\s+and its", page.locator("body").inner_text())[1].split()
    table = page.frame_locator("iframe")
    cards = table.get_by_role("group", name="The hand of Your bot").locator(".card")
    expect(cards).to_have_count(len(held))
    assert {card.get_attribute("data-card") for card in cards.all()} == set(held)
    press(table, "Step on")
    expect(table.locator("#log")).to_contain_text("Your bot has a fault (crash)")
    too_wide = """[...document.querySelectorAll("body *")].filter(
        (e) => e.getBoundingClientRect().right > innerWidth + 1).map((e) => e.tagName)"""
    files = list(cup.parent.rglob("*.html"))
    assert len(files) == 10
    for file in files:
        page.goto(file.as_uri())
        assert page.evaluate(too_wide) == [], file
        if file.stem not in ("ann", LONG):  # Their feedback is as Ben's, less the fault.
            assert not serious_faults(page), file


def test_what_cannot_be_watched_is_refused(cli, cup):
    assert cli("watch", cup.parent / "league", "--final").refused("knockout")
    assert cli("watch", cup, "--only", 9999).refused("no game 9999")
    assert cli("watch", cup, "--player", "anne").refused("did you mean ann?")
    assert cli("watch", cup / "results.csv").refused("no games")
    assert cli("watch", CASES / "holdem" / "illegal" / "out-of-turn.phh").refused("out-of-turn")
