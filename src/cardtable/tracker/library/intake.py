"""One source on its way into the library, which may take several transactions."""

import sqlite3

import msgspec

from cardtable.errors import printable
from cardtable.histories.format import Verdict
from cardtable.histories.summaries import TournamentSummary
from cardtable.tracker.library.sources import SourceFile
from cardtable.tracker.tournaments import key_of, outdates


class Intake:
    """A site adds to a file as hands are played. The `earlier` copy then gives way to this one."""

    def __init__(self, source: SourceFile, is_summary: bool = False) -> None:
        self.source, self.is_summary = source, is_summary
        self.games = 0
        self.is_read = self.is_held_back = False
        self.earlier: int | None = None
        self.has_taken_over = False  # A hand of the earlier copy.
        self._id: int | None = None
        self._has_grown = False
        self._told: set[tuple[str, str]] = set()
        self._told_earlier: set[tuple[str, str]] = set()

    def stored(self, database: sqlite3.Connection) -> int:
        """The source's id. It may be there already, half read, or from another process."""
        if self._id is None:
            source = self.source
            query = "SELECT id FROM sources WHERE digest = ?"
            found = database.execute(query, [source.digest]).fetchone()
            self._id = found[0] if found else self._insert(database)
            self._told = _refusals(database, self._id)
            database.execute("DELETE FROM refusals WHERE source = ?", [self._id])
            if source.id is None:
                self._find_earlier(database)
        return self._id

    def has_told(self, database: sqlite3.Connection, verdict: Verdict) -> bool:
        self.stored(database)
        what = printable(verdict.place), printable(verdict.message)
        is_same_file = self._has_grown or self.has_taken_over
        return what in self._told or (is_same_file and what in self._told_earlier)

    def refuse(self, database: sqlite3.Connection, verdict: Verdict) -> bool:
        """Returns whether that is news."""
        where = self.stored(database), verdict.status, printable(verdict.place), verdict.line
        row = *where, verdict.action, printable(verdict.message)
        database.execute("INSERT INTO refusals VALUES (?, ?, ?, ?, ?, ?)", row)
        return not self.has_told(database, verdict)

    def close(self, database: sqlite3.Connection) -> None:
        own = self.stored(database)
        if not self.is_held_back:
            database.execute("UPDATE sources SET games = ? WHERE id = ?", [self.games, own])
        in_use = "SELECT 1 FROM hands WHERE source = ?"
        if self.earlier is None or database.execute(in_use, [self.earlier]).fetchone():
            return
        is_all_here = self.has_taken_over and self._told_earlier <= _refusals(database, own)
        if self._has_grown or is_all_here:
            database.execute("DELETE FROM refusals WHERE source = ?", [self.earlier])
            database.execute("DELETE FROM contents WHERE source = ?", [self.earlier])
            database.execute("DELETE FROM sources WHERE id = ?", [self.earlier])

    def _insert(self, database: sqlite3.Connection) -> int:
        source = self.source
        row = source.name, source.digest, source.size, self.is_summary
        insert = "INSERT INTO sources VALUES (NULL, ?, ?, ?, NULL, ?)"
        number = database.execute(insert, row).lastrowid
        database.execute("INSERT INTO contents VALUES (?, ?)", [number, source.packed])
        assert number
        return number

    def _find_earlier(self, database: sqlite3.Connection) -> None:
        query = "SELECT id, size, digest FROM sources WHERE name = ? AND size < ? ORDER BY id DESC"
        if row := database.execute(query, [self.source.name, self.source.size]).fetchone():
            self.earlier, self._has_grown = row[0], self.source.begins_with(row[1], row[2])
            self._told_earlier = _refusals(database, row[0])


def store_summary(database: sqlite3.Connection, summary: TournamentSummary) -> bool:
    """Returns whether the tournament is new."""
    key = [*map(printable, key_of(summary))]
    query = "SELECT summary FROM tournaments WHERE site = ? AND number = ? AND player = ?"
    row = database.execute(query, key).fetchone()
    if not row or outdates(summary, msgspec.json.decode(row[0], type=TournamentSummary)):
        text = msgspec.json.encode(summary).decode()
        database.execute("INSERT OR REPLACE INTO tournaments VALUES (?, ?, ?, ?)", [*key, text])
    return not row


def _refusals(database: sqlite3.Connection, source: int) -> set[tuple[str, str]]:
    return {*database.execute("SELECT place, message FROM refusals WHERE source = ?", [source])}
