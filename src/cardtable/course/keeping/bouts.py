"""The ladder's results: sums for every pair, and a sample of games for each entry to look at.

A *bout* is a few deals between two players, from every seat. A player is known by the id of its
version, and a baseline by a number below zero.
"""

import json
import time
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from cardtable.arena.statistics.running import PairSums
from cardtable.course.keeping.database import CourseDatabase
from cardtable.course.keeping.versions import HOUR, Version, check_hourly
from cardtable.engine.record import Record, read_record
from cardtable.support.intervals import Interval

KEPT = 30  # Of an entry's ladder bouts, and as many of its challenges.
_FIRST_KEPT = 5  # Of a version's bouts. After them, one is kept every so many seconds:
_KEEPING_SECONDS = 600
_COLUMNS = "id, entry, version, rival, rival_name, is_challenge, time, games, wins, faults"


@dataclass(frozen=True)
class Bout:
    """As one entry sees it. A challenge has no `games` until it has been played."""

    id: int
    entry: int
    version: int
    rival: int
    rival_name: str
    is_challenge: bool
    time: float
    games: int
    wins: int
    faults: int


@dataclass(frozen=True)
class BoutReport:
    wins: int
    faults: int
    log: str
    records: Sequence[str]


@dataclass(frozen=True)
class PastRating:
    time: float
    version: int
    rating: float
    low: float
    high: float


class Bouts:
    def __init__(self, database: CourseDatabase) -> None:
        self._database = database

    def begin_under(self, conditions: str) -> None:
        """Results under other rules, limits or baselines say nothing of these."""
        with self._database.transaction():
            if self._database.note("conditions") != conditions:
                self._database.change("DELETE FROM pairs")
                self._database.change("DELETE FROM bouts WHERE games = 0")
                self._database.set_note("conditions", conditions)

    def add_sums(self, sums: PairSums) -> None:
        self._database.change(
            "INSERT INTO pairs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (one, other) DO UPDATE SET "
            "deals = deals + excluded.deals, games = games + excluded.games, "
            "total = total + excluded.total, squares = squares + excluded.squares",
            *(sums if sums.one < sums.other else sums.reversed()),
        )

    def sums_among(self, players: Collection[int]) -> list[PairSums]:
        query = "SELECT * FROM pairs WHERE one = ?"  # One at a time, so that no page waits long.
        rows = (row for player in players for row in self._database.rows(query, player))
        return [PairSums(*row) for row in rows if row[1] in players]

    def challenge(self, version: Version, rival: int, rival_name: str, most: int) -> int:
        with self._database.transaction():
            earlier = self._bouts("entry = ? AND is_challenge = 1", version.entry)
            check_hourly([each.time for each in earlier], most, "challenge")
            return self._add(version, rival, rival_name, is_challenge=True)

    def challenges_to_play(self) -> list[Bout]:
        return self._bouts("games = 0")

    def keep_sample(self, version: Version, rival: int, name: str, report: BoutReport) -> None:
        """Few enough are kept that a link to one lasts for hours."""
        kept = self._bouts("entry = ? AND is_challenge = 0", version.entry)
        own = [each for each in kept if each.version == version.id]
        is_news = report.faults and not any(each.faults for each in own)
        if is_news or len(own) < _FIRST_KEPT or own[-1].time + _KEEPING_SECONDS < time.time():
            with self._database.transaction():
                self.finish(self._add(version, rival, name, is_challenge=False), report)

    def finish(self, bout: int, report: BoutReport) -> None:
        self._database.change(
            "UPDATE bouts SET games = ?, wins = ?, faults = ?, log = ?, records = ? WHERE id = ?",
            *(len(report.records), report.wins, report.faults, report.log),
            *(zlib.compress(json.dumps(report.records).encode()), bout),
        )

    def of_entry(self, entry: int) -> list[Bout]:
        return self._bouts("entry = ?", entry)

    def log(self, bout: Bout) -> str:
        rows = self._database.rows("SELECT log FROM bouts WHERE id = ?", bout.id)
        return str(rows[0][0]) if rows else ""

    def records(self, bout: Bout) -> list[Record]:
        rows = self._database.rows("SELECT records FROM bouts WHERE id = ? AND games", bout.id)
        return list(map(read_record, json.loads(zlib.decompress(rows[0][0])))) if rows else []

    def note_ratings(self, ratings: Iterable[tuple[Version, float, Interval]]) -> None:
        """A version's last rating of each hour is kept."""
        now = time.time()
        with self._database.transaction():
            for version, rating, interval in ratings:
                row = version.entry, int(now // HOUR), version.number, now, rating, *interval
                self._database.change("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?, ?, ?)", *row)

    def past_ratings(self, entry: int) -> list[PastRating]:
        query = "SELECT time, version, rating, low, high FROM ratings WHERE entry = ? ORDER BY time"
        return [PastRating(*row) for row in self._database.rows(query, entry)]

    def _add(self, version: Version, rival: int, rival_name: str, is_challenge: bool) -> int:
        now = time.time()
        self._database.change(  # The last hour's challenges stay, since the limit counts them.
            "DELETE FROM bouts WHERE games AND time < ? AND id IN (SELECT id FROM bouts "
            "WHERE entry = ? AND is_challenge = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            *(now - HOUR if is_challenge else float("inf"), version.entry, is_challenge, KEPT - 1),
        )
        return self._database.change(
            "INSERT INTO bouts (entry, version, rival, rival_name, is_challenge, time) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            *(version.entry, version.id, rival, rival_name, is_challenge, now),
        )

    def _bouts(self, condition: str, *values: object) -> list[Bout]:
        query = f"SELECT {_COLUMNS} FROM bouts WHERE {condition} ORDER BY id"
        return [Bout(*row) for row in self._database.rows(query, *values)]
