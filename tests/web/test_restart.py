import asyncio
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cardtable.errors import InputError
from cardtable.web.journal import FILE_NAME, Journal
from cardtable.web.limits import ServerLimits
from cardtable.web.live.lobby import Lobby
from cardtable.web.stored.seating import Seating
from tests.web.support import catch_up, command_serving, is_over, play_out, serving

SAMPLE = Path(__file__).parents[1] / "stored" / "server-1.sqlite"
SAMPLE_TABLE = "rR4vBEN081Rudfut"
SAMPLE_TOKENS = ["1kR5rBYnn9zaRq990eIWjToBKpw-IL8C", "RmUZZfT25MiOzsHJbVyVRAZmmLabDBBO"]


def lasting(state):
    players = [player | {"online": None} for player in state["players"]]
    return players, [state[key] for key in ("you", "game", "step", "picture", "turn", "chosen")]


def test_a_killed_server_loses_no_acknowledged_move(tmp_path):
    with command_serving(tmp_path) as site:
        poker = site.gather("holdem", 3)
        poker[2].move("raise 7")
        poker[0].move("fold")
        poker[1].move("fold")
        poker[0].sees(lambda state: state["game"] == 2)
        poker[0].move("raise 9")
        catch_up(poker)
        ship = site.gather("ship", 4)
        passes = [client.move() for client in ship[:3]]
        site.process.kill()
    before = [(client, lasting(client.state)) for client in [*poker, ship[2]]]

    with command_serving(tmp_path) as site:
        for client, state in before:
            assert lasting(site.join(client.table, client.token).state) == state
        ship = [site.join(client.table, client.token) for client in ship]
        assert [client.state["chosen"] for client in ship] == [*passes, None]
        ship[3].move()
        catch_up(ship)
        assert all(card in client.hand for card, client in zip(passes, ship[1:], strict=True))
        poker = [site.join(client.table, client.token) for client in poker]
        assert "Ann raises to 9." in poker[1].state["log"]
        play_out(poker)
        assert poker[0].player("Cat")["games"] == 2


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_terminated_server_leaves_one_whole_file(tmp_path, stop):
    with command_serving(tmp_path / "first") as site:
        _, bob = site.gather("holdem", 2)
        bob.move("raise 6")
        site.process.send_signal(stop)
        assert site.process.wait(60) == -stop
    shutil.copy(tmp_path / "first" / FILE_NAME, tmp_path)
    with closing(Journal(tmp_path)) as journal:
        assert journal.moves(bob.table, 1) == [(1, "raise 6")]


def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_again(tmp_path):
    with serving(tmp_path) as site:
        _, bob = site.gather("holdem", 2)
        site.journal._database.execute("PRAGMA query_only = ON")
        assert "could not store" in bob.refusal("move", **bob.moment, action="call")
        site.journal._database.execute("PRAGMA query_only = OFF")
        bob.move("raise 6")
        assert site.journal.moves(bob.table, 1) == [(1, "raise 6")]


def test_a_game_that_ended_as_the_server_died_is_settled(tmp_path):
    with serving(tmp_path) as site:
        host = site.open("two-match")
        ended = host.sees(is_over)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        assert database.execute("DELETE FROM entries WHERE entry ->> 'type' = 'end'").rowcount == 1
    with serving(tmp_path) as site:
        host = site.join(host.table, host.token)
        assert lasting(host.sees(lambda state: host.player("Ann")["games"])) == lasting(ended)


def test_a_long_table_opens_in_slices_between_which_others_play(tmp_path, monkeypatch):
    with serving(tmp_path) as site:
        host = site.open("holdem", ["random"], options={"stack": 10**6, "betting": "fixed-limit"})
        while host.state["game"] < 30:
            host.move("fold")
    monkeypatch.setattr("cardtable.web.live.lobby._SLICE_SECONDS", 0)
    done, apply = [], Seating.apply
    monkeypatch.setattr(Seating, "apply", lambda *entry: done.append(1) or apply(*entry))

    async def entries_in_each_slice(lobby):
        loading = asyncio.create_task(lobby.find(host.table))
        counts = []
        while not loading.done():
            await asyncio.sleep(0)
            counts.append(len(done))
            done.clear()
        return counts

    with closing(Journal(tmp_path)) as journal:
        counts = asyncio.run(entries_in_each_slice(Lobby(journal, ServerLimits())))
    assert (max(counts), sum(counts) > 60) == (1, True)


def test_a_database_of_format_1_goes_on(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    with serving(tmp_path) as site:
        ann, bob = (site.join(SAMPLE_TABLE, token) for token in SAMPLE_TOKENS)
        assert (ann.state["game"], ann.hand) == (2, ["5d", "6h"])
        assert [player["total"] for player in ann.state["players"]] == [-200, 200]
        assert site.past(bob, "1.phh").text.count("cbr") == 1
        play_out([ann, bob])
        assert ann.player("Ann")["games"] == 2


def test_a_newer_database_is_refused(cli, tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    assert cli("serve", "--port", 0, "--data", tmp_path).refused("format 99", "upgrade")


def test_two_servers_cannot_share_a_folder(tmp_path, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: connect(*a, **k, timeout=0))
    with closing(Journal(tmp_path)), pytest.raises(InputError, match="another server"):
        Journal(tmp_path)
