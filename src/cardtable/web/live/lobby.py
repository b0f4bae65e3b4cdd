"""All the tables of one server: opening them, finding them, and putting idle ones away."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import DecodeError

from cardtable.catalog.games import game_class
from cardtable.engine.options import configure
from cardtable.errors import InputError, MoveError
from cardtable.web.addresses import is_loopback
from cardtable.web.journal import Entry, Journal, Setup
from cardtable.web.limits import Allowance, RefusedError, ServerLimits
from cardtable.web.live.table import LiveTable
from cardtable.web.messages import NewTable
from cardtable.web.stored.seating import Seating, key_of, new_token
from cardtable.web.stored.table import StoredTable


class Lobby:
    def __init__(self, journal: Journal, limits: ServerLimits) -> None:
        self.limits = limits
        self.tables: dict[str, LiveTable] = {}
        self._journal = journal
        self._connections: Counter[str] = Counter()
        self._openings: dict[str, Allowance] = {}

    def open_table(self, order: NewTable, address: str) -> tuple[str, str]:
        """A new table's id, and its host's token. If no chair is empty, the first game begins."""
        options = order.options | {"players": len(order.seats) + 1}
        game = configure(game_class(order.game), options)
        table, token = secrets.token_urlsafe(12), new_token()
        seating = Seating(game)
        entries: list[Entry] = [seating.person(0, order.name, key_of(token))]
        for chair, bot in enumerate(order.seats, 1):
            if bot is not None:
                seating.apply(entries[-1])  # So that no two get one name.
                entries.append(seating.bot(chair, bot))
        if None not in order.seats:
            seating.apply(entries[-1])
            entries.append(seating.next_game(range(game.players)))
        self._make_way(address)
        setup = Setup(
            game=game.name,
            rules=game.rules_version,
            options=game.options(),
            hints=order.hints,
            clock=order.clock,
            pace=order.pace,
            seed=str(secrets.randbits(128)),
        )
        self._journal.add_table(table, setup, entries)
        return table, token

    def find(self, table: str) -> LiveTable:
        if table not in self.tables:
            self.tables[table] = LiveTable(self._load(table), self.limits)
        self.tables[table].used_at = time.monotonic()
        return self.tables[table]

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

    def _load(self, table: str) -> StoredTable:
        if len(self.tables) >= self.limits.open_tables:
            self._put_away(0)
        if len(self.tables) >= self.limits.open_tables:
            raise RefusedError("Too many tables are in play on this server: try again later.", 503)
        try:
            if setup := self._journal.setup(table):
                return StoredTable(table, setup, self._journal, self.limits.entries)
        except (InputError, MoveError, DecodeError) as error:
            raise RefusedError(f"This table cannot go on: {error}", 409) from None
        raise RefusedError("There is no such table: check the link.", 404)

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
