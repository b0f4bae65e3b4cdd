"""Writing hands into a library. The caller holds the transaction."""

import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import astuple

from cardtable.tracker.columns import BLOCK_HANDS, Column, columns_of, joined
from cardtable.tracker.facts import HandFacts, heroes_of
from cardtable.tracker.library.shelf import Shelf, StoredBlock

_PAGE_HANDS = 64  # Records are packed together, since they are much alike.
_MOST_SMALL_BLOCKS = 16


class Arrival(NamedTuple):
    """`earlier` is the source that was this file before it grew."""

    hand: HandFacts
    source: int
    place: str
    earlier: int | None


class Stored(NamedTuple):
    key: int
    is_new: bool
    is_taken_over: bool  # From the earlier source.


def store_hands(database: sqlite3.Connection, arrivals: Sequence[Arrival]) -> list[Stored]:
    """A hand that is known stays as it is, unless it was cut short while its file was written."""
    shelf, alike = Shelf(database), _with_these_numbers(database, arrivals)
    last: int = database.execute("SELECT coalesce(max(id), 0) FROM hands").fetchone()[0]
    results, moved, outdated = [], [], []
    new: dict[int, Arrival] = {}
    for arrival in arrivals:
        hand, rows = arrival.hand, alike[arrival.hand.id]
        row = next((row for row in rows if row.identity == hand.identity), None)
        if not row:  # A better reader may find other stacks, and the hand keeps its key even so.
            idle = (r for r in rows if r.page is None and r.key not in new)
            row = next((r for r in idle if r.source == arrival.source), None)
        key = row.key if row else (last := last + 1)
        is_new = not row or (row.page is None and key not in new)
        is_taken_over = bool(row and row.page and row.source == arrival.earlier)
        if row and row.page and is_taken_over:
            moved.append((arrival.source, arrival.place, key))
            if shelf.page(row.page)[row.line] != hand.record:
                outdated.append(key)
                new[key] = arrival
        if is_new:
            new[key] = arrival
            rows.append(_Row(key, hand.identity, arrival.source, None, 0))
        results.append(Stored(key, is_new, is_taken_over))
    database.executemany("UPDATE hands SET source = ?, place = ? WHERE id = ?", moved)
    if outdated:
        _take_out(shelf, outdated)
    if new:
        _insert(database, new)
    return results


def add_block(database: sqlite3.Connection, columns: dict[str, Column]) -> None:
    """Hands that come one by one would leave too many blocks, so small ones are joined."""
    _write_block(database, columns)
    small, hands = [], 0
    latest = "SELECT id, hands FROM blocks ORDER BY id DESC LIMIT ?"
    for number, size in database.execute(latest, [_MOST_SMALL_BLOCKS]).fetchall():
        if 2 * size >= BLOCK_HANDS or hands >= BLOCK_HANDS:
            break
        small.append(number)
        hands += size
    if len(small) == _MOST_SMALL_BLOCKS or hands >= BLOCK_HANDS:
        shelf = Shelf(database)
        _replace_blocks(database, [StoredBlock(shelf, number) for number in reversed(small)])


class _Row(NamedTuple):
    key: int
    identity: bytes
    source: int
    page: int | None
    line: int


def _with_these_numbers(
    database: sqlite3.Connection, arrivals: Sequence[Arrival]
) -> dict[str, list[_Row]]:
    """Sites number hands in order, so new ones touch few pages of this index, however large."""
    query = """
        SELECT number, id, identity, source, page, line FROM hands
        WHERE number IN (SELECT value FROM json_each(?))"""
    rows = defaultdict(list)
    for number, *row in database.execute(query, [json.dumps([a.hand.id for a in arrivals])]):
        rows[number].append(_Row(*row))
    return rows


def _insert(database: sqlite3.Connection, new: dict[int, Arrival]) -> None:
    hands, pages = [arrival.hand for arrival in new.values()], []
    for first in range(0, len(hands), _PAGE_HANDS):
        records = b"\n".join([hand.record for hand in hands[first : first + _PAGE_HANDS]])
        written = database.execute(
            "INSERT INTO pages VALUES (NULL, ?)", [zlib.compress(records, 1)]
        )
        pages.append(written.lastrowid)
    database.executemany(
        """
        INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        (identity, source, place, page, line) = (
            excluded.identity, excluded.source, excluded.place, excluded.page, excluded.line
        )""",
        [
            (key, hand.id, hand.identity, source, place, pages[n // _PAGE_HANDS], n % _PAGE_HANDS)
            for n, (key, (hand, source, place, _)) in enumerate(new.items())
        ],
    )
    database.executemany(f"INSERT INTO decisions VALUES (?{', ?' * 14})", _decisions(new))
    database.executemany("INSERT OR IGNORE INTO heroes VALUES (?, ?)", heroes_of(hands))
    add_block(database, columns_of(hands, [*new]))


def _decisions(new: dict[int, Arrival]) -> Iterator[tuple[Any, ...]]:
    for key, (hand, *_) in new.items():
        if preflop := hand.preflop:
            # SQLite takes a plain integer much faster than a boolean.
            table = hand.game, len(hand.names), preflop.ante, +preflop.is_raked, +preflop.is_plain
            for each in preflop.decisions:
                yield key, *astuple(each), +(each.seat == hand.hero), *table


def _take_out(shelf: Shelf, keys: list[int]) -> None:
    for table in "decisions", "reviews":
        shelf.database.executemany(f"DELETE FROM {table} WHERE hand = ?", [[key] for key in keys])
    for block in shelf.blocks():
        if np.isin(block.values("hand.key"), keys).any():
            _replace_blocks(shelf.database, [block], keys)


def _replace_blocks(
    database: sqlite3.Connection, blocks: Sequence[StoredBlock], without: Collection[int] = ()
) -> None:
    columns = joined([block.columns() for block in blocks], without)
    database.executemany("DELETE FROM columns WHERE block = ?", [[each.id] for each in blocks])
    database.executemany("DELETE FROM blocks WHERE id = ?", [[each.id] for each in blocks])
    if len(columns["hand.key"].values):
        _write_block(database, columns, blocks[0].id)


def _write_block(
    database: sqlite3.Connection, columns: dict[str, Column], number: int | None = None
) -> None:
    hands = len(columns["hand.key"].values)
    number = database.execute("INSERT INTO blocks VALUES (?, ?)", [number, hands]).lastrowid
    database.executemany(
        "INSERT INTO columns VALUES (?, ?, ?, ?, ?)",
        [
            (number, name, values.dtype.str, values.tobytes(), words)
            for name, (values, words) in columns.items()
        ],
    )
