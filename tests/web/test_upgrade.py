"""Tables that an earlier release stored open whole.

Beside each sample of a night's tables is what the release that wrote it showed to their players.
"""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from cardtable.web.journal import FILE_NAME, Journal
from cardtable.web.stored import review
from cardtable.web.stored.table import StoredTable
from tests.support import ROOT
from tests.web.support import serving

STORED = ROOT / "tests" / "stored"


def holds(new, old):
    """Later releases may add fields."""
    if isinstance(old, dict):
        return all(holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def essence(state):
    """Format 1 had a row for each time that somebody sat down."""
    sums = Counter()
    for player in state["players"]:
        sums.update({(player["name"], key): player[key] for key in ("total", "wins", "games")})
    seated = [player for player in state["players"] if player["chair"] is not None]
    scene = state["picture"]["scene"] if state["picture"] else {"zones": []}
    turn = state["turn"] or {"cards": [], "buttons": []}
    return {
        "moment": [state[key] for key in ("you", "game", "step", "chosen")],
        "sums": {key: value for key, value in sums.items() if value},
        "seated": [[each[key] for key in ("chair", "name", "bot", "status")] for each in seated],
        "cards": sorted(card for zone in scene["zones"] for card in zone["cards"]),
        "moves": [*turn["cards"], *(button["action"] for button in turn["buttons"])],
    }


@pytest.mark.parametrize("sample", ["server-1-night", "server-2-night"])
def test_each_player_finds_what_they_left_and_plays_on(tmp_path, monkeypatch, sample):
    monkeypatch.setattr("cardtable.web.live.timers.agenda", lambda *_: [])  # No bot moves.
    shutil.copy(STORED / f"{sample}.sqlite", tmp_path / FILE_NAME)
    with serving(tmp_path) as site:
        movers = {}
        for line in (STORED / f"{sample}.jsonl").read_text("utf-8").splitlines():
            seen = json.loads(line)
            client = site.join(seen["table"], seen["token"])
            names = [player["name"] for player in client.state["players"]]
            assert essence(client.state) == essence(seen["state"])
            assert client.state["log"]
            assert len(set(names)) == len(names)
            for old in seen["state"]["players"]:
                assert old["chips"] in (None, client.player(old["name"])["chips"])
            for name, record in seen["saved"].items():
                assert holds(site.past(client, name).json(), record)
            if client.state["turn"]:
                movers[client.table] = client
        assert movers
        for client in movers.values():
            move = client.move()
            assert site.journal.moves(client.table, client.state["game"])[-1][1] == move
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (3,)


@pytest.mark.parametrize("line", range(2), ids=["tournament", "razz"])
def test_hands_keep_the_rules_that_they_began_under_and_the_next_has_today_s(tmp_path, line):
    """The tournament had the old button, and its big blind paid the ante first."""
    shutil.copy(STORED / "server-2-old-rules.sqlite", tmp_path / FILE_NAME)
    seen = json.loads((STORED / "server-2-old-rules.jsonl").read_text("utf-8").splitlines()[line])
    with closing(Journal(tmp_path)) as journal:
        table = StoredTable(seen["table"], journal.setup(seen["table"]), journal, 1000)
        list(table.restore())
        assert {each.name: each.chips for each in table.seating.occupants()} == seen["chips"]
        saved = [review.record_line(*table.finished_game(n), "Bob") for n in table.games_of("Bob")]
        assert holds([*map(json.loads, saved)], seen["saved"])
        deal = table.deals[0]
        now = deal.view(None).stacks, deal.view(None).bets, deal.referee.waiting
        assert [*map(list, now)] == [seen["stacks"], seen["bets"], seen["waiting"]]
        while not deal.referee.result:
            seat = next(iter(deal.referee.waiting), None)
            table.play(deal, (seat, None if seat is None else "call"))
        table.enter(table.seating.dealing(0))
        game = table.deals[0].game
        assert table.deals[0].lineup.rules == 2
        assert game.ties_by_suit if line else not game.ante_first
