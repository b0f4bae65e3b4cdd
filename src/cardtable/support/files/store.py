"""SQLite files that say what they are, and open in every later release."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from cardtable.errors import InputError
from cardtable.support.files.text import explained


@dataclass(frozen=True)
class Schema:
    """`steps[n]` is the SQL that takes a file from version n to n + 1. Steps are only added.

    A write-ahead log makes commits cheap, but connections that share one need shared memory, which
    network drives lack. So only an `exclusive` file, which one connection holds, has such a log,
    unless it needs a `shared_log` so that nobody who reads it has to wait for a writer.
    """

    name: str
    mark: bytes  # Four letters, kept as SQLite's application id.
    steps: Sequence[str]
    exclusive: bool = False
    shared_log: bool = False

    def open(self, path: Path, *, read_only: bool = False) -> sqlite3.Connection:
        """A connection that commits each statement, except inside `transaction`."""
        if read_only:
            with explained(path, "read"):
                path.stat()  # Connecting would create it.
        with database_errors(path):
            # A path and not a URI, since SQLite refuses the URI of a Windows network share.
            database = sqlite3.connect(
                path.absolute(), isolation_level=None, check_same_thread=False
            )
            try:
                database.execute(f"PRAGMA query_only = {read_only}")
                if self.exclusive:
                    database.execute("PRAGMA locking_mode = EXCLUSIVE")
                # So that a commit outlasts a power cut. A Mac needs the second for that.
                database.execute("PRAGMA synchronous = FULL")
                database.execute("PRAGMA fullfsync = ON")
                version = self._version(database, path, may_be_new=not read_only)
                if not read_only:
                    self._upgrade(database, version)
            except BaseException:
                database.close()
                raise
        return database

    def _version(self, database: sqlite3.Connection, path: Path, may_be_new: bool) -> int:
        if may_be_new and not database.execute("SELECT 1 FROM sqlite_master").fetchone():
            return 0
        if database.execute("PRAGMA application_id").fetchone()[0] != int.from_bytes(self.mark):
            raise InputError(f"{path} is not a cardtable {self.name} database")
        version: int = database.execute("PRAGMA user_version").fetchone()[0]
        if version > len(self.steps):
            raise InputError(
                f"{path} has format {version} and this cardtable reads up to "
                f"{len(self.steps)}: upgrade cardtable"
            )
        return version

    def _upgrade(self, database: sqlite3.Connection, version: int) -> None:
        has_log = self.exclusive or self.shared_log
        database.execute(f"PRAGMA journal_mode = {'WAL' if has_log else 'DELETE'}")
        for number, step in enumerate(self.steps[version:], version + 1):
            marks = f"PRAGMA application_id = {int.from_bytes(self.mark)}"
            marks += f"; PRAGMA user_version = {number}"
            database.executescript(f"BEGIN IMMEDIATE; {step}; {marks}; COMMIT")


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    database.execute("BEGIN IMMEDIATE")
    with database:  # This commits, or rolls back on an exception.
        yield


@contextmanager
def database_errors(path: Path) -> Iterator[None]:
    """A full disk or a damaged file becomes an error that names the file."""
    try:
        yield
    except sqlite3.Error as error:
        raise InputError(f"cannot use {path}: {error}") from None
