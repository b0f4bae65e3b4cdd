"""Partners and jokers on a phone."""

import pytest
from playwright.sync_api import expect

from cardtable.catalog.games import add_named_games
from tests.support import EXAMPLES
from tests.web.pages import faults, press, set_up, sit
from tests.web.support import play_out

pytestmark = pytest.mark.usefixtures("same_deals", "no_next_hand")


def test_two_friends_play_spades_against_two_bots(site, visit):
    ann = visit(site.address)
    bot = "Bot: heuristic"
    set_up(ann, "Spades", **{"Seat 2": bot, "Seat 3, your partner": "A friend", "Seat 4": bot})
    ann.wait_for_url("**/t/*")
    bob = visit(ann.url)
    sit(bob, "Bob")
    press(ann, "Close")
    press(ann, "Start")
    expect(ann.locator("#hand .card")).to_have_count(13)
    press(bob, "4")
    expect(ann.locator(".seat", has_text="your partner")).to_contain_text("Bob")
    press(ann, "3")
    expect(ann.get_by_text("0 of 3")).to_be_visible()
    assert not faults(ann)


def test_a_joker_has_a_face_and_a_name(site, visit):
    add_named_games(str(EXAMPLES / "euchre.py"))
    clients = site.gather("euchre", 4)
    (holder,) = [client for client in clients if "Xb" in client.hand]
    page = visit.seated(site, holder)
    expect(page.locator("#hand").get_by_label("black joker")).to_be_visible()
    assert not faults(page)
    play_out(clients)
    assert "Xb" in site.past(holder, "1.jsonl").text


def test_hearts_can_be_saved(site, cli, tmp_path):
    add_named_games(hearts := str(EXAMPLES / "hearts.py"))
    play_out(clients := site.gather("hearts", 4))
    (saved := tmp_path / "game.jsonl").write_text(site.past(clients[0], "1.jsonl").text)
    assert "1 agreed" in cli("replay", saved, "--game", hearts).out
