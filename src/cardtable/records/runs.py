"""The file in which a league or a knockout keeps its games."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from cardtable.engine.record import Fault, Record
from cardtable.engine.rules import Result
from cardtable.errors import InputError
from cardtable.histories.format import Parcel, Verdict, in_batches
from cardtable.records.lines import Records, judge_line
from cardtable.support.files.store import Schema, database_errors
from cardtable.support.files.text import File, explained

FILE_NAME = "games.sqlite"
LIBRARY_MARK = b"CTLB"
SCHEMA = Schema(
    "league",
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
        """,
        # A league's tables, so that it can be added to. Before, only blocks' names told of them.
        """
        CREATE TABLE tables (id INTEGER PRIMARY KEY, entries TEXT NOT NULL);
        INSERT OR IGNORE INTO tables
            SELECT CAST(substr(name, 9) AS INTEGER), json_extract(name, '$[1]')
            FROM blocks WHERE name LIKE '["table %' ORDER BY id;
        CREATE INDEX games_by_block ON games (block)
        """,
        # A run goes on as it began: with every pair meeting, in seats that never changed.
        """
        INSERT OR IGNORE INTO settings
            SELECT column1, column2
            FROM (VALUES ('pairing', 'all'), ('seating', 'fixed'), ('shown', 'unknown'),
                ('block', '100'), ('match-time', 'none'))
            WHERE EXISTS (SELECT 1 FROM settings)
        """,
    ],
)


class RunFiles(Records):
    suffixes = (".sqlite",)

    def recognises(self, head: str) -> bool:
        return head.startswith("SQLite format 3")

    def batches(self, file: File) -> Iterator[Parcel]:
        if not isinstance(file, Path):
            raise InputError("a database cannot be read inside a zip: unpack it first")
        with explained(file, "read"), file.open("rb") as opened:
            if opened.read(72)[68:] == LIBRARY_MARK:  # Where SQLite keeps the application id.
                raise InputError("it is a library of hands: give it as --library")
        return in_batches(_stored_games(file), lambda game: len(game.record or b""), _judge_games)

    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        raise InputError("only a league or a knockout writes a database: export to .jsonl")


class _StoredGame(NamedTuple):
    place: str
    record: bytes | None
    damage: str


def _stored_games(path: Path) -> Iterator[_StoredGame]:
    with database_errors(path), closing(SCHEMA.open(path, read_only=True)) as database:
        damage = dict(disagreements(database))
        for number, _, record in _games(database):
            yield _StoredGame(place := f"game {number}", record, damage.pop(place, ""))
        yield from (_StoredGame(place, None, reason) for place, reason in damage.items())


def _judge_games(games: list[_StoredGame]) -> Iterator[Verdict]:
    for place, record, damage in games:
        verdict = None if record is None else judge_line(record.decode(errors="replace"), place)
        is_sound = not verdict or verdict.status == "agreed"
        yield verdict if verdict and not (damage and is_sound) else Verdict("broken", place, damage)


class _Scored(Struct):
    """The part of a record that ratings rest on."""

    result: Result
    faults: tuple[Fault, ...]


class _Summary(Struct):
    """A row of `blocks`, which repeats that part of each of its games."""

    outcomes: list[_Scored]
    records: list[str]
    logs: list[str]


def disagreements(database: sqlite3.Connection) -> Iterator[tuple[str, str]]:
    """Where and how the blocks, from which ratings come, differ from the games' records."""
    seen: Counter[int] = Counter()
    summary = None
    for number, block, record in _games(database):
        if not seen[block]:  # A block's games are stored together.
            summary = _summary(database, block)
        seen[block] += 1
        try:
            scored = msgspec.json.decode(record, type=_Scored)
        except (ValueError, RecursionError):
            yield f"game {number}", "its record cannot be read"
            continue
        if summary and summary.outcomes[seen[block] - 1 : seen[block]] != [scored]:
            yield f"game {number}", f"block {block} gives it another result than its record does"
    stored = [block for (block,) in database.execute("SELECT id FROM blocks").fetchall()]
    for block in dict.fromkeys([*stored, *seen]):
        if not (summary := _summary(database, block)):
            yield f"block {block}", "its results cannot be read"
        elif len(summary.outcomes) != seen[block]:
            counts = f"{len(summary.outcomes)}, but that of its games is {seen[block]}"
            yield f"block {block}", f"the number of its results is {counts}"


def _summary(database: sqlite3.Connection, block: int) -> _Summary | None:
    query = "SELECT CAST(played AS BLOB) FROM blocks WHERE id = ?"
    row = database.execute(query, [block]).fetchone()
    try:
        summary = msgspec.json.decode(row[0] if row else b"", type=_Summary)
    except (ValueError, RecursionError):
        return None
    seats = {len(outcome.result.scores) for outcome in summary.outcomes}
    return summary if seats == {len(summary.logs)} else None


def _games(database: sqlite3.Connection) -> Iterator[tuple[int, int, bytes]]:
    """A page at a time, since a run cannot store a block while a query is open."""
    query = "SELECT id, block, CAST(record AS BLOB) FROM games WHERE id > ? ORDER BY id LIMIT 500"
    last = -1
    while rows := database.execute(query, [last]).fetchall():
        yield from rows
        last = rows[-1][0]
