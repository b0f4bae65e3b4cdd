"""The file of a league or a knockout while it runs. A block is stored whole or not at all."""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import msgspec
from filelock import FileLock, Timeout

from cardtable.arena.playing.blocks import PlayedBlock
from cardtable.arena.playing.pairings import HOUSE
from cardtable.errors import InputError
from cardtable.records.runs import FILE_NAME, SCHEMA, disagreements
from cardtable.support.files.store import database_errors, transaction
from cardtable.support.files.text import explained

LOCK = ".lock"


class Entered(NamedTuple):
    digest: str  # Of its files.
    problem: str  # Why it could not start, if it could not.


@contextmanager
def open_run_file(folder: Path) -> Iterator["RunFile"]:
    """Nobody else can open it meanwhile."""
    with explained(folder, "write"):
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()  # The system gives a reason, and SQLite none.
        try:
            lock = FileLock(folder / LOCK).acquire(timeout=2)
        except Timeout:
            raise InputError(f"cannot write {folder}: another run is using it") from None
    path = folder / FILE_NAME
    with lock, database_errors(path), closing(SCHEMA.open(path)) as database:
        yield RunFile(path, database)


def mark_as_shown(folder: Path) -> None:
    """Call this before anybody sees the deals, which then never count for a new entry."""
    with open_run_file(folder) as file:
        file.change_settings({"shown": "true"})


class RunFile:
    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path = path
        self._database = database

    def check(self) -> None:
        for place, reason in disagreements(self._database):
            raise self.damaged(f"{place}: {reason}")

    def damaged(self, how: str) -> InputError:
        return InputError(
            f"{self.path} is damaged ({how}): restore it from a copy, or give a new --out"
        )

    def transaction(self) -> AbstractContextManager[None]:
        return transaction(self._database)

    def clear(self) -> None:
        for table in "games", "blocks", "tables", "entries", "settings":
            self._database.execute(f"DELETE FROM {table}")

    def settings(self) -> dict[str, str]:
        return dict(self._database.execute("SELECT name, value FROM settings"))

    def change_settings(self, settings: Mapping[str, str]) -> None:
        self._database.executemany("REPLACE INTO settings VALUES (?, ?)", settings.items())

    def entries(self) -> dict[str, Entered]:
        return {n: Entered(*row) for n, *row in self._database.execute("SELECT * FROM entries")}

    def replace_entries(self, entries: Mapping[str, Entered]) -> None:
        self._database.execute("DELETE FROM entries")
        rows = [(name, *entered) for name, entered in entries.items()]
        self._database.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)

    def tables(self) -> dict[int, list[str]]:
        """A league's tables by number, played or not, with the names of those who sit at them."""
        rows = self._database.execute("SELECT id, CAST(entries AS BLOB) FROM tables ORDER BY id")
        try:
            tables = {number: msgspec.json.decode(row, type=list[str]) for number, row in rows}
        except ValueError:
            raise self.damaged("its tables cannot be read") from None
        entered = {*self.entries(), HOUSE}
        if not all(entered.issuperset(names) for names in tables.values()):
            raise self.damaged("its tables seat somebody who is not entered")
        return {number: [n for n in names if n != HOUSE] for number, names in tables.items()}

    def add_tables(self, tables: Iterable[Sequence[str]]) -> None:
        with self.transaction():
            rows = [(json.dumps(names),) for names in tables]
            self._database.executemany("INSERT INTO tables (entries) VALUES (?)", rows)

    def forget(self, names: Collection[str]) -> None:
        """Drop these entries' tables, with the games that were played at them."""
        gone = set(names)
        tables = [[number] for number, sat in self.tables().items() if gone.intersection(sat)]
        blocks = [
            [block]
            for block, name in self._database.execute("SELECT id, name FROM blocks")
            if gone.intersection(json.loads(name)[1])
        ]
        self._database.executemany("DELETE FROM games WHERE block = ?", blocks)
        self._database.executemany("DELETE FROM blocks WHERE id = ?", blocks)
        self._database.executemany("DELETE FROM tables WHERE id = ?", tables)

    def count_games(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM games").fetchone()[0])

    def has_block(self, name: str) -> bool:
        return any(self._database.execute("SELECT 1 FROM blocks WHERE name = ?", [name]))

    def block(self, name: str) -> PlayedBlock:
        row = self._database.execute("SELECT played FROM blocks WHERE name = ?", [name]).fetchone()
        return msgspec.json.decode(row[0], type=PlayedBlock)

    def first_game_of(self, name: str) -> int:
        query = "SELECT min(games.id) FROM games JOIN blocks ON block = blocks.id WHERE name = ?"
        return int(self._database.execute(query, [name]).fetchone()[0])

    def add_block(self, name: str, played: PlayedBlock) -> None:
        summary = msgspec.json.encode(PlayedBlock(played.outcomes, [], played.logs)).decode()
        with self.transaction():
            add = "INSERT INTO blocks (name, played) VALUES (?, ?)"
            block = self._database.execute(add, [name, summary]).lastrowid
            rows = [(block, record) for record in played.records]
            self._database.executemany("INSERT INTO games (block, record) VALUES (?, ?)", rows)
