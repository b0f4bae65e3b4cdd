import asyncio
import socket
from types import SimpleNamespace

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from cardtable.web import messages
from cardtable.web.addresses import shared_host
from cardtable.web.limits import RefusedError
from cardtable.web.live.visitor import TRY_AGAIN, Visitor
from tests.support import EXAMPLES, until
from tests.web.support import play_out, serving


def close_code(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda message: False)
    return closed.value.rcvd.code


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"game": "bridge"}, "there is no game"),
        ({"game": f"{__file__}:Game"}, "there is no game"),
        ({"seats": [str(EXAMPLES / "counting_bot.py")]}, "There is no bot"),
        ({"seats": []}, "2 to 52"),
        ({"seats": [None] * 10}, "seats"),
        ({"options": {"trump": "stars"}}, "trump must be"),
        ({"options": {"seed": 1}}, "no option 'seed'"),
        ({"clock": 0}, "clock"),
        ({"name": "x" * 5000}, "at most 4,096 bytes"),
    ],
)
def test_a_bad_order_opens_no_table(site, order, reason):
    before = site.journal.count()
    response = site.order(**{"game": "tricks", "seats": [None]} | order)
    assert response.is_client_error
    assert reason in response.json()["message"]
    assert site.journal.count() == before


def test_only_our_own_page_may_connect(site):
    table = site.open("tricks", [None]).table
    assert site.join(table, origin=site.address).state
    for origin in ("http://127.0.0.1:1", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            site.socket(table, origin=origin)
        assert site.http.post("/api/tables", headers={"Origin": origin}).status_code == 403


def test_pages_have_a_content_security_policy(site):
    for path in ("/", "/t/anything", "/page/table/table.js"):
        assert "default-src 'self'" in site.http.get(path).headers["content-security-policy"]


def test_an_unknown_table_is_refused(site):
    client = site.join("nowhere")
    assert "no such table" in client.welcome["message"]
    assert close_code(client) == 1008


@pytest.mark.parametrize("text", ["", "{", "[]", '{"type": "cheat"}', '{"type": "sit"}', b"\xff"])
def test_nonsense_is_refused_and_the_connection_goes_on(site, text):
    guest = site.join(site.open("tricks", [None]).table)
    guest.socket.send(text)
    assert "cannot be read" in guest.refusal()
    assert guest.sit("Bob").state["you"] == 1


def test_a_large_message_closes_the_connection(site):
    host = site.open("tricks", [None])
    host.send("sit", name="x" * 5000)
    assert close_code(host) == 1009


def test_messages_connections_and_tables_are_limited(tmp_path):
    limits = {"connections": 4, "spectators": 1, "stored_tables": 2, "connections_a_seat": 1}
    with serving(tmp_path, messages_a_second=0.001, message_burst=2, **limits) as site:

        def settles_at(count):
            until(lambda: site.lobby._connections.total() == count)

        host, other = site.open("tricks", [None]), site.open("tricks", [None])
        assert "all the tables" in site.order("tricks", [None]).json()["message"]
        assert site.join(host.table).state
        assert "watching" in site.join(host.table).welcome["message"]
        settles_at(3)
        assert site.join(other.table, other.token).state["you"] == 0
        assert "too many windows" in other.refusal()
        settles_at(3)
        assert site.join(other.table).state
        socket = site.socket(host.table)
        assert "all the connections" in socket.recv(60)
        reasons = [host.refusal("buy_in") for _ in range(3)]
        assert ["Too many messages" in reason for reason in reasons] == [False, False, True]
        assert close_code(host) == TRY_AGAIN


def test_a_full_server_forgets_old_tables(tmp_path):
    with serving(tmp_path, stored_tables=1, keep_days=0) as site:
        old = site.order("tricks", ["random"]).json()
        play_out([site.open("tricks", ["random"] * 9)])
        assert "no such table" in site.join(**old).welcome["message"]


def test_one_address_cannot_take_everything(tmp_path):
    order = messages.NewTable("tricks", "Ann", [None])
    with serving(tmp_path, tables_an_hour=1, connections_an_address=1) as site:
        lobby = site.lobby
        lobby.open_table(order, "one")
        lobby.open_table(order, "another")
        with pytest.raises(RefusedError, match="too many tables"):
            lobby.open_table(order, "one")
        with lobby.connection("one"), pytest.raises(RefusedError, match="too many connections"):
            lobby.connection("one").__enter__()


def test_a_client_that_does_not_read_is_dropped_and_not_waited_for():
    async def flood():
        stuck = SimpleNamespace(send_text=lambda text: asyncio.Event().wait())
        visitor = Visitor(stuck, most_unsent=3)
        delivery = asyncio.create_task(visitor.deliver())
        for _ in range(50):
            visitor.send(messages.Refusal("news"))
            await asyncio.sleep(0)
        delivery.cancel()
        return visitor

    visitor = asyncio.run(flood())
    assert visitor.is_dismissed
    assert visitor._unsent.qsize() == 5  # Three, the reason, and the close.


def test_invitations_name_the_home_network(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.9",
        "wlan0": "10.1.2.3",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    assert shared_host("0.0.0.0") == "10.1.2.3"
    assert shared_host("127.0.0.1") is None


def test_a_port_in_use_is_explained(site, cli, tmp_path):
    port = site.address.rpartition(":")[2]
    assert cli("serve", "--port", port, "--data", tmp_path).refused("already in use", "--port")
