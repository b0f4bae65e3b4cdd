"""Whole games in a browser. Any error or warning in a page's console fails its test."""

import pytest
from playwright.sync_api import expect

from tests.web.pages import (
    DESKTOP,
    faults,
    hand,
    menu,
    play_cards,
    press,
    set_up,
    start_with_bots,
)
from tests.web.support import play_out, serving


def test_tricks_by_keyboard_then_stepped_through_and_saved(site, visit, cli, tmp_path):
    page = visit(site.address, DESKTOP, "no-preference")
    set_up(page, "Tricks", Trump="hearts")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Start with bots").press("Enter")
    expect(page.locator("#hand").get_by_role("button", name=" of ")).to_have_count(13)

    def by_keyboard(card):
        page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")

    assert play_cards(page, by_keyboard) == 13
    expect(page.locator("#status")).to_contain_text("with")
    press(page, "Step through")
    expect(page.locator("#hand .card")).to_have_count(13)
    press(page, "Step on")
    expect(page.locator(".steps")).to_contain_text("step 2 of 53")
    press(page, "Save .jsonl")
    assert cli("replay", visit.downloaded(tmp_path / "game.jsonl"), "--json").json["agreed"] == 1
    press(page, "Back")
    press(page, "Play again")
    expect(page.locator("#log")).to_contain_text("Game 2 begins.")


def test_ship_on_a_phone(site, visit):
    page = visit(site.address)
    set_up(page, "My Ship Sails", **{"Max rounds": "4"})
    start_with_bots(page)
    press(page, "Hint")
    expect(page.locator("#hand .advised")).to_have_count(1)
    assert play_cards(page, lambda card: card.click(position={"x": 9, "y": 20})) <= 4
    expect(page.locator(".held [data-card]")).to_have_count(28)
    assert not faults(page)
    menu(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("seven of one suit")


def test_two_match_shows_the_chance_beside_the_record(site, visit):
    page = visit(site.address)
    set_up(page, "Two-Match")
    expect(page.locator("#controls")).to_contain_text("of 1. The exact chance is 5.416%")
    press(page, "Play again")
    expect(page.locator("#ledger")).to_contain_text("of 2")
    page.goto(site.address)
    set_up(page, "Two-Match")
    expect(page.locator("#ledger")).to_contain_text("of 3")


@pytest.mark.long
def test_three_people_at_holdem_with_a_reload_in_mid_hand(site, visit):
    ann = visit(site.address, DESKTOP)
    ann.get_by_label("Your name").fill("Ann")
    set_up(ann, "Texas Hold'em", Seats="3", Pace="Quick", **{"Turn clock": "10 minutes"})
    link = ann.get_by_label("Invitation link").input_value()
    ann.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")
    press(ann, "Close")
    bob, cat = visit(link), visit(link)
    for page, name in [(bob, "<img src=x>"), (cat, "Cat")]:
        page.get_by_label("Your name").fill(name)
        press(page, "Take a seat")
        expect(ann.locator("#felt")).to_contain_text(name)
    press(ann, "Start")

    press(cat, "Pot")
    press(cat, "Raise to 7")
    press(ann, "Call 6")
    expect(bob.get_by_role("button", name="Call 5")).to_be_in_viewport()
    cards = hand(bob)
    bob.reload()
    press(bob, "Call 5")
    assert hand(bob) == cards
    assert len(cards) == 2
    assert not faults(bob)

    ann.get_by_label("Amount").fill("20")
    press(ann, "Bet 20")
    press(bob, "Fold")
    for page in (bob, cat):  # With nobody to play, the next hand does not clear the table.
        press(page, "Seats")
        press(page, "Sit out")
        press(page, "Close")
    press(cat, "All in")
    press(cat, "All in for 193")
    press(ann, "Call 173, all in")
    for page in (ann, bob, cat):
        expect(page.locator(".result")).to_contain_text(" with ")
        assert page.locator("main .lit").count() >= 5
        expect(page.locator("#log")).to_contain_text("<img src=x> folds.")
        assert not page.locator("main img, aside img").count()


def test_somebody_elses_game_takes_one_click(site, visit, swap):
    page = visit(site.address)
    page.get_by_role("listitem", name="Swap").get_by_text("Play bots").click()
    expect(page.locator(".backs")).to_have_count(2)
    menu(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("passes a card to the left")
    page.goto(site.address)
    set_up(page, "Swap")
    start_with_bots(page)
    assert play_cards(page, lambda card: card.click()) >= 4
    expect(page.locator(".winner").first).to_be_visible()


def test_a_dropped_connection_returns_to_its_seat(tmp_path, visit):
    with serving(tmp_path) as site:
        host = site.open("tricks", [None, *["random"] * 8])
        page = visit(f"{site.address}/t/{host.table}")
        page.get_by_label("Your name").fill("Bob")
        press(page, "Take a seat")
        host.sees(lambda state: len(state["players"]) == 10)
        host.send("start", game=1)
        expect(page.locator("#hand .card")).to_have_count(5)
        cards = hand(page)
        dropped = site.lobby.tables[host.table].visitors[1]
        site.loop.call_soon_threadsafe(dropped.dismiss, "Dropped.", 1013)
        host.sees(lambda state: not host.player("Bob")["online"])
        host.sees(lambda state: host.player("Bob")["online"])
        expect(page.locator("#toast")).to_be_empty()
        assert hand(page) == cards
        press(page, "Seats")
        press(page, "Leave")
        expect(page.get_by_role("dialog")).to_contain_text("Leave the table?")
        assert host.player("Bob")["chair"] == 1
        press(page, "Leave")
        play_out([host])
        expect(page.locator(".result")).to_be_attached()


def test_a_wrong_link_says_so(site, visit):
    page = visit(f"{site.address}/t/nowhere")
    expect(page.get_by_role("alert")).to_have_text("There is no such table: check the link.")


@pytest.mark.parametrize(
    ("typed", "answer", "stacks"),
    [
        ("1,500", "1500", (1500, 1500)),
        ("200,150", "200 and 150, by seat", (200, 150)),
        ("10,000", None, (10_000, 10_000)),
    ],
)
def test_a_comma_in_a_stack_leaves_no_doubt(site, visit, typed, answer, stacks):
    visit.expected = ["400 (Bad Request)"]
    page = visit(site.address)
    page.get_by_role("listitem", name="Texas Hold'em").get_by_role("button").last.click()
    page.locator("label", has_text="Seats").first.locator("select").select_option("2")
    page.get_by_label("Stack").fill(typed)
    press(page, "Open the table")
    if answer:
        expect(page.get_by_role("button", name=answer)).to_be_in_viewport(ratio=1)
        press(page, answer)
    expect(page.locator(".seat").first).to_be_visible()
    stack = site.journal.setup(page.url.rpartition("/")[2]).options["stack"]
    assert tuple(stack if isinstance(stack, list) else [stack] * 2) == stacks


def test_a_draw_on_a_phone(site, visit):
    page = visit(site.address)
    set_up(page, "Five-Card Draw", Seats="2", Stack="1")  # All in, so the draw comes at once.
    start_with_bots(page)
    expect(page.get_by_role("button", name="Stand pat")).to_be_visible()
    before, cards = hand(page), page.locator("#hand button")
    for place in (0, 1, 2, 1):
        cards.nth(place).click()
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(2)
    press(page, "Discard 2")
    expect(page.locator("#log")).to_contain_text("draws 2 cards")
    thrown = page.locator("#log p", has_text="Player throws away").locator(".inline-card")
    assert thrown.evaluate_all("cards => cards.map((c) => c.ariaLabel)") == [before[0], before[2]]
