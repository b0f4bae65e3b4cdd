"""The customs of a cash game, its ledger and its chat, as the server keeps them."""

import json

import pytest

from cardtable import read_records
from cardtable.web.live.timers import Timers
from tests.web.support import catch_up, is_over, play_out, serving

pytestmark = pytest.mark.usefixtures("same_deals", "no_next_hand")


def deal(clients):
    game = clients[0].state["game"] + 1
    clients[0].send("start", game=game)
    for client in clients:
        client.sees(lambda state: state["game"] == game)


def hands_on_show(client):
    zones = client.state["picture"]["scene"]["zones"]
    return {zone["seat"]: zone["cards"] for zone in zones if zone["label"] == "hand"}


def plan(client, label):
    action = next(each["action"] for each in client.state["plans"] if each["label"] == label)
    client.send("plan", game=client.state["game"], action=action)
    client.sees(lambda state: state["planned"] == action)


def test_whoever_leaves_and_comes_back_has_their_chips_and_their_row(site):
    ann, bob = site.gather("holdem", 2, [None])
    ann.move("call")
    bob.move("raise 50")
    ann.move("raise 100")
    bob.send("leave")  # In mid-hand, so the server folds for him.
    ann.sees(is_over)
    assert "has played here" in site.join(ann.table).refusal("sit", name="bob")
    site.join(ann.table).sit("Cat")
    bob.sees(is_over)
    rows = bob.sit("Bob").state["players"]
    ledger = [(row["name"], row["bought"], row["chips"], row["total"]) for row in rows]
    assert ledger == [("Ann", 200, 250, 50), ("Cat", 200, 200, 0), ("Bob", 200, 150, -50)]
    deal([ann, bob])
    assert site.lobby.tables[ann.table].stored.deals[0].game.stack == (250, 200, 150)


def test_the_night_ends_with_payments_and_each_persons_own_hands(site, cli, tmp_path):
    ann, bob, cat = clients = site.gather("holdem", 3)
    assert site.get(ann, "/games.jsonl").status_code == 404
    cat.move("fold")
    ann.move("all in")
    bob.move("call")
    play_out(clients)
    loser, winner = ("Ann", "Bob") if ann.player("Bob")["chips"] else ("Bob", "Ann")
    (ann if loser == "Ann" else bob).send("buy_in")
    cat.send("sit_out", out=True)
    ann.sees(lambda _: ann.player(loser)["bought"] == 400 and ann.player("Cat")["status"] == "out")
    deal(clients)
    play_out(clients, lambda client: "fold")
    owed = -ann.player(loser)["total"]
    assert site.get(cat, "/payments").json() == [{"payer": loser, "payee": winner, "amount": owed}]

    (path := tmp_path / "cat.jsonl").write_text(site.get(cat, "/games.jsonl").text, "utf-8")
    assert len(list(read_records(path))) == 1
    path.write_text(site.get(ann, "/games.jsonl").text, "utf-8")
    assert cli("replay", path, "--json").json["agreed"] == 2
    (own,) = cli("stats", path, "--player", "Ann", "--json").json["players"]
    assert (own["hands"], own["net"]) == (2, ann.player("Ann")["total"])
    assert all(
        "??" in json.loads(line)["dealer"]["cards"] for line in path.read_text().splitlines()
    )


def test_scores_that_are_not_winnings_are_not_settled(site):
    play_out([host := site.open("tricks", ["random"] * 9)])
    assert "nothing to settle" in site.get(host, "/payments").json()["message"]


def test_a_move_in_advance_is_made_unseen_and_a_call_lapses_with_its_price(site):
    ann, bob, cat = clients = site.gather("holdem", 3)
    plan(ann, "Call 1")
    plan(bob, "Check/fold")
    cat.move("raise 10")
    assert ann.sees(lambda state: state["turn"])["planned"] is None
    assert not any('"planned":"' in frame for frame in cat.frames)
    ann.move("call")
    ann.sees(lambda state: state["turn"] and "Bob folds." in ann.log)
    catch_up(clients)
    plan(cat, "Check/fold")
    ann.move("check")
    ann.sees(lambda state: state["turn"] and "Cat checks." in ann.log)
    catch_up(clients)
    assert cat.state["planned"] is None
    assert "too late" in cat.refusal("plan", game=1, action="fold on flop")


def test_no_call_in_advance_goes_all_in(site):
    ann, bob, cat = site.gather("holdem", 3)
    cat.move("all in")
    catch_up([ann, bob, cat])
    assert [each["label"] for each in bob.state["plans"]] == ["Fold"]


def test_the_time_bank_pays_for_what_goes_beyond_the_clock(site, monkeypatch):
    ann, bob = site.gather("holdem", 2, clock=600, bank=900)
    monkeypatch.setattr(Timers, "_waited", lambda self, due: 1000)
    assert 600 < bob.state["clocks"]["1"] <= 1500
    bob.move("call")
    assert [player["bank"] for player in bob.state["players"]] == [900, 500]
    ann.move("raise 4")
    assert 600 < bob.sees(lambda state: state["turn"])["clocks"]["1"] <= 1100


def test_sitting_out_outlasts_a_move_and_a_timeout(site, monkeypatch):
    ann, bob = site.gather("holdem", 2)
    bob.send("sit_out", out=True)
    bob.sees(lambda state: bob.player("Bob")["status"] == "out")
    bob.move("call")
    monkeypatch.setattr(
        "cardtable.web.live.agenda._time_to_move",
        lambda stored, occupant, _: 0 if occupant.name == "Bob" else 3600,
    )
    ann.move("raise 9")
    ann.sees(is_over)
    assert ("Bob folds." in ann.log, ann.player("Bob")["status"]) == (True, "out")


