"""In a browser, nobody makes a move that they did not choose. The tests run the page's clock."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, faults, press, tap
from tests.web.support import is_over, play_out

pytestmark = pytest.mark.usefixtures("same_deals", "no_next_hand")


@pytest.fixture
def hasty(site, visit):
    return lambda client: visit.seated(site, client, is_stopped=True, has_touch=True)


def aim(page, control):
    """Where a finger would land, once the control is ready."""
    expect(control).to_be_visible()
    page.clock.run_for(700)
    box = control.bounding_box()
    return box["x"] + 10, box["y"] + 20


def tap_too_soon(page, spot, control):
    """Tap a quarter of a second after a control has appeared under the finger."""
    expect(control).to_be_visible()
    page.clock.run_for(250)
    assert control.evaluate("(c, [x, y]) => c.contains(document.elementFromPoint(x, y))", spot)
    tap(page, *spot)


def moves_so_far(page, client, site):
    """A line of chat goes the same way as any move that the page has sent, and after it."""
    page.evaluate("""() => {
        document.getElementById("chat-text").value = "done";
        document.querySelector("#chat form").requestSubmit();
    }""")
    client.until(lambda message: message["type"] == "chat")
    moves = site.journal.moves(client.table, client.state["game"])
    return [action for seat, action in moves if seat == client.state["picture"]["seat"]]


def test_a_double_tap_on_deal_now_does_not_raise(site, hasty):
    ann, _ = clients = site.gather("holdem", 2)
    play_out(clients)
    page = hasty(ann)
    x, y = aim(page, button(page, "Deal now"))
    tap(page, x + 60, y)
    tap_too_soon(page, (x + 60, y), button(page, "Raise to 4"))
    assert moves_so_far(page, ann, site) == []


def test_a_late_tap_on_step_through_does_not_fold_the_next_hand(site, hasty):
    ann, _ = clients = site.gather("holdem", 2)
    play_out(clients)
    page = hasty(ann)
    spot = aim(page, button(page, "Step through"))
    ann.send("start", game=2)
    tap_too_soon(page, spot, button(page, "Fold"))
    assert moves_so_far(page, ann, site) == []

    page.clock.run_for(400)
    tap(page, *spot)
    assert moves_so_far(page, ann, site) == ["fold"]


def test_a_finger_that_came_down_too_soon_presses_nothing_when_it_lifts(site, hasty):
    _, bob = site.gather("holdem", 2)
    page = hasty(bob)
    button(page, "Fold").hover()
    page.mouse.down()
    page.clock.run_for(700)
    page.mouse.up()
    assert moves_so_far(page, bob, site) == []


def test_a_double_tap_on_call_does_not_check_the_flop(site, hasty):
    ann, bob = site.gather("holdem", 2)
    bob.move("raise 6")
    page = hasty(ann)
    x, y = aim(page, button(page, "Call 4"))
    tap(page, x + 40, y)
    expect(page.locator("#status")).to_have_text("On the flop")
    tap_too_soon(page, (x + 40, y), button(page, "Check"))
    assert moves_so_far(page, ann, site) == ["call"]


def test_a_double_tap_on_a_card_passes_one(site, hasty):
    host = site.open("ship", ["random"] * 3)
    page = hasty(host)
    spot = aim(page, card := page.locator("#hand button").first)
    tap(page, *spot)
    expect(page.locator("#status")).to_contain_text("Round 2")
    tap_too_soon(page, spot, card)
    assert len(moves_so_far(page, host, site)) == 1


def test_a_double_tap_does_not_tick_again_a_move_that_it_took_back(site, hasty):
    ann, _ = site.gather("holdem", 2)
    ann.send("plan", game=1, action=ann.state["plans"][0]["action"])
    ann.sees(lambda state: state["planned"])
    page = hasty(ann)
    spot = aim(page, plan := button(page, "Check/fold"))
    tap(page, *spot)
    expect(plan).to_have_attribute("aria-pressed", "false")
    tap_too_soon(page, spot, plan)
    assert moves_so_far(page, ann, site) == []
    assert ann.state["planned"] is None


def test_cards_that_a_hint_has_moved_wait_a_moment(site, hasty):
    host = site.open("ship", ["random"] * 3)
    page = hasty(host)
    tap(page, *aim(page, button(page, "Hint")))
    expect(page.locator("#hand .advised")).to_have_count(1)
    page.clock.run_for(250)
    box = page.locator("#hand button").first.bounding_box()
    tap(page, box["x"] + 10, box["y"] + 20)
    assert moves_so_far(page, host, site) == []


def test_a_second_tap_before_a_slow_answer_is_not_sent(site, hasty):
    ann, _ = clients = site.gather("holdem", 2)
    play_out(clients)
    page, sent = hasty(ann), []
    aim(page, deal := button(page, "Deal now"))
    page.expose_function("note", lambda text: sent.append(json.loads(text)["type"]))
    page.evaluate("() => { WebSocket.prototype.send = note }")
    deal.dblclick()
    page.evaluate("""note('{"type": "done"}')""")
    assert sent == ["start", "done"]


def test_a_double_tap_on_play_bots_makes_one_table(site, visit):
    page, before = visit(site.address), site.journal.count()
    held = []
    page.route("**/api/tables", lambda route: held.append(route))
    for _ in range(2):
        page.get_by_role("listitem", name="Tricks").get_by_text("Play bots").click()
    with page.expect_response("**/api/games"):
        page.evaluate("fetch('/api/games')")
    (order,) = held
    order.continue_()
    expect(page.locator("#hand .card")).to_have_count(13)
    assert site.journal.count() == before + 1


def test_a_past_hand_gives_way_to_ones_turn_and_back_leads_to_the_table(site, visit):
    ann, bob = clients = site.gather("holdem", 2)
    play_out(clients)
    page = visit.seated(site, ann)
    address = page.url
    press(page, "Step through")
    expect(page.locator(".steps")).to_be_visible()
    page.go_back()
    expect(button(page, "Deal now")).to_be_visible()
    assert page.url == address
    press(page, "Step through")
    expect(page.locator(".steps")).to_be_visible()
    ann.send("start", game=2)
    press(page, "Fold")
    bob.sees(lambda state: state["game"] == 2 and is_over(state))
    assert page.url == address


def test_a_double_tap_at_the_draw_picks_the_card(site, hasty):
    host = site.open("draw", ["random"], options={"stack": 1})  # All in, so the draw comes at once.
    page = hasty(host)
    spot = aim(page, card := page.locator("#hand button").first)
    expect(page.locator("#place .primary")).to_be_disabled()
    tap(page, *spot)
    tap_too_soon(page, spot, card)
    expect(button(page, "Discard 1")).to_be_enabled()
    expect(button(page, "Stand pat")).to_be_disabled()
    assert not faults(page)
    tap(page, *aim(page, card))
    expect(button(page, "Stand pat")).to_be_enabled()


def test_no_move_in_advance_appears_where_a_move_was(site, visit):
    *_, cat = site.gather("holdem", 3)
    page = visit.seated(site, cat)
    expect(button(page, "Call 2")).to_be_visible()
    moves = page.locator("#buttons .moves").bounding_box()
    press(page, "Call 2")
    plan = button(page, "Check/fold").bounding_box()
    assert plan["y"] + plan["height"] <= moves["y"]
    assert not faults(page)


def test_keys_work_after_the_menu_and_an_arrow_seats_no_bot(site, visit):
    host = site.open("holdem", [None, None])
    page = visit.seated(site, host)
    press(page, "Close")
    press(page, "Seats")
    page.get_by_label("Bot for seat 2").press("ArrowDown")
    page.get_by_label("Bot for seat 3").select_option("random")
    assert not faults(page)
    press(page, "Add bot to seat 3")
    players = host.sees(lambda state: len(state["players"]) > 1)["players"]
    assert [(each["chair"], each["bot"]) for each in players] == [(0, None), (2, "random")]

    page = visit.seated(site, site.gather("holdem", 2)[1])
    press(page, "Menu")
    press(page, "Close")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#place button:focus")).to_have_count(1)
