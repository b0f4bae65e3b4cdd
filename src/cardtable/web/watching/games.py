"""The games in a file, by the numbers that reports give them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from cardtable.engine.record import Record, read_record
from cardtable.errors import InputError, printable
from cardtable.histories.format import Verdict
from cardtable.records.finding import files_to_judge
from cardtable.records.judging import judge
from cardtable.records.runs import FILE_NAME, SCHEMA
from cardtable.support.files.store import database_errors

MOST_FROM_FILES = 5000  # They are all judged first, and kept in memory.


@dataclass(frozen=True)
class PlayedGames:
    """Games with the same `players`, such as a block. Their `place` is like "round 2"."""

    place: str
    players: Sequence[str]
    numbers: range


class RunGames:
    """Each query has its own connection, so that a league can go on while it is watched."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.notices: list[str] = []

    @cached_property
    def played(self) -> list[PlayedGames]:
        query = """
            SELECT CAST(name AS BLOB), min(games.id), max(games.id)
            FROM games JOIN blocks ON block = blocks.id GROUP BY block ORDER BY 2"""
        played = []
        for name, first, last in self._rows(query):
            try:
                place, players, _, _ = msgspec.json.decode(
                    name, type=tuple[str, list[str], int, int]
                )
            except ValueError:
                raise InputError(f"{self._path} is damaged: game {first} has no table") from None
            played.append(PlayedGames(place, players, range(first, last + 1)))
        return played

    def records(self, numbers: range) -> Iterator[tuple[int, Record]]:
        query = "SELECT id, CAST(record AS BLOB) FROM games WHERE id >= ? AND id < ? ORDER BY id"
        for number, record in self._rows(query, numbers.start, numbers.stop):
            yield number, read_record(record.decode(errors="replace"))

    def record(self, number: int) -> Record:
        for _, record in self.records(range(number, number + 1)):
            return record
        raise InputError(f"game {number} is no longer in {self._path}")

    def _rows(self, query: str, *values: int) -> list[Any]:
        with database_errors(self._path), closing(SCHEMA.open(self._path, read_only=True)) as file:
            return file.execute(query, values).fetchall()


class FileGames:
    """Those that agree with the rules, in files of any kind that `replay` reads."""

    def __init__(self) -> None:
        self.played: list[PlayedGames] = []
        self.notices: list[str] = []
        self._records: dict[int, Record] = {}

    def read(self, path: Path, only: int | None, takes: Callable[[Verdict], bool] | None) -> None:
        files, number = files_to_judge([path]), 0
        for judged in judge(files):
            verdict = judged.verdict
            if verdict.status == "unreadable" and not verdict.place:  # It has no number.
                self.notices.append(str(judged))
                continue
            own = re.search(r" (\d{1,9})$", verdict.place) if judged.file == str(path) else None
            number = max(int(own[1]) if own else 0, number + 1)
            if len(self._records) == MOST_FROM_FILES:
                self.notices.insert(0, f"Only the first {MOST_FROM_FILES:,} games; see --only.")
                break
            if only is not None and number != only:
                continue
            if verdict.status == "agreed" and verdict.record:
                if takes and not takes(verdict):
                    continue
                record = self._records[number] = verdict.record()
                place = printable(Path(judged.file).name)
                self.played.append(PlayedGames(place, record.players, range(number, number + 1)))
            elif verdict.status != "repeated":
                self.notices.append(str(judged))
            if only is not None:
                break

    def record(self, number: int) -> Record:
        return self._records[number]


Games = RunGames | FileGames


def games_in(path: Path, only: int | None, takes: Callable[[Verdict], bool] | None = None) -> Games:
    """A league's games need not be judged, unless they are filtered."""
    file = path / FILE_NAME if (path / FILE_NAME).is_file() else path
    if file.suffix == ".sqlite" and not takes:
        return RunGames(file)
    games = FileGames()
    games.read(file, only, takes)
    return games


def the_final(played: Sequence[PlayedGames]) -> list[PlayedGames]:
    """The last round of a knockout, if just one pairing played in it."""
    rounds = [each for each in played if each.place.startswith("round ")]
    last = [e for e in rounds if e.place.split(",")[0] == rounds[-1].place.split(",")[0]]
    if len({frozenset(each.players) for each in last}) != 1:
        raise InputError("--final needs the results of a knockout in which a final was played")
    return last
