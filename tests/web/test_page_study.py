"""The study app in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.histories.support import SESSIONS
from tests.support import CASES, needs_public, until
from tests.tracker import planted
from tests.web.pages import DESKTOP, press, serious_faults
from tests.web.studying import RIVER

FITS = "document.documentElement.scrollWidth <= innerWidth"
MARKUP = "<img src=x onerror=alert(1)>"
SOLVING = 240_000  # It may have to compile.


def drop(page, *paths):
    """As from a file manager."""
    data = {"items": [], "files": [*map(str, paths)], "dragOperationsMask": 1}
    session = page.context.new_cdp_session(page)
    for kind in "dragEnter", "dragOver", "drop":
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})


def link(page, name):
    return page.get_by_role("link", name=name).first


def title(page):
    return page.get_by_role("heading", level=1)


@needs_public
def test_from_dropped_sessions_to_a_leak_a_hand_the_solver_a_lock_and_a_drill(study, visit):
    page = visit(study.link, DESKTOP)
    expect(title(page)).to_have_text("Study your poker")
    drop(page, SESSIONS)
    expect(page.locator(".heading")).to_contain_text("2,672 hands for USD", timeout=SOLVING)
    expect(page.locator(".tiles")).to_contain_text("Net+$13.14")

    link(page, "Calling on the button against a raise").click()
    expect(page.locator(".heading")).to_contain_text("mistakes, the costliest first")
    to_the_river = page.get_by_role("row").filter(has=page.locator(".inline-card:nth-child(5)"))
    to_the_river.first.get_by_role("link").first.click()
    expect(page.locator(".decisions .chosen")).to_contain_text("Call")

    page.locator(".decisions").get_by_role("button", name="River").last.click(timeout=SOLVING)
    press(page, "Open in the solver")
    actions = page.get_by_role("group", name="Actions").get_by_role("link")
    expect(actions.first).to_contain_text("%", timeout=SOLVING)

    press(page, "Lock this point")
    page.get_by_role("button", name="Always").last.click()
    press(page, "Lock and solve again")
    expect(actions.last).to_contain_text("100.0%was", timeout=SOLVING)

    link(page, "Drill from here").click()
    page.get_by_role("group", name="Your action").get_by_role("button").last.click()
    expect(page.locator(".outcome")).to_contain_text("Right")
    link(page, "All drills").click()
    expect(page.get_by_role("row", name="locked")).to_contain_text("100%")


@pytest.mark.long
def test_every_view_has_its_address_and_fits_a_phone(study, visit):
    study.drop("a.txt", planted.folds_aces(8, 30))
    study.drop("b.txt", (CASES / "summaries" / "ggpoker.txt").read_bytes())
    spot = study.solved(RIVER)
    page = visit(study.link)
    for address, words in [
        ("/?position=BTN", "Folding on the button"),
        ("/leaks", "8 mistakes in 30 decisions"),
        ("/hands?holding=AA", "1 to 8 of 8"),
        ("/hand/1?seat=5", "Decisions"),
        ("/add", "Drop your hand histories"),
        ("/setup", "MB of memory"),
        (f"/solver/{spot}?line=bet+100", "IP to act"),
        (f"/flops/{spot}", "Solve these flops"),
        ("/charts?line=fold", "HJ to act"),
        ("/push-fold?at=1", "BB to act"),
        ("/equity?range=AhKh&range=TT%2B,AQs%2B&board=Qh7h2c", "48.49%"),
        ("/equity?game=omaha", "38.43%"),
        ("/?show=tournaments", "Return on investment"),
        ("/drills", "Deal me in"),
        ("/drill?of=chart&question=AsAd:+", "You are UTG"),
        ("/nowhere", "no view at this address"),
    ]:
        page.goto(f"{study.address}/#{address}")
        expect(page.get_by_role("main")).to_contain_text(words, timeout=SOLVING)
        assert page.evaluate(FITS), address
        assert not serious_faults(page), address
    page.go_back()
    page.reload()
    expect(page.get_by_role("main")).to_contain_text("You are UTG")


def test_the_keyboard_alone_paints_a_range_walks_a_tree_and_drills(study, visit):
    spot = study.solved(RIVER)
    page = visit(study.link, DESKTOP)
    keys = page.keyboard
    page.goto(f"{study.address}/#/setup?from={spot}")
    page.get_by_role("button", name="AA").first.focus()
    for key in "ArrowRight", "ArrowDown", "Enter":
        keys.press(key)
    expect(page.get_by_role("textbox", name="Out of position")).to_have_value("KK+,33")

    page.goto(f"{study.address}/#/solver/{spot}")
    for key, seat in ("", "OOP"), ("2", "IP"), ("Backspace", "OOP"):
        keys.press(key or "Shift")
        expect(page.locator(".acts")).to_contain_text(f"{seat} to act")
    link(page, "Drill from here").press("Enter")
    for answers in 1, 2:
        expect(page.locator(".answers button").first).to_be_enabled()
        keys.press("2")
        expect(page.locator(".streak i")).to_have_count(answers)
        keys.press("Enter")


def test_a_pasted_hand_s_names_and_notes_stay_text(study, visit):
    page = visit(study.link)
    hand = planted.faces_a_bet_with_a_royal_flush(1).replace("btn", MARKUP)
    page.get_by_label("A hand's text").fill(hand)
    press(page, "Open this hand")
    expect(page.locator(".decisions")).to_contain_text("your move", timeout=SOLVING)
    expect(page.locator("#felt")).to_contain_text(MARKUP)
    page.get_by_label("Note", exact=True).fill(f"</textarea>{MARKUP}")
    page.get_by_label("A new tag").fill(MARKUP)
    with page.expect_response(
        lambda answer: 'onerror=alert(1)>"]' in (answer.request.post_data or "")
    ):
        press(page, "Tag")
    page.get_by_label("Note", exact=True).fill(f"</textarea>{MARKUP}!")
    page.reload()  # Before the note's own time to be saved.
    until(lambda: study.get("hands/-1/notes")["note"].endswith("!"))
    page.reload()
    expect(page.get_by_label("Note", exact=True)).to_have_value(f"</textarea>{MARKUP}!")
    expect(page.get_by_role("button", name=MARKUP, pressed=True)).to_be_visible()
    expect(page.locator("main img")).to_have_count(0)


def test_the_filters_form_refuses_what_is_wrong_and_keeps_the_rest(study, visit):
    visit.expected = ["400"]
    study.drop("a.txt", planted.folds_aces(5, 30))
    page = visit(study.link)
    press(page, "Filter")
    page.get_by_role("combobox", name="Position", exact=True).select_option("BTN")
    page.get_by_text("Cards, opponents and more").click()
    for holding in "AZ", "QQ+":
        page.get_by_label("Holding").fill(holding)
        press(page, "Show these hands")
        if holding == "AZ":
            expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("AZ")
            expect(page.get_by_role("dialog").get_by_role("alert")).to_be_in_viewport()
    expect(page.locator(".heading")).to_contain_text("5 hands for USD")
    link(page, "Remove Holding").click()
    expect(page).to_have_url(f"{study.address}/#/?position=BTN")


def test_without_the_link_the_page_only_says_what_to_do(study, visit):
    visit.expected = ["401"]
    page = visit(study.address)
    expect(page.get_by_role("main")).to_contain_text(re.compile("Open the link that .* printed"))
