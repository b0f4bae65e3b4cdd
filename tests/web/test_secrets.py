"""No frame, step or download holds a card that its viewer has not seen, or the seed."""

import json
import random
import re

import pytest

from cardtable import Card, load_game
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee
from tests.web.support import play_out

CARD = re.compile(r"(?<![A-Za-z0-9])(?:[2-9TJQKA][cdhs])+(?![A-Za-z0-9])")


def cards_in(text):
    return {word[at : at + 2] for word in CARD.findall(text) for at in range(0, len(word), 2)}


def known_at_each_step(site, table, seat):
    """A seat's own cards, those played or shown, and those dealt to nobody (the board)."""
    setup = site.journal.setup(table)
    dealer = SeededDealer(int(setup.seed))
    referee = Referee(load_game(setup.game, **setup.options), dealer)
    moves = (move for move in site.journal.moves(table, 1) if move[0] is not None)
    known, held, steps = set(), set(), [set()]
    while not referee.result:
        for _ in range(len(referee.waiting)):
            referee.answer(*next(moves))
        for event in referee.advance():
            if event.kind == "show":
                known.update(event.cards)
            elif event.kind == "action" and isinstance(event.action, Card):
                known.add(event.action)
        held.update(card for s in range(referee.game.players) for card in referee.view(s).hand)
        known.update(set(map(Card.parse, dealer.outcomes().cards.split())) - held)
        known.update(referee.view(seat).hand)
        steps.append(set(map(str, known)))
    return steps


def any_choice(client):
    """Ann folds when she may, so that some cards stay hidden to the end."""
    turn = client.state["turn"]
    if turn["cards"]:
        return random.choice(turn["cards"])
    return turn["buttons"][0 if client.state["you"] == 0 else -1]["action"]


@pytest.mark.parametrize(
    ("game", "people", "options"),
    [
        ("holdem", 4, {}),
        ("holdem", 3, {"mucking": True}),
        ("tricks", 3, {"trump": "random"}),
        ("ship", 4, {"max_rounds": 6}),
        ("swap", 3, {"tricks": 2}),
    ],
)
def test_nobody_is_sent_a_hidden_card(site, swap, game, people, options):
    players = site.gather(game, people, options=options)
    table = players[0].table
    watcher = site.join(table)
    next(player for player in players if player.state["turn"]).move()
    again = site.join(table, players[1].token)
    play_out([*players, watcher], any_choice)
    again.sees(lambda state: state["picture"]["winners"] is not None)

    seed = site.journal.setup(table).seed
    for client, seat in [*zip(players, range(people), strict=True), (again, 1), (watcher, None)]:
        known, step, sent = known_at_each_step(site, table, seat), 0, set()
        for frame in client.frames:
            assert seed not in frame
            assert all(other.token not in frame for other in players if other.token != client.token)
            message = json.loads(frame) | {"token": "", "link": ""}
            step = message.get("step", step)
            sent |= cards_in(json.dumps(message))
            assert sent <= known[step]
        assert sent == known[-1]
        steps = site.past(client, 1).json()
        assert len(steps) == len(known) - 1
        for step, moment in enumerate(steps, 1):
            assert cards_in(json.dumps(moment)) <= known[step]
        for suffix in client.welcome["suffixes"]:
            download = site.past(client, f"1{suffix}")
            if game == "swap":  # Its record would tell who passed what.
                assert download.status_code == 403
            else:
                assert cards_in(download.text) == known[-1]


@pytest.mark.parametrize("suffix", [".jsonl", ".phh"])
def test_a_download_hides_folded_cards_and_replays(site, cli, tmp_path, suffix):
    ann, bob, cat = site.gather("holdem", 3)
    folded = set(cat.hand)
    cat.move("fold")
    play_out([ann, bob, cat])
    for client in (ann, cat, site.join(ann.table)):
        text = site.past(client, f"1{suffix}").text
        assert cards_in(text) & folded == (folded if client is cat else set())
        (path := tmp_path / f"game{suffix}").write_text(text)
        assert cli("replay", path, "--json").json["agreed"] == 1


def test_a_game_in_play_cannot_be_fetched(site):
    host = site.open("tricks", ["random"])
    for name in ("1", "1.jsonl", "0", "9" * 30):
        assert "no finished game" in site.past(host, name).json()["message"]


def test_no_record_is_given_that_would_need_unseen_cards(site, swap):
    host = site.open("swap", ["random"], options={"tricks": 1})
    play_out([host])
    assert site.past(host, 1).status_code == 200
    assert "kept secret" in site.past(host, "1.jsonl").json()["message"]
    steps = site.past(host, 1).json()
    assert steps[-1]["suffixes"] == [".txt"]
    assert site.past(host, "1.txt").text.splitlines() == [n for each in steps for n in each["log"]]


def test_whoever_takes_over_a_chair_does_not_see_its_cards(site):
    host = site.open("ship", ["heuristic"] * 3)
    newcomer = site.join(host.table).sit("Bob")
    assert (newcomer.state["you"], newcomer.state["picture"]["seat"]) == (1, None)
    assert not cards_in("".join(newcomer.frames[1:]))
    assert "not playing" in newcomer.refusal("move", **newcomer.moment, action="Ah")


def test_a_token_of_ones_own_making_is_replaced(site):
    host = site.open("tricks", [None])
    stranger = site.join(host.table, "1234")
    assert len(stranger.token) >= 32
    assert stranger.state["you"] is None
