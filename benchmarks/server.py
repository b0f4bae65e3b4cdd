"""`cardtable serve` under load: 200 tables, whose people each take about a second to move."""

import asyncio
import gc
import json
import random
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
import psutil
from websockets.asyncio.client import connect

import cardtable
from benchmarks.measure import verdict
from cardtable.engine.rules import Result
from cardtable.web.entries import Ended
from cardtable.web.journal import Journal
from cardtable.web.live import new_tables as orders
from cardtable.web.messages import NewTable
from cardtable.web.serving.server import allow_open_files
from cardtable.web.stored.table import new_seating

WARM_UP, SECONDS = 10, 60
TARGET_MS, TARGET_MB = 50, 500
LONG_TABLE_GAMES = 20_000
QUIET_SECONDS = 1.5  # After which the page pings.
DEEP = {"stack": 1_000_000}  # Nobody runs out.


def mixed(bot):
    """Each is a count, the people at each, and an order. A tournament has two tables."""
    tournament = {"game": "holdem", "options": DEEP, "tournament": {"table_size": 6}}
    return [
        (140, 3, {"game": "holdem", "options": DEEP, "seats": [bot, "heuristic", "heuristic"]}),
        (20, 2, {"game": "tricks", "seats": [bot, "heuristic"]}),
        (20, 2, {"game": "ship", "seats": [bot, "heuristic", "heuristic"]}),
        (10, 7, tournament | {"seats": [bot, bot, "heuristic", "heuristic", "heuristic"]}),
    ]


LOADS = {
    "people alone": [(200, 6, {"game": "holdem", "options": DEEP, "seats": [], "pace": 0})],
    "people and bots": mixed("heuristic"),
    "people and bots, with an expert at each table": mixed("expert"),
}


class Picture(msgspec.Struct):
    winners: list | None


class Message(msgspec.Struct):
    """Only what the clients need is read, to leave the machine to the server."""

    type: str
    game: int = 0
    step: int = 0
    you: int | None = None
    host: int | None = None
    turn: dict | None = None
    chosen: str | None = None
    picture: Picture | None = None
    runs_on: bool = False
    message: str = ""


class Person:
    """It pings as the page does, and now and then it chats."""

    def __init__(self, socket, company):
        self.state = None
        self.heard_at = 0.0
        self._socket = socket
        self._company = company
        self._runs_on = True
        self._waits = []
        self._listening = asyncio.create_task(self._listen())

    async def send(self, kind, **fields):
        await self._socket.send(json.dumps({"type": kind, **fields}))

    async def sees(self, wanted):
        """When the first state that is as wanted arrived."""
        if self.state and wanted(self.state):
            return self.heard_at
        self._waits.append((wanted, seen := asyncio.get_running_loop().create_future()))
        await asyncio.wait([seen, self._listening], return_when=asyncio.FIRST_COMPLETED)
        if not seen.done():
            raise RuntimeError("a client was cut off") from self._listening.exception()
        return seen.result()

    async def play(self, rng, moves):
        """Note when each move was sent, and how long until all at its table had been told."""
        while True:
            await self.sees(lambda state: state.turn or self._must_start(state))
            await asyncio.sleep(rng.uniform(0.5, 1.5))
            if not (state := self.state).turn:
                await self.send("start", game=state.game + 1)
                await self.sees(lambda new, state=state: new.game > state.game)
                continue
            moves.append(move := [time.perf_counter(), None])
            move[1] = await self._move(state, choose(state.turn, rng)) - move[0]
            if rng.random() < 0.05:
                await self.send("say", text="Nice hand")

    async def leave(self):
        self._listening.cancel()
        await self._socket.close()

    def _must_start(self, state):
        is_over = state.picture and state.picture.winners is not None
        return is_over and not self._runs_on and state.you == state.host

    async def _move(self, before, action):
        def has_moved_on(state):
            return moment(state) != moment(before)

        others = [each for each in self._company if not has_moved_on(each.state)]
        await self.send("move", game=before.game, step=before.step, action=action)
        answered = await self.sees(lambda state: has_moved_on(state) or state.chosen)
        if self.state.chosen:  # The others are still choosing.
            return answered
        return max(answered, *[await each.sees(has_moved_on) for each in others])

    async def _listen(self):
        while True:
            try:
                async with asyncio.timeout(QUIET_SECONDS):
                    message = msgspec.json.decode(await self._socket.recv(), type=Message)
            except TimeoutError:
                await self.send("ping")
                continue
            if message.type == "refused":
                raise RuntimeError(message.message)
            if message.type == "welcome":
                self._runs_on = message.runs_on
            if message.type == "state":
                self.state, self.heard_at = message, time.perf_counter()
                for wanted, seen in self._waits:
                    if wanted(message):
                        seen.set_result(self.heard_at)
                self._waits = [wait for wait in self._waits if not wait[1].done()]