def test_two_slow_people_in_ship_both_run_out_of_time(site):
    ann, _ = site.gather("ship", 2, ["random"] * 2, clock=0.1)
    ann.sees(lambda state: state["step"] > 1)
    assert [ann.player(name)["status"] for name in ("Ann", "Bob")] == ["away", "away"]


def test_cards_are_shown_after_a_hand_only_by_their_holder(site):
    ann, bob = site.gather("holdem", 2)
    assert "only after a game" in ann.refusal("show", game=1)
    bob.move("fold")
    assert ann.sees(is_over)["may_show"]
    assert 0 not in hands_on_show(bob)
    ann.send("show", game=1)
    bob.sees(lambda state: 0 in hands_on_show(bob))
    assert hands_on_show(bob)[0] == ann.hand
    assert bob.log[-1] == f"Ann shows {' '.join(ann.hand)}."
    assert list(hands_on_show(site.join(ann.table))) == [0]
    assert site.past(bob, "1").json()[-1]["log"][-1] == bob.log[-1]
    assert "nobody has seen" in ann.refusal("show", game=1)


@pytest.mark.parametrize(("bob_agrees", "cards"), [(True, 10), (False, 5)])
def test_the_board_is_run_twice_only_if_all_agree(tmp_path, cli, bob_agrees, cards):
    with serving(tmp_path) as site:
        ann, bob, cat = site.gather("holdem", 3, run_twice=True)
        cat.move("fold")
        ann.move("all in")
        bob.move("call")
        assert bob.state["run_twice"] == [0, 1]
        assert "not being asked" in cat.refusal("run_twice", game=1, agree=False)
        ann.send("run_twice", game=1, agree=True)
        bob.sees(lambda state: state["run_twice"] == [1])
        bob.send("run_twice", game=1, agree=bob_agrees)
        ended = ann.sees(is_over)
    zones = ended["picture"]["scene"]["zones"]
    assert len({card for zone in zones if zone["seat"] is None for card in zone["cards"]}) == cards
    with serving(tmp_path) as site:
        again = site.join(ann.table, ann.token)
        assert (again.state["picture"], again.log) == (ended["picture"], ann.log)
        (path := tmp_path / "hand.jsonl").write_text(site.past(ann, "1.jsonl").text, "utf-8")
    assert cli("replay", path, "--json").json["agreed"] == 1


def test_each_dealer_chooses_a_game_and_the_stacks_carry_over(site):
    ann, bob = clients = site.gather("holdem", 2, dealers_choice=True, options={"big_blind": 10})
    assert "did you mean omaha" in ann.refusal("choose", name="omah")
    assert "no game" in ann.refusal("choose", name="tricks")
    for name in (game["name"] for game in ann.welcome["games"]):
        play_out(clients, lambda client: (client.state["turn"]["buttons"] or [{}])[0].get("action"))
        dealer = clients[ann.state["dealer"]]
        dealer.send("choose", name=name)
        ann.sees(lambda s, name=name: (s["players"][s["dealer"]]["choice"] or "holdem") == name)
        deal(clients)
        assert (ann.state["playing"], "10" in ann.state["stakes"]) == (name, True)
        assert sum(player["chips"] for player in bob.state["players"]) == 400
    assert ann.state["game"] == 11
    assert "no choice" in site.open("holdem", [None]).refusal("choose", name="omaha")


def test_chat_has_limits_and_the_host_can_mute(tmp_path):
    with serving(tmp_path, chats_a_second=1e-6, chat_burst=2) as site:
        ann, bob = site.gather("tricks", 2)
        watcher = site.join(ann.table)
        assert "no seat" in watcher.refusal("say", text="boo")
        assert "1 to 200" in bob.refusal("say", text="x" * 201)
        assert "1 to 200" in bob.refusal("say", text=" \n")
        bob.send("say", text="'); --\x1b[2J\u202e hi")
        said = watcher.until(lambda message: message["type"] == "chat")["lines"]
        assert said == [{"name": "Bob", "text": "'); -- [2J hi"}]
        bob.send("say", text="two")
        assert "too fast" in bob.refusal("say", text="three")
        assert "Only the host" in bob.refusal("mute", chair=0, muted=True)
        ann.send("mute", chair=1, muted=True)
        ann.sees(lambda state: ann.player("Bob")["muted"])
    with serving(tmp_path) as site:
        bob = site.join(bob.table, bob.token)
        assert [line["text"] for line in json.loads(bob.frames[1])["lines"]][1:] == ["two"]
        assert "muted" in bob.refusal("say", text="four")
        assert "another person" in bob.refusal("mute", chair=1, muted=False)


def test_a_pause_stops_the_moves_and_the_clocks(site):
    ann, bob = site.gather("holdem", 2)
    assert "Only the host" in bob.refusal("pause", paused=True)
    ann.send("pause", paused=True)
    state = bob.sees(lambda state: state["paused"])
    assert (state["turn"], state["clocks"], site.get(bob).json()["status"]) == (None, {}, "paused")
    assert "paused" in bob.refusal("move", **bob.moment, action="fold")
    ann.send("pause", paused=False)
    assert bob.move() == "call"


def test_a_restart_keeps_the_log_and_tells_nobody_more_than_they_knew(tmp_path):
    with serving(tmp_path) as site:
        clients = site.gather("holdem", 3)
        for _ in range(3):
            play_out(clients)
            deal(clients)
    with serving(tmp_path) as site:
        for client in clients:
            assert site.join(client.table, client.token).log == client.log
        assert not any("dealt" in line for line in site.join(client.table).log)
