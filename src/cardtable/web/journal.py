"""All that is stored about tables. A table is rebuilt by going through it again."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, json

from cardtable.engine.rules import Result
from cardtable.errors import InputError
from cardtable.support.files import explained
from cardtable.support.store import Schema, database_errors, transaction
from cardtable.web.limits import RefusedError

FILE_NAME = "tables.sqlite"

_OF_A_TABLE = "table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE"
SCHEMA = Schema(
    "server",
    b"CTsv",
    [
        f"""
        CREATE TABLE tables (id TEXT PRIMARY KEY, setup TEXT NOT NULL, used REAL NOT NULL);
        CREATE TABLE entries (
            {_OF_A_TABLE}, number INTEGER NOT NULL, entry TEXT NOT NULL,
            PRIMARY KEY (table_id, number)
        ) WITHOUT ROWID;
        CREATE TABLE moves (
            {_OF_A_TABLE}, game INTEGER NOT NULL, number INTEGER NOT NULL,
            seat INTEGER, action TEXT,
            PRIMARY KEY (table_id, game, number)
        ) WITHOUT ROWID
        """
    ],
    exclusive=True,
)

Status = Literal["in", "out", "away"]
StoredMove = (
    tuple[int, str] | tuple[None, None]
)  # A seat's action, or a step that the dealer takes.


class Setup(Struct, frozen=True):
    game: str
    rules: int
    options: dict[str, Any]
    hints: bool
    clock: float
    pace: float
    seed: str


class Sat(Struct, frozen=True, tag="sit", omit_defaults=True):
    """A person, known by the `key` of their token, or a bot takes a chair."""

    chair: int
    name: str
    key: str | None = None
    bot: str | None = None


class Left(Struct, frozen=True, tag="leave"):
    chair: int


class Rested(Struct, frozen=True, tag="status"):
    chair: int
    status: Status


class BoughtIn(Struct, frozen=True, tag="buy_in"):
    chair: int


class Began(Struct, frozen=True, tag="begin"):
    chairs: tuple[int, ...]
    options: dict[str, Any]


class Ended(Struct, frozen=True, tag="end"):
    result: Result


Entry = Sat | Left | Rested | BoughtIn | Began | Ended
_ENTRIES = json.Decoder(Entry)


class Journal:
    """When a method returns, what it wrote will outlive the process."""

    def __init__(self, folder: Path) -> None:
        with explained(folder, "write"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (path := folder / FILE_NAME).touch(mode=0o600)  # It holds the seeds.
        try:
            self._database = database = SCHEMA.open(path)
            with database_errors(path):
                database.execute("PRAGMA synchronous = NORMAL")
                database.execute("PRAGMA foreign_keys = ON")
                database.executescript("BEGIN EXCLUSIVE; COMMIT")
        except InputError as error:
            if "is locked" not in str(error):
                raise
            raise InputError(f"another server is using {path}: stop it, or give --data") from None

    def close(self) -> None:
        self._database.close()

    def count(self) -> int:
        return int(self._read("SELECT count(*) FROM tables")[0][0])

    def forget_unused(self, days: float) -> None:
        with self._writing() as database:
            database.execute("DELETE FROM tables WHERE used < ?", [time.time() - days * 86_400])

    def add_table(self, table: str, setup: Setup, entries: Sequence[Entry]) -> None:
        with self._writing() as database:
            row = (table, json.encode(setup).decode(), time.time())
            database.execute("INSERT INTO tables VALUES (?, ?, ?)", row)
            self._insert(table, 0, entries)

    def add_entries(self, table: str, first: int, entries: Sequence[Entry]) -> None:
        with self._writing() as database:
            database.execute("UPDATE tables SET used = ? WHERE id = ?", (time.time(), table))
            self._insert(table, first, entries)

    def add_move(self, table: str, game: int, number: int, move: StoredMove) -> None:
        with self._writing() as database:
            row = (table, game, number, *move)
            database.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?)", row)

    def setup(self, table: str) -> Setup | None:
        rows = self._read("SELECT setup FROM tables WHERE id = ?", table)
        return json.decode(rows[0][0], type=Setup) if rows else None

    def entries(self, table: str) -> list[Entry]:
        rows = self._read("SELECT entry FROM entries WHERE table_id = ? ORDER BY number", table)
        return [_ENTRIES.decode(entry) for (entry,) in rows]

    def moves(self, table: str, game: int) -> list[StoredMove]:
        query = "SELECT seat, action FROM moves WHERE table_id = ? AND game = ? ORDER BY number"
        return self._read(query, table, game)

    def _insert(self, table: str, first: int, entries: Sequence[Entry]) -> None:
        rows = [(table, n, json.encode(entry).decode()) for n, entry in enumerate(entries, first)]
        self._database.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)

    def _read(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise RefusedError(f"The server cannot read its tables: {error}.", 503) from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with transaction(self._database):
                yield self._database
        except sqlite3.Error as error:
            raise RefusedError(f"The server could not store that: {error}.", 503) from None
