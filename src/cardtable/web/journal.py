"""All that is stored about tables. A table is rebuilt by going through it again."""

import itertools
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec import json

from cardtable.errors import InputError
from cardtable.support.files.store import Schema, database_errors, transaction
from cardtable.support.files.text import explained
from cardtable.web.entries import Entry, Setup, StoredMove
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
        """,
        f"""
        ALTER TABLE moves ADD COLUMN entries INTEGER;
        CREATE TABLE chat (
            {_OF_A_TABLE}, number INTEGER NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL,
            PRIMARY KEY (table_id, number)
        ) WITHOUT ROWID
        """,
        """
        UPDATE entries SET entry = json_insert(
            entry, '$.rules', (
                SELECT json_extract(setup, '$.rules') FROM tables
                WHERE id = table_id AND json_valid(setup)
            )
        ) WHERE CASE WHEN json_valid(entry) THEN json_extract(entry, '$.type') = 'begin' END
        """,
    ],
    exclusive=True,
)

_ENTRIES = json.Decoder(Entry)
_PAGE = 500  # Entries, which take about a millisecond to read.


class Journal:
    """When a method returns, what it wrote will outlive the process, and a power cut."""

    def __init__(self, folder: Path) -> None:
        with explained(folder, "write"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (path := folder / FILE_NAME).touch(mode=0o600)  # It holds the seeds.
        try:
            self._database = database = SCHEMA.open(path)
            with database_errors(path):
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

    def add_entry(self, table: str, number: int, entry: Entry) -> None:
        with self._writing() as database:
            database.execute("UPDATE tables SET used = ? WHERE id = ?", (time.time(), table))
            self._insert(table, number, [entry])

    def add_move(self, table: str, game: int, number: int, move: StoredMove, entries: int) -> None:
        with self._writing() as database:
            row = (table, game, number, *move, entries)
            database.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", row)

    def add_chat(self, table: str, number: int, name: str, text: str, kept: int) -> None:
        with self._writing() as database:
            database.execute("INSERT INTO chat VALUES (?, ?, ?, ?)", (table, number, name, text))
            query = "DELETE FROM chat WHERE table_id = ? AND number <= ?"
            database.execute(query, (table, number - kept))

    def setup(self, table: str) -> Setup | None:
        rows = self._read("SELECT setup FROM tables WHERE id = ?", table)
        return json.decode(rows[0][0], type=Setup) if rows else None

    def entries(self, table: str) -> Iterator[list[Entry]]:
        """A page at a time."""
        query = "SELECT entry FROM entries WHERE table_id = ? AND number >= ? ORDER BY number"
        for first in itertools.count(0, _PAGE):
            if not (rows := self._read(f"{query} LIMIT {_PAGE}", table, first)):
                return
            yield [_ENTRIES.decode(entry) for (entry,) in rows]

    def moves(self, table: str, game: int) -> list[StoredMove]:
        return [move for _, move in self.timed_moves(table, game)]

    def timed_moves(self, table: str, game: int) -> list[tuple[int | None, StoredMove]]:
        """Each comes with the number of entries that were made before it, if that is known."""
        query = "SELECT entries, seat, action FROM moves WHERE table_id = ? AND game = ?"
        return [(row[0], row[1:]) for row in self._read(f"{query} ORDER BY number", table, game)]

    def chat(self, table: str) -> list[tuple[int, str, str]]:
        query = "SELECT number, name, text FROM chat WHERE table_id = ? ORDER BY number"
        return self._read(query, table)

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
