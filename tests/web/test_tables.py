import threading

import pytest

from cardtable import Player
from cardtable.search.advisor import Advice, Advisor
from tests.support import until
from tests.web.support import is_over, play_out, serving, when


def test_repeated_stale_and_out_of_turn_moves_change_nothing(site):
    ann, bob, cat = site.gather("holdem", 3)
    first = cat.moment
    assert "not your turn" in ann.refusal("move", **first, action="fold")
    assert "below the minimum of 4" in cat.refusal("move", **first, action="raise 3")
    assert "not an action" in cat.refusal("move", **first, action="dance")
    cat.move("call")
    assert "too late" in cat.refusal("move", **first, action="call")
    assert "too late" in ann.refusal("move", **first, action="fold")
    assert "not number 1" in ann.refusal("start", game=1)
    assert "being played" in ann.refusal("start", game=2)
    assert "Only the host" in bob.refusal("seat_bot", chair=1, bot="random")
    assert "Only a bot" in ann.refusal("leave", chair=1)
    assert "chips are gone" in ann.refusal("buy_in")
    assert site.journal.moves(ann.table, 1) == [(2, "call")]


def test_a_pass_cannot_be_made_twice(site):
    ann, _ = site.gather("ship", 2, ["random"] * 2)
    card = ann.move()
    assert "not your turn" in ann.refusal("move", **ann.moment, action=ann.hand[1])
    assert ann.state["chosen"] == card


def test_holdem_runs_on_while_people_come_and_go(site):
    ann, bob = site.gather("holdem", 2, [None])
    cat = site.join(ann.table).sit("Cat")
    assert cat.state["picture"]["seat"] is None
    bob.send("sit_out", out=True)
    ann.sees(lambda state: ann.player("Bob")["status"] == "out")
    ann.move("fold")

    def names(client, game):
        state = client.sees(lambda state: state["game"] == game)
        return [seat["name"] for seat in state["picture"]["seats"]]

    assert names(ann, 2) == names(cat, 2) == ["Ann", "Cat"]
    assert (ann.player("Bob")["chips"], ann.player("Cat")["chips"]) == (201, 200)
    bob.send("sit_out", out=False)
    ann.sees(lambda state: ann.player("Bob")["status"] == "in")
    cat.send("leave")
    ann.move("call")
    ann.move("raise 2")
    assert names(ann, 3) == ["Ann", "Bob"]
    assert ann.player("Cat")["chair"] is None
    assert [player["total"] for player in ann.state["players"]] == [1, 1, -2]

    site.join(ann.table).sit("Dan")
    bob.move("fold")
    assert names(ann, 4) == ["Ann", "Bob", "Dan"]
    assert ann.player("Dan")["chips"] == 200


def test_buying_in_again(site):
    while True:  # The blinds put both all in, and now and then they split the pot.
        clients = site.gather("holdem", 2, options={"stack": 1})
        chips = [player["chips"] for player in clients[0].sees(is_over)["players"]]
        if 0 in chips:
            break
    loser = clients[chips.index(0)]
    loser.send("buy_in")
    state = loser.sees(lambda state: state["game"] == 2)
    own = state["players"][state["you"]]
    assert (own["chips"], own["total"]) == (1, -1)


def test_the_clock_checks_if_it_is_free_and_else_folds(site):
    ann, _ = site.gather("holdem", 2, clock=0.1)
    until(lambda: site.journal.moves(ann.table, 1))
    assert site.journal.moves(ann.table, 1) == [(1, "fold")]
    ann.sees(lambda state: ann.player("Bob")["status"] == "away")

    ann, _ = site.gather("holdem", 2, clock=0.1, options={"small_blind": 2})
    assert until(lambda: site.journal.moves(ann.table, 1))[0] == (1, "check")


def test_no_clock_runs_when_nobody_is_kept_waiting(site):
    host = site.open("tricks", ["random"])
    assert host.sees(lambda state: state["turn"])["clocks"] == {}
    ann, _ = site.gather("tricks", 2)
    assert len(ann.state["clocks"]) == 1


def test_the_next_person_is_host_while_the_first_is_gone(site):
    ann = site.open("tricks", [None] * 3)
    bob = site.join(ann.table).sit("Bob")
    assert "Only the host" in bob.refusal("start", game=1)
    ann.socket.close()
    bob.sees(lambda state: state["host"] == 1)
    bob.send("seat_bot", chair=2, bot="random")
    bob.send("start", game=1)
    players = bob.sees(lambda state: state["game"] == 1)["players"]
    assert [player["bot"] for player in players] == [None, None, "random", "heuristic"]


def test_playing_again_keeps_the_score(site):
    host = site.open("tricks", ["random"] * 9)
    play_out([host])
    host.send("start", game=2)
    host.sees(lambda state: state["game"] == 2)
    play_out([host])
    assert sum(player["total"] for player in host.state["players"]) == 10
    assert {player["games"] for player in host.state["players"]} == {2}


class Lowest(Advisor):
    def advise(self, view, choices):
        return [Advice(card, 0.5, "it is low") for card in sorted(choices)]


def test_hints_are_given_only_if_the_host_allows_them(site, swap, monkeypatch):
    monkeypatch.setattr(swap, "bots", classmethod(lambda cls: {"expert": Lowest}))
    monkeypatch.setattr(swap, "advisor", Lowest, raising=False)
    host = site.open("swap", ["expert"])
    host.send("hint", **host.moment)
    advice = host.until(lambda message: message["type"] == "advice")["advice"]
    assert {tip["action"] for tip in advice} == set(host.hand)
    assert advice[0]["reason"] == "it is low"
    host = site.open("swap", ["expert"], hints=False)
    assert "no hints" in host.refusal("hint", **host.moment)


def test_a_thinking_bot_delays_no_other_table(site, swap, monkeypatch):
    is_thinking, may_answer = threading.Event(), threading.Event()

    class Slow(Player):
        def choose(self, view, choices):
            is_thinking.set()
            may_answer.wait()
            raise RuntimeError("and then it crashes")

    monkeypatch.setattr(swap, "bots", classmethod(lambda cls: {"slow": Slow}))
    try:
        held_up = site.open("swap", ["slow"])
        until(is_thinking.is_set)
        play_out([site.open("tricks", ["random"] * 9)])
        assert site.journal.moves(held_up.table, 1) == []
    finally:
        may_answer.set()
    play_out([held_up])
    assert is_over(held_up.state)


def test_an_idle_table_leaves_memory_and_comes_back(tmp_path):
    with serving(tmp_path, idle_seconds=0.05) as site:
        host = site.open("tricks", ["random"])
        host.move()
        before = host.sees(lambda state: state["turn"])
        host.socket.close()
        until(lambda: not site.lobby.tables)
        after = site.join(host.table, host.token).state
        assert (when(after), after["picture"]) == (when(before), before["picture"])


@pytest.mark.parametrize("name", ["", "   ", "x" * 21, "a\x1b[2J", "ANN"])
def test_a_name_must_be_short_printable_and_new(site, name):
    host = site.open("tricks", [None])
    assert "name" in site.join(host.table).refusal("sit", name=name)
