"""On a phone: dealer's choice, showdowns, waits and the end of a night of poker."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.pages import button, faults, menu, press, serious_faults
from tests.web.support import catch_up, is_over, play_out, raise_the_most, serving

pytestmark = pytest.mark.usefixtures("same_deals")


def folding(client):
    return "fold" if client.state["turn"]["buttons"][0]["action"] == "fold" else None


def test_after_the_last_hand_the_ledger_stands_and_can_be_shared(tmp_path, visit):
    """The table has no pauses, so another hand would follow at once."""
    with serving(tmp_path) as site:
        ann, bob, _ = clients = site.gather("holdem", 3, options={"dead_money": 20})
        assert "Only the host" in bob.refusal("last_hand", called=True)
        page = visit.seated(site, ann)
        for choice in ("Last hand", "Play on after this hand"):
            menu(page, choice)
            if choice == "Last hand":
                press(page, choice)
            bob.sees(lambda state, choice=choice: state["last_hand"] == (choice == "Last hand"))
        menu(page, "Settle up")
        expect(page.get_by_role("dialog")).to_contain_text("these figures can still change")
        press(page, "Last hand")
        press(page, "Last hand")
        expect(page.locator("#stakes")).to_contain_text("Last hand")
        play_out(clients, folding)
        owed = ["The house pays Bob 20.", "Ann pays Bob 1."]
        expect(page.locator(".payments p")).to_have_text(owed)
        expect(page.get_by_role("dialog")).to_contain_text("The ledger stands.")
        assert not faults(page)
        press(page, "Share")
        shared = page.get_by_role("textbox", name="The ledger").input_value().splitlines()
        assert shared == ["Texas Hold'em", "Bob +21", "Cat 0", "Ann -1", "", *owed, page.url]
        assert not faults(page) + serious_faults(page)
        page.close()
    with serving(tmp_path) as site:
        ann = site.join(ann.table, ann.token)
        for kind, fields in [("start", {"game": 2}), ("last_hand", {"called": False})]:
            assert "The night is over" in ann.refusal(kind, **fields)
        assert (ann.state["game"], ann.state["countdown"]) == (1, None)
        assert site.get(ann).json()["status"] == "over"
        guest = visit(f"{site.address}/t/{ann.table}")
        expect(guest.locator("#words")).to_have_text("The night is over.")
        expect(button(guest, "Take a seat")).to_have_count(0)
        assert not faults(guest)
        guest.close()


def test_the_dealer_is_called_to_choose_and_keeps_the_button(site, visit):
    ann, bob, *_ = clients = site.gather("holdem", 4, dealers_choice=True)
    play_out(clients, folding)
    ann.send("start", game=2)
    ann.sees(lambda state: state["game"] == 2)
    play_out(clients, folding)
    dealer, other = visit.seated(site, bob), visit.seated(site, ann)
    expect(dealer).to_have_title("Your deal · Dealer's choice")
    for page in (dealer, other):
        expect(page.locator("#words").get_by_role("timer")).to_contain_text("0:")
    assert "Only the host" in clients[2].refusal("start", game=3)
    press(dealer, "Seats")
    dealer.get_by_role("dialog").get_by_label("The game you deal").select_option("short-deck")
    assert not faults(dealer)
    press(dealer, "Close")
    expect(dealer.locator("#place").get_by_label("The game you deal")).to_have_value("short-deck")
    expect(other.locator("#words")).to_contain_text("Bob is choosing the next game: Short Deck.")
    assert not faults(dealer) + faults(other) + serious_faults(dealer)
    press(dealer, "Deal now")
    expect(other.get_by_role("group", name="Before Bob").get_by_label("button")).to_be_visible()
    ann.sees(lambda state: state["game"] == 3)
    play_out(clients, folding)
    assert ann.sees(lambda state: state["dealer"] is not None)["dealer"] == 2

    clients[2].send("choose", name="omaha-hi-lo")
    clients[2].send("start", game=4)
    expect(other.locator("#title")).to_have_text("Omaha Hi-Lo")
    ann.sees(lambda state: state["game"] == 4)
    play_out(clients, folding)


def awards(client):
    return client.state["picture"]["scene"]["awards"]


@pytest.mark.usefixtures("no_next_hand")
def test_every_pot_is_in_sight_with_its_winner_and_cards(site, visit):
    stacks = {"stack": "20,40,60,80,80", "betting": "no-limit"}
    tables = [
        site.gather("holdem", 2, options={"runs": 2}),
        site.gather("stud-hi-lo", 4, options={"stack": "20,40,60,60", "betting": "no-limit"}),
        site.gather("omaha", 5, options=stacks | {"hi_lo": True, "runs": 2}),
    ]
    page, labels = visit.seated(site, *(clients[0] for clients in tables)), []
    for ann, *others in tables:
        play_out([ann, *others], raise_the_most)
        page.goto(f"{site.address}/t/{ann.table}")
        rows = page.locator("#awards li")
        expect(rows).to_have_count(len(awards(ann)))
        wins = [line for line in ann.log if " wins the " in line or " split the " in line]
        for row, award in zip(rows.all(), awards(ann), strict=True):
            name = ann.state["picture"]["seats"][award["seat"]]["name"]
            expect(row).to_contain_text(f"{name} wins {award['amount']}")
            expect(row.locator(".inline-card")).to_have_count(5)
            assert any(name in line and award["hand"] in line for line in wins)
        last = rows.last.bounding_box()
        assert last["y"] + last["height"] < page.locator("#place").bounding_box()["y"]
        pots = [c["value"] for c in ann.state["picture"]["scene"]["counters"] if c["chips"]]
        assert sum(int(award["amount"]) for award in awards(ann)) == sum(pots)
        labels += [award["label"] for award in awards(ann)]
        # The last table's six rows push one's own plate below the hand.
        assert all(len(awards(ann)) > 4 and "Your hand" in fault for fault in faults(page))
    assert labels[:2] == ["pot, first run", "pot, second run"]
    assert {"high", "low"} <= {label.split(", ")[-1] for label in labels}
    expect(page.locator("#title")).to_have_text("Omaha Hi-Lo")
    assert not serious_faults(page)


@pytest.mark.usefixtures("no_next_hand")
def test_a_hand_with_no_low_says_so(site, visit, cli, tmp_path):
    page = visit(site.address)
    page.get_by_role("listitem", name="Omaha", exact=True).get_by_text("Set up").click()
    expect(page.locator("[name=hi_lo]")).to_have_count(0)
    ann, _ = clients = site.gather("stud-hi-lo", 2)
    page = visit.seated(site, ann)
    while not is_over(ann.state) or "There is no low." not in " ".join(ann.log[-3:]):
        if is_over(ann.state):
            ann.send("start", game=(number := ann.state["game"] + 1))
            ann.sees(lambda state, number=number: state["game"] == number)
        play_out(clients)
    expect(page.locator("#status")).to_contain_text("There is no low.")
    assert not faults(page)
    notes = [c["value"] for frame in ann.frames for c in counters(json.loads(frame))]
    assert any(str(note).endswith(", no low") for note in notes)
    (saved := tmp_path / "hand.phh").write_text(site.past(ann, "1.phh").text, "utf-8")
    assert cli("stats", saved, "--game", "stud-hi-lo", "--json").json["hands"] == 1


def counters(message):
    return message["picture"]["scene"]["counters"] if message.get("picture") else []


def test_all_see_how_long_the_last_loser_may_rebuy(site, visit):
    clients = site.gather("holdem", 2, tournament={"rebuys": 1})
    play_out(clients, raise_the_most)
    catch_up(clients)
    (chair,) = clients[0].sees(lambda state: state["countdown"])["tournament"]["awaited"]
    loser = visit.seated(site, clients[chair])
    watcher = visit(loser.url)
    name = ("Ann", "Bob")[chair]
    expect(watcher.locator("#words")).to_contain_text(f"{name} may still buy in again.")
    for page in (loser, watcher):
        expect(page.locator("#words").get_by_role("timer")).to_be_in_viewport()
        assert not faults(page)
    press(loser, "Buy in again")
    expect(watcher.locator("#log")).to_contain_text("Game 2 begins.")
