"""`cardtable serve` under load: hold'em tables of six people, each with a move a second."""

import asyncio
import gc
import json
import random
import subprocess
import sys
import tempfile
import time
import urllib.request

import msgspec
import psutil
from websockets.asyncio.client import connect

from benchmarks.measure import verdict
from cardtable.web.serving.server import allow_open_files

TABLES, SEATS, SECONDS = 200, 6, 30
TARGET_MS, TARGET_MB = 100, 500


class Message(msgspec.Struct):
    """Only what the clients need is read, to leave the machine to the server."""

    type: str
    game: int = 0
    step: int = 0
    you: int | None = None
    turn: dict | None = None
    message: str = ""


class Person:
    def __init__(self, socket):
        self.socket = socket
        self.state = None
        self.heard_at = 0.0
        self._news = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())
        self._listening.add_done_callback(lambda task: self._news.set())

    async def send(self, kind, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def sees(self, wanted):
        while not (self.state and wanted(self.state)):
            if self._listening.done():
                raise RuntimeError("a client was cut off") from self._listening.exception()
            self._news.clear()
            await self._news.wait()

    async def _listen(self):
        async for text in self.socket:
            message = msgspec.json.decode(text, type=Message)
            if message.type == "refused":
                raise RuntimeError(message.message)
            if message.type == "state":
                if not self.state or moment(message) != moment(self.state):
                    self.heard_at = time.perf_counter()
                self.state = message
                self._news.set()


def moment(state):
    return state.game, state.step


async def gather_table(address):
    order = {"game": "holdem", "name": "0", "seats": [None] * (SEATS - 1), "pace": 0}
    order["options"] = {"stack": 100_000}  # Nobody runs out.
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"{address}/api/tables", json.dumps(order).encode()) as response:
        opened = json.load(response)
    people = []
    for seat in range(SEATS):
        link = f"{address.replace('http', 'ws')}/api/tables/{opened['table']}/socket"
        people.append(person := Person(await connect(link, proxy=None)))
        await person.send("hello", token=None if seat else opened["token"])
        if seat:
            await person.send("sit", name=str(seat))
        await person.sees(lambda state: state.you is not None)
    await people[0].send("start", game=1)
    return people


async def keep_playing(people, start, rng):
    """The seconds from sending each move until the last of the six has its update."""
    delays = []
    for second in range(SECONDS):
        await asyncio.sleep(start + second - time.perf_counter())
        while not (mover := next((person for person in people if person.state.turn), None)):
            await asyncio.sleep(0.005)
        before, turn = moment(mover.state), mover.state.turn
        actions = ["fold", *[turn["buttons"][1]["action"]] * 5]
        if turn["slider"]:
            actions.append(f"raise {turn['slider']['least']}")
        sent = time.perf_counter()
        await mover.send("move", game=before[0], step=before[1], action=rng.choice(actions))
        for person in people:
            await person.sees(lambda state, before=before: moment(state) > before)
        delays.append(max(person.heard_at for person in people) - sent)
    return delays


async def load(address, server):
    tables = [await gather_table(address) for _ in range(TABLES)]
    gc.freeze()
    rng, start = random.Random(1), time.perf_counter() + 1
    server.cpu_percent()
    playing = asyncio.gather(*(keep_playing(table, start + rng.random(), rng) for table in tables))
    memory = 0
    while not playing.done():
        memory = max(memory, server.memory_info().rss)
        await asyncio.wait([playing], timeout=0.5)
    rate, cpu = TABLES * SECONDS / (time.perf_counter() - start), server.cpu_percent()
    await asyncio.gather(*(person.socket.close() for table in tables for person in table))
    return sorted(delay for delays in playing.result() for delay in delays), rate, cpu, memory


def main():
    allow_open_files(2 * TABLES * SEATS)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "cardtable", "serve", "--port", "0", "--data", folder]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            try:
                address = process.stdout.readline().split()[-1]
                delays, rate, cpu, memory = asyncio.run(load(address, psutil.Process(process.pid)))
            finally:
                process.terminate()
    median, worst_percent = (1000 * delays[int(share * len(delays))] for share in (0.5, 0.99))
    megabytes = memory / 1e6
    print(f"server: {TABLES} tables of {SEATS}, {rate:.0f} moves/s, {cpu:.0f}% of a core")
    print(
        f"move to update: median {median:.1f} ms, longest {1000 * delays[-1]:.0f} ms, "
        f"99th percentile {worst_percent:.1f} ms, "
        f"target {TARGET_MS} ms {verdict(worst_percent < TARGET_MS)}"
    )
    print(f"memory: {megabytes:.0f} MB, target {TARGET_MB} MB {verdict(megabytes < TARGET_MB)}")
