"""Servers to test, and clients that speak to them as a page does."""

import asyncio
import json
import subprocess
import threading
from contextlib import closing, contextmanager

import httpx
from websockets.sync.client import connect

from cardtable.web.journal import Journal
from cardtable.web.limits import ServerLimits
from cardtable.web.live.lobby import Lobby
from cardtable.web.serving import server
from tests.support import COMMAND, until

PATIENCE = 15


class Client:
    def __init__(self, site, table, token=None, **options):
        self.table = table
        self.socket = site.socket(table, **options)
        self.frames = []
        self.state = None
        self.send("hello", token=token)
        self.welcome = self.until(lambda message: message["type"] in ("welcome", "refused"))
        self.token = self.welcome.get("token")
        if self.token:
            self.sees(lambda state: True)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def until(self, wanted):
        while True:
            self.frames.append(self.socket.recv(PATIENCE))
            message = json.loads(self.frames[-1])
            if message["type"] == "state":
                self.state = message
            if wanted(message):
                return message

    def sees(self, wanted):
        """The first state, from the present one on, that is as wanted."""

        def is_wanted(message):
            assert message["type"] != "refused", message["message"]
            return message["type"] == "state" and wanted(message)

        return self.state if self.state and wanted(self.state) else self.until(is_wanted)

    def refusal(self, kind=None, **fields):
        if kind:
            self.send(kind, **fields)
        return self.until(lambda message: message["type"] == "refused")["message"]

    def sit(self, name):
        self.send("sit", name=name)
        self.sees(lambda state: state["you"] is not None)
        return self

    @property
    def moment(self):
        return {"game": self.state["game"], "step": self.state["step"]}

    @property
    def hand(self):
        picture = self.state["picture"]
        zones = [zone for zone in picture["scene"]["zones"] if zone["label"] == "hand"]
        return [card for zone in zones if zone["seat"] == picture["seat"] for card in zone["cards"]]

    @property
    def log(self):
        return [line for frame in self.frames for line in json.loads(frame).get("log", ())]

    def player(self, name):
        return next(player for player in self.state["players"] if player["name"] == name)

    def move(self, action=None):
        """Make a move, by default a card or a check or call, and wait until it is acknowledged."""
        turn, moment = self.sees(lambda state: state["turn"])["turn"], when(self.state)
        action = action or (turn["cards"] or [turn["buttons"][-1]["action"]])[0]
        self.send("move", **self.moment, action=action)
        self.sees(lambda state: when(state) != moment or state["chosen"])
        return action


def when(state):
    return state["game"], state["step"]


def is_over(state):
    return bool(state["picture"]) and state["picture"]["winners"] is not None


def catch_up(clients):
    latest = max(when(client.state) for client in clients)
    for client in clients:
        client.sees(lambda state: when(state) >= latest)


def raise_the_most(client):
    slider = client.state["turn"]["slider"]
    return slider and f"raise {slider['most']}"


def play_one(clients, choose=lambda client: None):
    """Make the next move of people who have caught up, or wait for the server's."""
    if mover := next((client for client in clients if client.state["turn"]), None):
        mover.move(choose(mover))
    elif len({when(client.state) for client in clients}) == 1:
        clients[0].until(lambda message: True)
    catch_up(clients)


def play_out(clients, choose=lambda client: None):
    """Play the present game to its end."""
    catch_up(clients)
    while not all(is_over(client.state) for client in clients):
        play_one(clients, choose)


class Site:
    def __init__(self, address, folder):
        self.address = address
        self.folder = folder
        self.http = httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False)
        self._sockets = []

    def order(self, game, seats=(), **settings):
        order = {"game": game, "name": "Ann", "seats": seats, "pace": 0, "clock": 3600}
        return self.http.post("/api/tables", json=order | settings)

    def open(self, game, seats=(), **settings):
        """The host of a new table."""
        return self.join(**self.order(game, seats, **settings).raise_for_status().json())

    def join(self, table, token=None, **options):
        return Client(self, table, token, **options)

    def gather(self, game, people, bots=(), **settings):
        """The people at a table whose first game has begun."""
        host = self.open(game, [None] * (people - 1) + list(bots), **settings)
        names = ["Bob", "Cat", "Dan", "Eve", *(f"Wolfgang Amadeus {n}" for n in range(5))][
            : people - 1
        ]
        clients = [host, *(self.join(host.table).sit(name) for name in names)]
        if people > 1:
            host.send("start", game=1)
        for client in clients:
            client.sees(lambda state: state["game"])
        return clients

    def socket(self, table, **options):
        address = f"{self.address.replace('http', 'ws')}/api/tables/{table}/socket"
        settings = {"proxy": None, "max_queue": None, "close_timeout": 1} | options
        self._sockets.append(connect(address, **settings).__enter__())
        return self._sockets[-1]

    def get(self, client, path=""):
        headers = {"Authorization": f"Bearer {client.token}"}
        return self.http.get(f"/api/tables/{client.table}{path}", headers=headers)

    def past(self, client, name):
        return self.get(client, f"/games/{name}")

    def close(self):
        self.http.close()
        for socket in self._sockets:
            socket.close()


@contextmanager
def serving(folder, **limits):
    """A server on a thread. Tests move faster than people, so the rate limit is lifted."""
    with server.listen("127.0.0.1", 0) as listener, closing(Journal(folder)) as journal:
        lobby = Lobby(journal, ServerLimits(**{"messages_a_second": 1e6} | limits))
        app = server.make_server(lobby, None)
        site = Site(f"http://127.0.0.1:{listener.getsockname()[1]}", folder)
        site.lobby, site.journal = lobby, journal

        async def run():
            site.loop = asyncio.get_running_loop()
            await app.serve([listener])

        thread = threading.Thread(target=asyncio.run, args=(run(),))
        thread.start()
        try:
            until(lambda: app.started)
            with closing(site):
                yield site
        finally:
            app.should_exit = True
            thread.join()


@contextmanager
def command_serving(folder, port=0):
    """`cardtable serve` itself, which is killed at the end without a chance to tidy up."""
    arguments = [*COMMAND, "serve", "--port", str(port), "--data", folder]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            site = Site(process.stdout.readline().split()[-1], folder)
            site.process = process
            yield site
        finally:
            process.kill()
    site.close()
