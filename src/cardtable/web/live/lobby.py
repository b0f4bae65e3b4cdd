"""All the tables of one server: opening them, finding them, and putting idle ones away."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import DecodeError

from cardtable.errors import InputError, MoveError
from cardtable.web.addresses import is_loopback
from cardtable.web.journal import Journal
from cardtable.web.limits import FAILED, Allowance, RefusedError, ServerLimits
from cardtable.web.live import new_tables as orders
from cardtable.web.live.chat import ChatRoom
from cardtable.web.live.table import LiveTable
from cardtable.web.messages import NewTable
from cardtable.web.stored.table import StoredTable

_SLICE_SECONDS = 0.001  # How long loading one table may hold up the others at a time.


class Lobby:
    def __init__(self, journal: Journal, limits: ServerLimits) -> None:
        self.limits = limits
        self.tables: dict[str, LiveTable] = {}
        self._journal = journal
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._connections: Counter[str] = Counter()
        self._openings: dict[str, Allowance] = {}

    def open_table(self, order: NewTable, address: str) -> tuple[str, str]:
        """A new table's id, and its host's token."""
        setup, entries, token = orders.carry_out(order)
        self._make_way(address)
        table = secrets.token_urlsafe(12)
        self._journal.add_table(table, setup, entries)
        return table, token

    async def find(self, table: str) -> LiveTable:
        live = self.tables.get(table)
        if not live or live.has_failed:
            if table not in self._loading:
                self._loading[table] = asyncio.create_task(self._load(table))
            live = await asyncio.shield(self._loading[table])  # Others may be waiting for it too.
        live.used_at = time.monotonic()
        return live

    @contextmanager
    def connection(self, address: str) -> Iterator[None]:
        counts, limits = self._connections, self.limits
        if counts.total() >= limits.connections:
            raise RefusedError("The server has all the connections that it can take.", 503)
        if counts[address] >= limits.connections_an_address and not is_loopback(address):
            raise RefusedError("Your address has too many connections open.", 503)
        counts[address] += 1
        try:
            yield
        finally:
            counts[address] -= 1
            if not counts[address]:
                del counts[address]

    async def keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(self.limits.idle_seconds / 2)
            self._put_away(self.limits.idle_seconds)
            self._openings = {a: each for a, each in self._openings.items() if not each.is_full()}

    def _put_away(self, idle_seconds: float) -> None:
        since = time.monotonic() - idle_seconds
        tables = self.tables.items()
        self.tables = {
            table: live for table, live in tables if live.visitors or live.used_at > since
        }

    async def _load(self, table: str) -> LiveTable:
        try:
            self._make_room()
            stored = await self._restored(table)
            chat = ChatRoom(table, self._journal, self.limits)
            self.tables[table] = LiveTable(stored, chat, self.limits)
            return self.tables[table]
        except (InputError, MoveError, DecodeError) as error:
            raise RefusedError(f"This table cannot go on: {error}", 409) from None
        except RefusedError:
            raise
        except Exception:  # A game's own code may be anybody's.
            logging.getLogger("cardtable").exception("A table has failed")
            raise RefusedError(FAILED, 500) from None
        finally:
            del self._loading[table]

    async def _restored(self, table: str) -> StoredTable:
        if not (setup := self._journal.setup(table)):
            raise RefusedError("There is no such table: check the link.", 404)
        stored = StoredTable(table, setup, self._journal, self.limits.entries)
        since = time.perf_counter()
        for _ in stored.restore():
            if time.perf_counter() - since > _SLICE_SECONDS:
                await asyncio.sleep(0)
                since = time.perf_counter()
        return stored

    def _make_room(self) -> None:
        def is_full() -> bool:
            return len(self.tables) + len(self._loading) > self.limits.open_tables

        if is_full():
            self._put_away(1)  # Not those that have just been loaded for somebody.
        if is_full():
            raise RefusedError("Too many tables are in play on this server: try again later.", 503)

    def _make_way(self, address: str) -> None:
        limits = self.limits
        if not is_loopback(address):
            fresh = Allowance(limits.tables_an_hour / 3600, limits.tables_an_hour)
            if not self._openings.setdefault(address, fresh).take():
                raise RefusedError("You have opened too many tables: wait a few minutes.", 429)
        if self._journal.count() >= limits.stored_tables:
            self._journal.forget_unused(limits.keep_days)
        if self._journal.count() >= limits.stored_tables:
            raise RefusedError("This server holds all the tables that it can.", 503)
