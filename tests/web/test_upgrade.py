"""Tables that an earlier release stored open whole.

Beside each sample of a night's tables is what the release that wrote it showed to their players.
"""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from cardtable.web.journal import FILE_NAME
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
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
