"""The database of a course. Threads share one connection, and other commands open their own."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cardtable.isolation.errors import MachineError
from cardtable.support.files.store import Schema, transaction

DATABASE = "course.sqlite"

_FIRST = """
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE entries (id INTEGER PRIMARY KEY, key TEXT UNIQUE, alias TEXT UNIQUE, team TEXT);
CREATE TABLE students (id INTEGER PRIMARY KEY, person TEXT, entry INTEGER, link TEXT UNIQUE);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY, entry INTEGER, number INTEGER, student INTEGER, time REAL, name TEXT,
    file TEXT, size INTEGER, status TEXT DEFAULT 'waiting', is_kit INTEGER DEFAULT 0,
    pace REAL DEFAULT 0, problem TEXT DEFAULT '', faults INTEGER DEFAULT 0, verdict BLOB);
CREATE INDEX versions_by_entry ON versions (entry);
CREATE TABLE choices (id INTEGER PRIMARY KEY, entry INTEGER, version INTEGER, time REAL);
CREATE TABLE pairs (
    one INTEGER, other INTEGER, deals INTEGER, games INTEGER, total REAL, squares REAL,
    PRIMARY KEY (one, other)) WITHOUT ROWID;
CREATE TABLE bouts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, entry INTEGER, version INTEGER, rival INTEGER,
    rival_name TEXT, is_challenge INTEGER, time REAL, games INTEGER DEFAULT 0,
    wins INTEGER DEFAULT 0, faults INTEGER DEFAULT 0, log TEXT DEFAULT '', records BLOB);
CREATE INDEX bouts_by_entry ON bouts (entry, is_challenge);
CREATE INDEX bouts_to_play ON bouts (id) WHERE games = 0;
CREATE TABLE ratings (
    entry INTEGER, hour INTEGER, version INTEGER, time REAL, rating REAL, low REAL, high REAL,
    PRIMARY KEY (entry, hour, version)) WITHOUT ROWID;
CREATE TABLE sittings (id INTEGER PRIMARY KEY, round TEXT, due REAL, frozen TEXT)
"""
SCHEMA = Schema("course", b"CTCO", [_FIRST])


class CourseDatabase:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._connection = SCHEMA.open(path)
        self._lock = threading.RLock()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._alone():
            return self._connection.execute(query, values).fetchall()

    def change(self, statement: str, *values: object) -> int:
        """Returns the id of the row that it adds, if it adds one."""
        with self._alone():
            return self._connection.execute(statement, values).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._alone():
            if self._connection.in_transaction:
                yield
            else:
                with transaction(self._connection):
                    yield

    def note(self, name: str) -> str:
        rows = self.rows("SELECT value FROM notes WHERE name = ?", name)
        return str(rows[0][0]) if rows else ""

    def set_note(self, name: str, value: str) -> None:
        self.change("REPLACE INTO notes VALUES (?, ?)", name, value)

    def copy_to(self, path: Path) -> None:
        """As it stands at one moment, whoever else is writing."""
        with self._alone(), closing(sqlite3.connect(path)) as copy:
            copy.execute("PRAGMA synchronous = OFF")  # Writers wait meanwhile.
            self._connection.backup(copy)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except sqlite3.Error as error:
                raise MachineError(f"cannot use {self._path}: {error}") from None
