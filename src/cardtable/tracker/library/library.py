"""All that commands and pages do with a library."""

import io
import logging
import os
import sqlite3
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from cardtable.engine.record import Record, read_record
from cardtable.errors import InputError, whole_number
from cardtable.records.excerpts import excerpt
from cardtable.records.finding import files_to_judge, unpacked_size
from cardtable.records.judging import Judged
from cardtable.support.files.store import database_errors, transaction
from cardtable.support.files.text import explained
from cardtable.support.progress import Progress
from cardtable.support.workers import worker_count
from cardtable.tracker.figures import Stats
from cardtable.tracker.filters.sieve import Sieve
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.library.following import Changes
from cardtable.tracker.library.importing import Added, Importer
from cardtable.tracker.library.schema import DERIVED, EDITION, SCHEMA, usual_place
from cardtable.tracker.library.shelf import Shelf
from cardtable.tracker.library.sources import SourceFile, sources_in
from cardtable.tracker.listing import Order, Page, page_of
from cardtable.tracker.players import PlayerStats
from cardtable.tracker.queries import HandCount, StatsQuery, gathered
from cardtable.tracker.winnings import POINTS, Winnings, winnings_of

ALL = HandFilter()
MOST_GRAPHS = 20
POLL_SECONDS = 1.0

_WAIT_MILLISECONDS = 60_000  # For another writer.


class StoredHand(NamedTuple):
    key: int
    file: str
    place: str
    record: Record


