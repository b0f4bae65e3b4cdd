"""A night of poker in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, faults, hand, menu, press, serious_faults, sit
from tests.web.support import (
    catch_up,
    command_serving,
    is_over,
    play_one,
    play_out,
    raise_the_most,
    serving,
)

_LISTEN = """() => {
    window.alerts = [];
    navigator.vibrate = () => alerts.push("vibration");
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => alerts.push("sound");
}"""
# A page checks or calls so many more `turns`, and notes all that its ledger ever adds up to.
_PLAY = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const figure = (cell) => Number(cell.textContent.replace(",", ""));
    const add = () => all("#ledger td:nth-child(2)").reduce((sum, cell) => sum + figure(cell), 0);
    Object.assign(window, { turns: 3, totals: new Set() });
    new MutationObserver(() => totals.add(add())).observe(all("#ledger")[0], { childList: true });
    window.call = () => all("#place:not(.settling) .prompt ~ .moves > :nth-child(2):not(.used)")[0];
    setInterval(() => {
        const button = turns > 0 && call();
        if (!button) return;
        turns -= 1;
        button.click();
        button.classList.add("used");
    }, 20);
}"""


@pytest.mark.usefixtures("same_deals", "no_next_hand")
def test_a_cash_game_from_the_first_turn_to_settling_up(site, visit, cli, tmp_path):
    ann, bob = clients = site.gather("holdem", 2, run_twice=True, dealers_choice=True)
    page = visit.seated(site, ann)
    page.evaluate(_LISTEN)
    press(page, "Check/fold")
    ann.sees(lambda state: state["planned"])
    bob.move("call")
    expect(page).to_have_title("Your turn · Dealer's choice")
    bob.sees(lambda state: "Ann checks." in bob.log)
    assert set(page.evaluate("alerts")) == {"sound", "vibration"}
    press(page, "Bet 2")
    expect(page).to_have_title("Dealer's choice")
    bob.move("fold")
    press(page, "Show my cards")
    bob.sees(lambda state: bob.log[-1].startswith("Ann shows"))

    page.get_by_label("The game you deal").select_option("omaha")
    bob.sees(lambda state: bob.player("Ann")["choice"] == "omaha")
    press(page, "Deal now")
    expect(page.locator("#hand .card")).to_have_count(4)
    bob.sees(lambda state: state["game"] == 2)
    catch_up(clients)
    while not bob.state["run_twice"]:
        play_one(clients, raise_the_most)
    bob.send("run_twice", game=2, agree=True)
    press(page, "Run it twice")
    expect(page.locator(".middle .zone")).to_have_count(2)
    totals = {player["name"]: player["total"] for player in bob.sees(is_over)["players"]}
    expect(page.locator(".result")).to_be_visible()
    assert not faults(page)

    for step in ("Seats", "Leave", "Leave"):
        press(page, step)
    expect(button(page, "Take a seat")).to_be_visible()
    menu(page, "Settle up")
    loser, winner = sorted(totals, key=totals.get)
    expect(page.locator(".payments")).to_have_text(f"{loser} pays {winner} {totals[winner]}.")
    press(page, "Save my hands")
    saved = visit.downloaded(tmp_path / "my-hands.jsonl")
    players = cli("stats", saved, "--json").json["players"]
    assert {player["name"]: player["net"] for player in players} == {"Ann": totals["Ann"]}
    (other,) = cli("stats", saved, "--player", "Bob", "--json").json["players"]
    assert other["net"] == totals["Bob"]


def test_chat_is_text_and_the_host_mutes_and_pauses(site, visit):
    ann, bob = site.gather("holdem", 2)
    host, guest = visit.seated(site, ann), visit.seated(site, bob)
    press(guest, "Chat")
    guest.get_by_label("Your message").fill("<img src=x> hi")
    press(guest, "Send")
    press(host, "Chat 1")
    expect(host.locator("#chat-lines")).to_have_text("Bob <img src=x> hi")
    press(host, "Seats")
    press(host, "Mute Bob")
    expect(guest.get_by_placeholder("The host has muted you")).to_be_disabled()
    press(host, "Close")
    menu(host, "Pause the game")
    expect(guest.locator("#controls")).to_have_text("The game is paused.")
    watcher = visit(host.url)
    expect(watcher.locator("#controls")).to_have_text("The game is paused.")
    assert not faults(watcher)
    press(host, "Resume")
    expect(button(guest, "Fold")).to_be_in_viewport()


