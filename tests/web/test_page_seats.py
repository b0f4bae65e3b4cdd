"""In a browser, nobody loses a seat or sits at a dead table."""

import shutil

import pytest
from playwright.sync_api import expect

from cardtable.catalog import games
from cardtable.catalog.games import add_named_games
from cardtable.web.serving import server
from tests.support import EXAMPLES
from tests.web.pages import another_tab, button, faults, hand, menu, press, set_up, sit
from tests.web.proxy import certificate, proxy_to
from tests.web.support import play_one, serving


def test_a_seat_is_kept_in_every_tab_and_moves_to_another_device(site, visit):
    host = site.open("holdem", [None, None])
    first = visit(link := f"{site.address}/t/{host.table}")
    second = another_tab(first, link)
    expect(button(second, "Take a seat")).to_be_visible()
    sit(first, "Ann")
    expect(first.get_by_role("alert")).to_contain_text("choose another name")
    sit(first, "Bob")
    expect(button(first, "Take a seat")).to_have_count(0)
    assert not first.locator("#toast").is_visible()
    expect(button(second, "Take a seat")).to_have_count(0)
    host.send("start", game=1)
    first.reload()
    menu(second, "Use another device")
    tablet = visit(second.get_by_label("Link to your seat").input_value())
    expect(tablet.get_by_role("alert")).to_contain_text("can see your cards")
    assert tablet.url == link
    tablet.reload()
    for page in (first, second, tablet):
        expect(page.locator("#hand .card")).to_have_count(2)
        assert hand(page) == hand(first)
    assert len(host.sees(lambda state: state["game"])["players"]) == 2


def test_an_invitation_cannot_hand_out_a_token_that_its_sender_knows(site, visit):
    host = site.open("holdem", [None])
    snoop = site.join(host.table)
    page = visit(f"{site.address}/t/{host.table}#seat={snoop.token}")
    expect(page.get_by_role("alert")).to_contain_text("opens no seat")
    sit(page, "Bob")
    assert snoop.sees(lambda state: len(state["players"]) == 2)["you"] is None


def test_a_silent_connection_is_reported_and_mended(site, visit):
    ann, bob = site.gather("holdem", 2)
    bob.socket.close()
    with proxy_to(site) as proxy:
        page = visit.seated(proxy, bob, is_stopped=True)
        expect(button(page, "Fold")).to_be_visible()
        page.clock.run_for(700)
        page.get_by_label("Amount").fill("37")
        press(page, "Chat")
        page.get_by_label("Your message").fill("before")
        press(page, "Send")
        expect(page.locator("#chat-lines p")).to_have_count(1)
        proxy.is_silent = True
        page.get_by_label("Your message").fill("during")
        press(page, "Send")
        page.clock.run_for(4600)
        expect(page.get_by_role("alert")).to_contain_text("The connection was lost")
        expect(button(page, "Fold")).to_have_count(0)
        assert "Your turn" not in page.title()
        proxy.is_silent = False
        page.clock.resume()
        expect(button(page, "Raise to 37")).to_be_visible()
        expect(page.locator("#chat-lines p")).to_have_text(["Bob before", "Bob during"])
        assert not faults(page)
        press(page, "Fold")
        ann.sees(lambda state: "Bob folds." in ann.log)
        expect(page.locator("#toast")).to_be_empty()
        page.close()


def test_the_server_finds_out_who_has_fallen_silent(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "PING_SECONDS", 0.5)
    with serving(tmp_path) as site, proxy_to(site) as proxy:
        ann = site.open("tricks", [None])
        direct, site.address = site.address, proxy.address
        site.join(ann.table).sit("Bob")
        site.address = direct
        ann.sees(lambda state: len(state["players"]) == 2)
        proxy.is_silent = True
        assert ann.sees(lambda state: not ann.player("Bob")["online"])


@pytest.mark.skipif(not shutil.which("openssl"), reason="there is no openssl on the PATH")
def test_a_table_behind_an_https_proxy(site, visit, tmp_path):
    with proxy_to(site, certificate(tmp_path)) as proxy:
        page = visit(proxy.address, ignore_https_errors=True)
        page.get_by_role("listitem", name="Tricks").get_by_text("Play bots").click()
        expect(page.locator("#hand .card")).to_have_count(13)
        menu(page, "Invite")
        expect(page.get_by_label("Invitation link")).to_have_value(page.url)
        assert page.url.startswith("https://")
        page.close()


def test_the_host_removes_a_guest_who_sat_down_and_went(site, visit):
    host = site.open("tricks", [None])
    guest = site.join(host.table).sit("Bob")
    page = visit.seated(site, host)
    press(page, "Seats")
    expect(button(page, "Mute Bob")).to_be_visible()
    expect(button(page, "Remove Bob")).to_have_count(0)
    guest.socket.close()
    press(page, "Remove Bob")
    press(page, "Remove")
    expect(page.locator(".vacant")).to_have_count(1)