class Library:
    """Each call has its own connection, so any threads and processes may use a library at once.

    Readers never wait, and each call sees the library as it was at one moment.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, *, create: bool = False) -> None:
        self.path = usual_place() if path is None else Path(path)
        with explained(self.path, "use"):
            if self.path.is_dir():
                raise InputError(f"{self.path} is a folder, and a library is a file")
            if not (create or self.path.exists()):
                raise InputError(f"there is no library at {self.path}: give a PATH, or import some")
            if path is None:
                self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            elif not self.path.parent.is_dir():
                raise InputError(f"cannot use {self.path}: there is no folder {self.path.parent}")
            lock = Path(f"{self.path}.lock")  # Two processes must not both make the tables.
            if self.path.exists() and self.path.stat().st_size and not lock.exists():
                SCHEMA.open(self.path, read_only=True).close()  # Somebody else's file gets none.
            with FileLock(lock), self._connection() as database:
                if not (edition := database.execute("SELECT number FROM edition").fetchone()):
                    database.execute("INSERT INTO edition VALUES (?)", [EDITION])
                elif edition[0] > EDITION:
                    raise InputError(f"{self.path} is from a later release: upgrade cardtable")
                elif edition[0] < EDITION:
                    notice = "notice: reading the library's hands again, for this release's figures"
                    logging.getLogger("cardtable").warning(notice)
                    self.read_again()

    def add(
        self, paths: Iterable[Path], *, workers: int | None = None, progress: Progress | None = None
    ) -> Added:
        """Files, folders and zips. If it is stopped, the blocks that were written stay."""
        return self._add(files_to_judge([*paths]), workers, progress)

    def add_bytes(
        self,
        name: str,
        data: bytes,
        *,
        workers: int | None = None,
        progress: Progress | None = None,
    ) -> Added:
        """A file or a zip that was dropped on a page. Its `name` is never used as a path."""
        with self._connection() as database:
            importer, cores = Importer(database), worker_count(workers)
            if not name.lower().endswith(".zip"):
                return importer.add(
                    [SourceFile.read(name, io.BytesIO(data))], len(data), cores, progress
                )
            with tempfile.TemporaryDirectory() as folder, explained(Path(folder), "write"):
                (path := Path(folder, "dropped.zip")).write_bytes(data)
                return importer.add(sources_in(path, name), unpacked_size(path), cores, progress)

    def add_text(self, text: str) -> Added:
        return self.add_bytes("pasted text", text.encode(errors="replace"), workers=1)

    def follow(
        self, paths: Sequence[Path], stop: threading.Event, *, workers: int | None = None
    ) -> Iterator[Added]:
        """What was there already, and then each change, until `stop` is set."""
        changes, is_first = Changes([path.absolute() for path in paths]), True
        while is_first or not stop.wait(POLL_SECONDS):
            if (files := changes.changed()) or is_first:
                added = self._add(files, workers, may_be_unfinished=True)
                changes.hold_back(files, added.unsettled)
                yield added
            if files := changes.settled():
                yield self._add(files, workers)
            is_first = False

    def read_again(self, *, workers: int | None = None, progress: Progress | None = None) -> Added:
        """Make all the figures anew from the sources, or change nothing. Hands keep their keys."""
        with self.writing() as database:
            for table in DERIVED:
                database.execute(f"DELETE FROM {table}")
            database.execute("UPDATE hands SET page = NULL")
            database.execute("UPDATE sources SET games = NULL")
            database.execute("UPDATE edition SET number = ?", [EDITION])
            sizes = dict(database.execute("SELECT id, size FROM sources ORDER BY id").fetchall())
            sources = map(Shelf(database).source, sizes)
            cores = worker_count(workers)
            return Importer(database).add(sources, sum(sizes.values()), cores, progress)

    def stats(self, wanted: HandFilter = ALL, *, by: Iterable[str] = ()) -> Stats:
        """It has no players if no hand passes."""
        return self.count(StatsQuery(wanted, by)).figures()

    def count(self, query: StatsQuery) -> HandCount:
        with self._shelf() as shelf:
            return HandCount(query, gathered(query, shelf.blocks()), shelf.summaries())

    def winnings(self, wanted: HandFilter = ALL, *, points: int = POINTS) -> list[Winnings]:
        """A graph for each of the first players that `stats` gives."""
        whole_number("points", points, 2)
        with self.reading() as database:
            return [winnings_of(e, points) for e in players_in(database, wanted)[:MOST_GRAPHS]]

    def hands(
        self,
        wanted: HandFilter = ALL,
        *,
        order: Order = "time",
        descending: bool = True,
        offset: int = 0,
        limit: int = 50,
    ) -> Page:
        """Those that `stats` counts."""
        page = whole_number("offset", offset, 0), whole_number("limit", limit, 0)
        with self.reading() as database:
            seats = [part for player in players_in(database, wanted) for part in player.seats]
            return page_of(seats, order, descending, *page)

    def keys(self, wanted: HandFilter = ALL) -> list[int]:
        """Of the hands in which a seat passes, in the order of play."""
        sieve, keys, times = Sieve(wanted), [np.arange(0)], [np.arange(0)]
        with self._shelf() as shelf:
            for block in shelf.blocks():
                keys.append(block.values("hand.key")[hands := sieve.hands_in(block)])
                times.append(block.values("hand.time")[hands])
        return [*np.concatenate(keys)[np.argsort(np.concatenate(times), kind="stable")].tolist()]

    def hand(self, key: int) -> StoredHand:
        return next(self.records([key]))

    def records(self, keys: Iterable[int]) -> Iterator[StoredHand]:
        with self._shelf() as shelf:
            for key in keys:
                file, place, record = shelf.hand(key)
                yield StoredHand(key, file, place, read_record(record))

    def source_text(self, key: int) -> str:
        """The hand as its site wrote it."""
        with self._shelf() as shelf:
            _, place, record = shelf.hand(key)
            if key < 0:
                return shelf.unfinished(key)[0]
            query = "SELECT source FROM hands WHERE id = ?"
            source = shelf.source(shelf.database.execute(query, [key]).fetchone()[0])
        return excerpt(source, place, read_record(record))

    def state(self) -> tuple[int, ...]:
        """It differs once hands or reviews have been added."""
        query = """
            SELECT (SELECT coalesce(max(id), 0) FROM hands), (SELECT count(*) FROM pages),
                (SELECT count(*) FROM reviews)"""
        with self.reading() as database:
            return tuple(database.execute(query).fetchone())

    def refused(self) -> list[Judged]:
        """All that was not added, each with its reason."""
        with self._shelf() as shelf:
            return [*shelf.refusals()]

    @contextmanager
    def reading(self, wanted: HandFilter | None = None) -> Iterator[sqlite3.Connection]:
        """For SQL. With a filter, `chosen (hand, seat)` holds the seats that `stats` counts."""
        with self._connection() as database:
            database.execute("BEGIN")
            if wanted is not None:
                database.execute("CREATE TEMP TABLE chosen (hand, seat, PRIMARY KEY (hand, seat))")
                for seats in chain(*(each.seats for each in players_in(database, wanted))):
                    rows = zip(seats["key"].tolist(), seats["seat"].tolist(), strict=True)
                    database.executemany("INSERT INTO chosen VALUES (?, ?)", rows)
            database.execute("PRAGMA query_only = ON")
            yield database

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. Other writers wait for it."""
        with self._connection() as database, transaction(database):
            yield database

    def _add(
        self,
        files: Sequence[Path],
        workers: int | None,
        progress: Progress | None = None,
        may_be_unfinished: bool = False,
    ) -> Added:
        files = [file for file in files if file.resolve() != self.path.resolve()]
        sources = chain.from_iterable(sources_in(file, str(file.absolute())) for file in files)
        with self._connection() as database:
            importer, size = Importer(database, may_be_unfinished), sum(map(unpacked_size, files))
            return importer.add(sources, size, worker_count(workers), progress)

    @contextmanager
    def _shelf(self) -> Iterator[Shelf]:
        with self.reading() as database:
            yield Shelf(database)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with database_errors(self.path), closing(SCHEMA.open(self.path)) as database:
            database.execute(f"PRAGMA busy_timeout = {_WAIT_MILLISECONDS}")
            yield database


def players_in(
    database: sqlite3.Connection, wanted: HandFilter, merged: Sequence[str] = ()
) -> list[PlayerStats]:
    """Those that `stats` gives. Their seats can be read while the connection is open."""
    return gathered(StatsQuery(wanted, (), merged, lists=True), Shelf(database).blocks()).chosen()