@pytest.mark.usefixtures("same_deals")
def test_a_host_who_is_out_can_end_a_break(site, visit):
    rules = {"level_hands": 1, "break_every": 1}
    ann, bob, cat = clients = site.gather("holdem", 3, tournament=rules)
    play_out(clients, lambda client: "fold" if client is bob else raise_the_most(client))
    assert "a break of 5 minutes after every level" in map(str.lower, ann.welcome["terms"])
    ann.sees(lambda state: state["tournament"]["on_break"])
    ann.socket.close()  # She has won. With Bob gone too, the loser is the host.
    bob.socket.close()
    page = visit.seated(site, cat)
    expect(page.locator("#words")).to_have_text("You are out.")
    expect(button(page, "End the break")).to_be_in_viewport()
    menu(page, "End the break")
    assert cat.sees(lambda state: state["game"] == 2)["tournament"]["level"] == 2


def what_is_shown(page):
    return [hand(page), *page.locator(".counts, #ledger, #log, #level").all_text_contents()]


@pytest.mark.usefixtures("same_deals")
@pytest.mark.long
def test_a_tournament_of_twelve_on_two_tables_outlives_a_kill(tmp_path, visit, cli):
    """Ten bots, and a person at each table. The server is killed while it waits for both."""
    visit.expected = ["ws://127.0.0.1"]
    rules = {"table_size": 6, "level_hands": 2, "blinds": "1/2 2/4 3/6 500/1000 2000/4000"}
    with serving(tmp_path) as site:  # In this process, the draw for seats can be fixed.
        options = {"stack": 1500, "betting": "fixed-limit"}
        host = site.open("holdem", [None, *["heuristic"] * 10], options=options, tournament=rules)

    with command_serving(tmp_path) as site:
        pages = ann, bob = visit.seated(site, host), visit(f"{site.address}/t/{host.table}")
        sit(bob, "Bob")
        expect(ann.locator("#level")).to_contain_text("12 entered")
        for page in pages:
            page.evaluate(_PLAY)
        press(ann, "Close")
        press(ann, "Start")
        for page in pages:
            page.wait_for_function("() => turns === 0 && call()")
            expect(page.locator("#level")).to_contain_text("12 of 12 in")
        tables = {page.locator("#level span").last.inner_text() for page in pages}
        assert tables == {"Table 1", "Table 2"}
        site.process.kill()
        for page in pages:
            expect(page.get_by_role("alert")).to_contain_text("The connection was lost")
        before = list(map(what_is_shown, pages))

    with command_serving(tmp_path, site.address.rpartition(":")[2]) as site:
        after = site.join(host.table)
        for page, shown in zip(pages, before, strict=True):
            expect(page.locator(".prompt")).to_be_visible()
            assert what_is_shown(page) == shown
        assert not faults(bob)
        for page in pages:
            page.evaluate("turns = Infinity")
        ended = after.sees(lambda state: state["tournament"]["over"])
        states = [json.loads(frame) for frame in after.frames[1:]]
        assert {sum(each["chips"] for each in state["players"]) for state in states} == {18_000}
        (winner,) = (player["name"] for player in ended["players"] if player["chips"])
        assert any("moves to table" in line for line in after.log)
        assert sum(place["prize"] for place in ended["tournament"]["places"]) == 120
        for page in pages:
            expect(page.locator("#words")).to_contain_text(f"{winner} wins the tournament. You")
            assert page.evaluate("[...totals]") == [18_000]
        assert not serious_faults(bob)
        menu(ann, "Save my hands")
        saved = visit.downloaded(tmp_path / "my-hands.jsonl")
        assert cli("replay", saved, "--json").json["problems"] == []
        nets = {each["name"]: each["net"] for each in cli("stats", saved, "--json").json["players"]}
        assert nets["Ann"] == after.player("Ann")["chips"] - 1500
        for page in pages:
            page.close()
