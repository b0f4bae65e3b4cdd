"""The file in which a league or a knockout keeps its games."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from cardtable.engine.record import Record
from cardtable.errors import InputError
from cardtable.histories.records import Records, judge_line
from cardtable.kit.formats import Verdict
from cardtable.support.store import Schema, database_errors

FILE_NAME = "games.sqlite"
SCHEMA = Schema(
    "tournament",
    b"CTTN",
    [
        """
        CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        CREATE TABLE entries (name TEXT PRIMARY KEY, digest TEXT NOT NULL, problem TEXT NOT NULL);
        CREATE TABLE blocks (
            id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, played TEXT NOT NULL
        );
        CREATE TABLE games (
            id INTEGER PRIMARY KEY, block INTEGER NOT NULL REFERENCES blocks, record TEXT NOT NULL
        )
        """
    ],
)


class TournamentFiles(Records):
    suffixes = (".sqlite",)

    def recognises(self, head: str) -> bool:
        return head.startswith("SQLite format 3")

    def judge(self, path: Path) -> Iterator[Verdict]:
        with database_errors(path), closing(SCHEMA.open(path, read_only=True)) as database:
            rows: Iterable[Any] = database.execute("SELECT id, record FROM games ORDER BY id")
            for number, record in rows:
                yield judge_line(str(record), f"game {number}")

    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        raise InputError("only a league or a knockout writes a database: export to .jsonl")