def moment(state):
    return state.game, state.step


def choose(turn, rng):
    if turn["cards"]:
        return rng.choice(turn["cards"])
    fold, stay = turn["buttons"]
    if "all in" in stay["label"]:
        return fold["action"]
    slider = turn["slider"]
    bet = f"raise {slider['least']}" if slider and slider["least"] < 1000 else stay["action"]
    return rng.choice([fold["action"], *[stay["action"]] * 5, bet])


def fetch(address, body=None):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(address, body and json.dumps(body).encode()) as response:
        return json.load(response)


async def gather_table(address, count, order):
    order = order | {"name": "0", "seats": [*[None] * (count - 1), *order["seats"]], "clock": 600}
    opened, people = await asyncio.to_thread(fetch, f"{address}/api/tables", order), []
    for seat in range(count):
        link = f"{address.replace('http', 'ws')}/api/tables/{opened['table']}/socket"
        people.append(person := Person(await connect(link, proxy=None), people))
        await person.send("hello", token=None if seat else opened["token"])
        if seat:
            await person.send("sit", name=str(seat))
        await person.sees(lambda state: state.you is not None)
    return people


async def load(address, server, kinds):
    tables = [await gather_table(address, *kind) for count, *kind in kinds for _ in range(count)]
    gc.disable()  # The pauses of these clients would be counted as the server's.
    rng, moves, playing = random.Random(1), [], []
    for people in tables:
        await people[0].send("start", game=1)
        playing += [asyncio.create_task(person.play(rng, moves)) for person in people]
        await asyncio.sleep(WARM_UP / 2 / len(tables))
    await asyncio.sleep(WARM_UP / 2)
    start, memory = time.perf_counter(), 0
    server.cpu_percent()
    reopening = asyncio.create_task(reopen(address))
    while time.perf_counter() < start + SECONDS:
        memory = max(memory, server.memory_info().rss)
        await asyncio.sleep(0.5)
    end, cpu = time.perf_counter(), server.cpu_percent()
    await asyncio.sleep(2)
    for task in playing:
        if not task.cancel():
            task.result()
    await asyncio.gather(*(person.leave() for people in tables for person in people))
    gc.enable()
    delays = sorted(delay or float("inf") for sent, delay in moves if start <= sent < end)
    return delays, cpu, memory, await reopening


async def reopen(address):
    """How long the long table takes to open, in the middle of the run."""
    await asyncio.sleep(SECONDS / 3)
    start = time.perf_counter()
    await asyncio.to_thread(fetch, f"{address}/api/tables/long")
    return time.perf_counter() - start


def store_long_table(folder):
    """Its hands have results and no moves, since only the last few are played again."""
    order = NewTable("holdem", "Ann", ["heuristic"] * 5)
    setup, entries, _ = orders.carry_out(order)
    seating = new_seating(setup)
    for entry in entries:
        seating.apply(entry)
    for _ in range(LONG_TABLE_GAMES):
        entries.append(Ended(Result((0,) * 6, (0,))))
        seating.apply(entries[-1])
        entries += seating.dealing(0)
        seating.apply(entries[-1])
    with closing(Journal(folder)) as journal:
        journal.add_table("long", setup, entries)


@contextmanager
def serving():
    with tempfile.TemporaryDirectory() as folder:
        store_long_table(Path(folder))
        command = [sys.executable, "-m", "cardtable", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                yield process.stdout.readline().split()[-1], psutil.Process(process.pid)
            finally:
                process.terminate()


def compile_kernels():
    """A server would do so in the middle of the run, but only in its first after installing."""
    for name, players, games in [("holdem", 6, 60), ("tricks", 4, 4), ("ship", 5, 5)]:
        game, bots = cardtable.load_game(name, players=players), ["heuristic"] * (players - 1)
        cardtable.match(game, ["expert", *bots], games=games, seed=1, workers=1)


def main(names=LOADS):
    allow_open_files(4000)
    compile_kernels()
    for name in names:
        with serving() as (address, server):
            delays, cpu, memory, opening = asyncio.run(load(address, server, LOADS[name]))
        median, slow = (1000 * delays[int(share * len(delays))] for share in (0.5, 0.99))
        megabytes = memory / 1e6
        print(
            f"server, 200 tables of {name}: {len(delays) / SECONDS:.0f} moves/s by people, "
            f"{cpu:.0f}% of a core\n"
            f"  move to update: median {median:.1f} ms, longest {1000 * delays[-1]:.0f} ms, "
            f"99th percentile {slow:.1f} ms, target {TARGET_MS} ms {verdict(slow < TARGET_MS)}\n"
            f"  meanwhile a table of {LONG_TABLE_GAMES:,} games opened in {opening:.1f} s\n"
            f"  memory: {megabytes:.0f} MB, target {TARGET_MB} MB {verdict(megabytes < TARGET_MB)}",
            flush=True,
        )
