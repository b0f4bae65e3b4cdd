"""Reading what a library holds, through one connection."""

import sqlite3
import zlib
from collections.abc import Iterator
from functools import cached_property, lru_cache

import msgspec
import numpy as np

from cardtable.errors import InputError, quoted
from cardtable.histories.format import Verdict
from cardtable.histories.summaries import TournamentSummary
from cardtable.records.judging import Judged
from cardtable.tracker.blocks import HandBlock
from cardtable.tracker.columns import Array, Column
from cardtable.tracker.library.sources import SourceFile

_SUMMARY = msgspec.json.Decoder(TournamentSummary)


class Shelf:
    """Use it inside one transaction, so that all that it reads is of one moment."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self.database = database
        self.page = lru_cache(maxsize=256)(self._page)

    @cached_property
    def block_ids(self) -> list[int]:
        return [each for (each,) in self.database.execute("SELECT id FROM blocks ORDER BY id")]

    def blocks(self) -> Iterator["StoredBlock"]:
        return (StoredBlock(self, each) for each in self.block_ids)

    def hand(self, key: int) -> tuple[str, str, str]:
        """Its file, its place there, and its record."""
        if key < 0:
            return "pasted text", "", self.unfinished(key)[1]
        query = """
            SELECT name, place, page, line FROM hands JOIN sources ON source = sources.id
            WHERE hands.id = ? AND page IS NOT NULL"""
        if not (0 < key < 2**63 and (row := self.database.execute(query, [key]).fetchone())):
            raise InputError(f"there is no hand {quoted(key)} in the library")
        return row[0], row[1], self.page(row[2])[row[3]].decode()

    def unfinished(self, key: int) -> tuple[str, str]:
        """A pasted hand's text, and its record."""
        query = "SELECT text, record FROM unfinished WHERE id = ?"
        if not (key > -(2**63) and (row := self.database.execute(query, [key]).fetchone())):
            raise InputError(f"there is no hand {quoted(key)} in the library")
        return row[0], row[1]

    def source(self, number: int) -> SourceFile:
        query = (
            "SELECT name, size, digest, gzip FROM sources, contents WHERE id = ? AND source = id"
        )
        name, size, digest, packed = self.database.execute(query, [number]).fetchone()
        source = SourceFile(name, size, digest, packed=packed)
        source.id = number
        return source

    def refusals(self) -> Iterator[Judged]:
        query = """
            SELECT name, status, place, message, action, line
            FROM refusals JOIN sources ON source = id ORDER BY id, refusals.rowid"""
        return (Judged(name, Verdict(*rest)) for name, *rest in self.database.execute(query))

    def summaries(self) -> list[TournamentSummary]:
        rows = self.database.execute("SELECT summary FROM tournaments")
        return [_SUMMARY.decode(text) for (text,) in rows]

    def _page(self, number: int) -> list[bytes]:
        row = self.database.execute("SELECT records FROM pages WHERE id = ?", [number]).fetchone()
        return zlib.decompress(row[0]).split(b"\n")


class StoredBlock(HandBlock):
    """It reads a column only when that is asked for."""

    def __init__(self, shelf: Shelf, number: int) -> None:
        self.id, self._shelf = number, shelf
        self._values: dict[str, Array] = {}
        self._texts: dict[str, str] = {}

    def values(self, column: str) -> Array:
        if column not in self._values:
            query = "SELECT data, kind FROM columns WHERE block = ? AND name = ?"
            data, kind = self._shelf.database.execute(query, [self.id, column]).fetchone()
            self._values[column] = np.frombuffer(data, kind)
        return self._values[column]

    def text(self, column: str) -> str:
        if column not in self._texts:
            query = "SELECT words FROM columns WHERE block = ? AND name = ?"
            (self._texts[column],) = self._shelf.database.execute(
                query, [self.id, column]
            ).fetchone()
        return self._texts[column]

    def story(self, hand: int) -> tuple[str, str]:
        file, place, record = self._shelf.hand(int(self.values("hand.key")[hand]))
        return Judged(file, Verdict("agreed", place)).location, record

    def columns(self) -> dict[str, Column]:
        query = "SELECT name, kind, data, words FROM columns WHERE block = ?"
        rows = self._shelf.database.execute(query, [self.id])
        return {name: Column(np.frombuffer(data, kind), words) for name, kind, data, words in rows}