def test_a_fault_in_a_scene_after_a_bots_move_is_told(site, visit, swap, monkeypatch, caplog):
    scene = swap.scene
    monkeypatch.setattr(
        swap, "scene", lambda game, view: scene(game, view) if len(view.trick) < 2 else 1 / 0
    )
    host = site.open("swap", ["random"] * 2)
    page = visit.seated(site, host)
    host.move()
    host.move()
    expect(page.get_by_role("alert")).to_contain_text("The server failed at this table")
    assert "ZeroDivisionError" in caplog.text
    monkeypatch.setattr(swap, "scene", scene)
    page.get_by_text("Try again").click()
    expect(page.locator("#hand .card")).to_have_count(2)


def test_all_of_ones_tables_are_listed_by_last_visit_at_the_top(site, visit):
    _, bob = site.gather("holdem", 2)
    page = visit.seated(site, bob, *(site.open("tricks", [None]) for _ in range(7)))
    expect(button(page, "Fold")).to_be_visible()
    page.goto(site.address)
    tables = page.locator("#recent a")
    expect(tables).to_have_count(8)
    expect(tables.first).to_contain_text("Your turn. Ann and Bob are there.")
    expect(tables.nth(1)).to_contain_text("Ann is there.")
    expect(tables.nth(1)).to_be_in_viewport(ratio=1)
    expect(tables.first).to_contain_text("Texas Hold'em with Ann")
    expect(tables.first).to_contain_text("Game 1: Before the flop")
    assert not faults(page)
    page.get_by_role("button", name="Remove Texas Hold'em").click()
    page.reload()
    expect(tables).to_have_count(7)
    page.goto(f"{site.address}/t/{bob.table}")
    expect(button(page, "Fold")).to_be_visible()


def test_a_chair_shows_who_has_it_and_a_score_outlasts_a_name(site, visit):
    host = site.open("holdem", ["random"] * 2, pace=5)
    page = visit(f"{site.address}/t/{host.table}")
    sit(page, "Bob")
    expect(page.locator('.seat[data-chair="1"] .name')).to_have_text("Bob")
    expect(page.locator('.seat[data-chair="1"] .tag')).to_have_text("Ada's hand")
    assert not faults(page)

    ann, bob = clients = site.gather("tricks", 2)
    page = visit.seated(site, ann)
    while not (won := [c for c in ann.state["picture"]["scene"]["counters"] if c["value"] == 1]):
        play_one(clients)
    winner = (ann, bob)[seat := won[0]["seat"]]
    ann.send("pause", paused=True)
    winner.sees(lambda state: state["paused"])
    winner.send("leave")
    winner.send("sit", name="Wolfeschlegelsteinha")
    row = page.locator("#ledger tbody tr").nth(seat)
    expect(row).to_contain_text("Wolfeschlegelsteinha")
    expect(row.locator("td").last).to_have_text("1")
    assert not faults(page)


def test_two_match_keeps_its_record_under_a_new_pace_and_name_and_after_leaving(site, visit):
    page = visit(site.address)
    set_up(page, "Two-Match", Piles="1")
    expect(page.locator("#words")).to_contain_text("of 1.")
    for step in ("Seats", "Leave", "Leave"):
        press(page, step)
    expect(button(page, "Take a seat")).to_be_visible()
    page.goto(site.address)
    set_up(page, "Two-Match", Piles="1")
    expect(page.locator("#words")).to_contain_text("of 2.")
    page.goto(site.address)
    set_up(page, "Two-Match", Piles="1", Pace="Slow", **{"Your name": "Zoe"})
    expect(page.locator("#log")).to_contain_text("Game 3 begins.")
    expect(page.locator("#ledger tbody th")).to_have_text(["Zoe"])
    assert site.lobby.tables[page.url.rpartition("/")[2]].stored.pace == 1.4
    assert not faults(page)


def test_a_wrong_address_and_a_game_that_has_gone_are_told_plainly(site, visit, monkeypatch):
    visit.expected = ["404 (Not Found)"]
    page = visit(f"{site.address}/table/abc")
    expect(page.get_by_role("heading")).to_have_text("There is no page at this address.")
    assert not faults(page)
    assert site.http.get("/api/nothing").json() == {"type": "refused", "message": "Not Found."}

    add_named_games(str(EXAMPLES / "hearts.py"))
    table = site.order("hearts", [None] * 3).json()["table"]
    monkeypatch.delitem(games._added, "hearts")
    page.goto(f"{site.address}/t/{table}")
    expect(page.get_by_role("alert")).to_have_text(
        "This table cannot go on: there is no game 'hearts' on this server; "
        "whoever runs it can add the game"
    )
    assert not faults(page)

    host = site.open("ship", ["random"] * 3, options={"max_rounds": 1})
    page = visit.seated(site, host)
    host.move()
    expect(page.locator("#status")).to_contain_text("after 1 round,")
    assert not faults(page)
