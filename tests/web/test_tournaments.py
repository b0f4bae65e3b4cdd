"""Poker tournaments on the server."""

import time
from types import SimpleNamespace

import pytest

from cardtable.web.live import agenda, timers
from tests.web.support import catch_up, is_over, play_one, play_out, raise_the_most, serving

pytestmark = pytest.mark.usefixtures("same_deals")


def standing(client):
    return client.state["tournament"]


def test_rebuys_and_late_entries_close_and_the_prizes_settle_up(site):
    rules = {"level_hands": 3, "late_levels": 1, "rebuys": 1, "buy_in": 20, "prizes": "70,30"}
    ann, bob = clients = site.gather("holdem", 2, tournament=rules)
    assert "Nobody leaves" in bob.refusal("leave")
    assert "chips are gone" in bob.refusal("buy_in")
    assert "has its winner" in site.get(ann, "/payments").json()["message"]
    play_out(clients, lambda client: "all in")
    (loser,) = (client for client in clients if standing(client)["may_rebuy"])
    loser.send("buy_in")
    loser.sees(lambda state: state["game"] == 2)
    clients.append(site.join(ann.table).sit("Cat"))
    assert standing(clients[2])["prizes"] == [56, 24]
    catch_up(clients)
    while standing(ann)["open"]:
        play_one(clients, lambda client: "fold")
    assert "Entries have closed" in site.join(ann.table).refusal("sit", name="Dan")
    while not standing(ann)["over"]:
        play_one(clients, raise_the_most)
    totals = {player["name"]: player["total"] for player in ann.state["players"]}
    assert [place["prize"] for place in standing(ann)["places"]] == [56, 24, 0]
    for payment in site.get(ann, "/payments").json():
        totals[payment["payer"]] += payment["amount"]
        totals[payment["payee"]] -= payment["amount"]
    assert set(totals.values()) == {0}
    assert site.get(ann).json()["status"] == "over"


def test_the_clock_brings_a_break_that_outlasts_a_restart(tmp_path):
    rules = {"level_minutes": 0.001, "break_every": 2, "break_minutes": 60, "blinds": "1/2 5/10"}
    with serving(tmp_path) as site:
        ann, bob = clients = site.gather("holdem", 2, tournament=rules)
        ann.sees(lambda state: state["tournament"]["on_break"])
        play_out(clients, lambda client: "fold")
    with serving(tmp_path) as site:
        ann, bob = (site.join(client.table, client.token) for client in clients)
        assert (standing(ann)["level"], standing(ann)["coming"]) == (2, "blinds 10/20")
        assert (ann.state["game"], is_over(ann.state)) == (1, True)
        assert 3000 < standing(ann)["seconds"] <= 3600
        assert "Only the host" in bob.refusal("start", game=2)
        ann.send("start", game=2)
        ann.sees(lambda state: "Level 3: blinds 10/20." in ann.log)


def test_the_time_gone_of_a_level_is_stored(tmp_path, monkeypatch):
    monkeypatch.setattr(agenda, "_TICK_SECONDS", 0.05)
    with serving(tmp_path) as site:
        ann, _ = site.gather("holdem", 2, tournament={})
        ann.sees(lambda state: state["tournament"]["seconds"] < 599.6)
    with serving(tmp_path) as site:
        assert standing(site.join(ann.table, ann.token))["seconds"] < 599.8


def test_a_restart_gives_back_none_of_a_level(tmp_path, monkeypatch):
    with serving(tmp_path) as site:
        ann, _ = site.gather("holdem", 2, tournament={})
        later = SimpleNamespace(monotonic=lambda: time.monotonic() + 3)
        monkeypatch.setattr(timers, "time", later)
    with serving(tmp_path) as site:
        assert 595 <= standing(site.join(ann.table, ann.token))["seconds"] <= 597


def test_whoever_sits_out_is_blinded_away(site):
    ann, bob = site.gather("holdem", 2, tournament={"level_hands": 1}, options={"stack": 10})
    for client in (ann, bob):
        client.send("sit_out", out=True)
    ann.sees(lambda state: state["tournament"]["over"])
    assert sorted(player["chips"] for player in ann.state["players"]) == [0, 20]


def test_a_player_sees_their_own_table_and_a_spectator_any_but_no_cards(site):
    clients = site.gather("holdem", 4, tournament={"table_size": 2})
    ann, watcher = clients[0], site.join(clients[0].table)
    own, hand = standing(ann)["table"], ann.hand
    ann.send("watch", table=1 - own)
    assert "too late" in ann.refusal("move", game=3 - ann.state["game"], step=1, action="fold")
    assert (standing(ann)["table"], ann.hand) == (own, hand)
    watcher.send("watch", table=1)
    assert watcher.sees(lambda state: state["tournament"]["table"] == 1)["game"] == 2
    dealt = [[line for line in client.log if "dealt" in line] for client in (*clients, watcher)]
    assert list(map(len, dealt)) == [1, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("order", "field", "reason"),
    [
        ({"tournament": {"prizes": "60"}}, "prizes", "add up to 100"),
        ({"tournament": {"table_size": 30}}, "table_size", "table size must be"),
        ({"tournament": {"speed": 1}}, None, "no option 'speed'"),
        ({"tournament": {}, "run_twice": True}, "run_twice", "not for tournaments"),
        ({"tournament": {}, "seats": ["random"] * 60}, None, "seats"),
        ({"game": "stud", "run_twice": True}, "run_twice", "needs a board"),
        ({"game": "ship", "seats": [None] * 4, "dealers_choice": True}, "dealers_choice", "poker"),
    ],
)
def test_a_bad_order_names_its_field(site, order, field, reason):
    refusal = site.order(**{"game": "holdem", "seats": [None]} | order).json()
    assert (refusal.get("field"), reason in refusal["message"]) == (field, True)


def test_sixty_enter_and_no_more(site):
    host = site.open("holdem", [None, *["random"] * 58], tournament={})
    site.join(host.table).sit("Bob")
    assert "60 places" in site.join(host.table).refusal("sit", name="Cat")
    host.send("start", game=1)
    tables = host.sees(lambda state: state["game"])["tournament"]["tables"]
    assert sorted(map(len, tables)) == [8, 8, 8, 9, 9, 9, 9]
