"""Frozen versions. A *sitting* is one league among them: for a round's date, or for a later one."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from cardtable.arena.leagues.results import SUMMARY, Summary, read_summary
from cardtable.course.keeping.database import CourseDatabase

ROUNDS, FINALS = "rounds", "finals"
FINAL = ""  # In place of a round's name.


class Frozen(Struct):
    """For a final, the `versions` are in the order of their seeding."""

    entries: dict[int, int]  # By student.
    versions: dict[int, int]  # By entry.
    students: list[int] = []  # Those whose own date it is.


@dataclass(frozen=True)
class Sitting:
    id: int
    round: str
    due: float
    frozen: Frozen
    results: Path

    @property
    def is_played(self) -> bool:
        return not self.frozen.versions or (self.results / SUMMARY).exists()

    def summary(self) -> Summary:
        return _summary(self.results, (self.results / SUMMARY).stat().st_mtime_ns)


class Sittings:
    def __init__(self, database: CourseDatabase, folder: Path) -> None:
        self._database = database
        self._folder = folder

    def add(self, round_name: str, due: float, frozen: Frozen) -> None:
        """It takes the place of any earlier one for that date, whose results stay on the disk."""
        add = "INSERT INTO sittings (round, due, frozen) VALUES (?, ?, ?)"
        self._database.change(add, round_name, due, msgspec.json.encode(frozen).decode())

    def follow_renaming(self, dates: Mapping[str, float]) -> None:
        """A round that keeps its date under a new name keeps its results, and so its marks."""
        known = self.latest()
        used = {name for name, _ in known}
        for name, due in dates.items():
            gone = [old for old, date in known if date == due and old not in (FINAL, *dates)]
            if gone and name not in used:
                self._database.change(
                    "UPDATE sittings SET round = ? WHERE round = ?", name, gone[0]
                )

    def latest(self) -> dict[tuple[str, float], Sitting]:
        """By round and date."""
        found = {}
        for number, name, due, frozen in self._database.rows("SELECT * FROM sittings ORDER BY id"):
            results = self._folder / (FINALS if name == FINAL else ROUNDS) / str(number)
            frozen = msgspec.json.decode(frozen, type=Frozen)
            found[name, due] = Sitting(number, name, due, frozen, results)
        return found

    def final(self) -> Sitting | None:
        return self.latest().get((FINAL, 0))


@lru_cache(maxsize=64)
def _summary(results: Path, written: int) -> Summary:
    return read_summary(results)
