"""What students have uploaded, and which of it counts at any moment."""

import os
import secrets
import sys
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from pathvalidate import sanitize_filename

from cardtable.arena.statistics.standings import Faults
from cardtable.course.keeping.database import CourseDatabase
from cardtable.course.keeping.people import Member
from cardtable.course.settings import CourseLimits
from cardtable.engine.record import Record
from cardtable.isolation.errors import machines_fault
from cardtable.support.files.text import MEGABYTE
from cardtable.support.words import counted
from cardtable.web.limits import RefusedError

UPLOADS = "uploads"
HOUR = 3600

_CHOICES_AN_HOUR = 200
_COLUMNS = (
    "id, entry, number, student, time, name, file, size, status, is_kit, pace, problem, faults"
)
# An upload is also a choice, as of its own time, and so a slow check cannot make it late.
_COUNTING = """
    SELECT version FROM (
        SELECT version, max(choices.id) FROM choices JOIN versions ON version = versions.id
        WHERE status = 'accepted' AND choices.time <= ? GROUP BY choices.entry)"""


@dataclass(frozen=True)
class Version:
    """`number` counts within its entry, and `pace` is the seconds that a game of it takes.

    `problem` is why it was refused, or else the first of its `faults` on the ladder.
    """

    id: int
    entry: int
    number: int
    student: int
    time: float
    name: str
    file: str
    size: int
    status: Literal["waiting", "accepted", "refused"]
    is_kit: bool
    pace: float
    problem: str
    faults: int


class UploadVerdict(Struct, kw_only=True):
    """`record` is the first game with a fault. `expert` is where it calls on our own expert."""

    games: int = 0
    faults: list[Faults] = []
    log: str = ""
    record: Record | None = None
    is_kit: bool = False
    pace: float = 0
    expert: str = ""


class Versions:
    def __init__(self, database: CourseDatabase, folder: Path) -> None:
        self._database = database
        self._folder = folder / UPLOADS

    def check_room(self, entry: int, size: int, limits: CourseLimits) -> None:
        if size > limits.upload_megabytes * MEGABYTE:
            raise RefusedError(f"An upload may have at most {limits.upload_megabytes} MB.", 413)
        own = self.of_entry(entry)
        times = [each.time for each in own]
        check_hourly(times, limits.uploads_an_hour, "upload")
        members = self._database.rows("SELECT count(*) FROM students WHERE entry = ?", entry)[0][0]
        if size + sum(each.size for each in own) > members * limits.disk_megabytes * MEGABYTE:
            raise RefusedError(
                f"Your uploads would pass the limit of {limits.disk_megabytes} MB for each "
                "student. Send a smaller file, or ask your teacher for more room.",
                413,
            )

    def add(self, member: Member, name: str, data: bytes, limits: CourseLimits) -> Version:
        """Once this returns, neither a kill nor a power cut can lose it."""
        if not data:
            raise RefusedError("That file is empty.")
        name = sanitize_filename(name.replace("\\", "/").rpartition("/")[2], "_", max_len=120)
        name = name.strip(". ") or "upload"
        database = self._database
        path = self._folder / f"{secrets.token_hex(8)}-{name}"
        try:
            self._write(path, data)
            with database.transaction():
                now = time.time()  # Within the lock, so that no round is frozen without it.
                self.check_room(member.entry, len(data), limits)
                row = member.entry, len(self.of_entry(member.entry)) + 1, member.number, now
                added = database.change(
                    "INSERT INTO versions (entry, number, student, time, name, file, size) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?)",
                    *(*row, name, path.name, len(data)),
                )
                self._note_choice(member.entry, added, now)
                return self.get(added)
        except Exception:
            path.unlink(missing_ok=True)
            raise

    def choose(self, version: Version) -> None:
        if version.status != "accepted":
            raise RefusedError("Only a version that passed its check can count.", 409)
        query = "SELECT time FROM choices WHERE entry = ? ORDER BY id"
        times = [chosen for (chosen,) in self._database.rows(query, version.entry)]
        check_hourly(times, _CHOICES_AN_HOUR, "choice")
        self._note_choice(version.entry, version.id, time.time())

    def take_along(self, moved: Sequence[Member], were_counting: Collection[Version]) -> None:
        """An entry that has no versions starts with one from each student who has moved to it.

        That is only ever their own upload, so that a mistake in the teams gives away no code.
        """
        taken = []
        for member in moved:
            own = self._versions("student = ? AND status = 'accepted'", member.number)
            if own and not self.of_entry(member.entry):
                best = max(
                    own, key=lambda each: (not each.is_kit, each in were_counting, each.time)
                )
                taken.append((best, member.entry))
        for version, entry in sorted(taken, key=lambda each: (not each[0].is_kit, each[0].time)):
            kept = "student, time, name, file, size, status, is_kit, pace, verdict"
            added = self._database.change(
                f"INSERT INTO versions (entry, number, {kept}) "
                f"SELECT ?, ?, {kept} FROM versions WHERE id = ?",
                *(entry, len(self.of_entry(entry)) + 1, version.id),
            )
            self._note_choice(entry, added, version.time)

    def counting(self, at: float | None = None) -> dict[int, Version]:
        """By entry, the version that counts now, or that counted `at` a time."""
        found = self._versions(f"id IN ({_COUNTING})", float("inf") if at is None else at)
        return {each.entry: each for each in found}

    def get(self, version: int) -> Version:
        return self._versions("id = ?", version)[0]

    def of_entry(self, entry: int) -> list[Version]:
        return self._versions("entry = ?", entry)

    def waiting(self) -> list[Version]:
        return self._versions("status = 'waiting'")

    def everything(self) -> list[Version]:
        return self._versions("1")

    def path_of(self, version: Version) -> Path:
        return self._folder / version.file

    def verdict(self, version: Version) -> UploadVerdict:
        ((written,),) = self._database.rows("SELECT verdict FROM versions WHERE id = ?", version.id)
        return msgspec.json.decode(written or b"{}", type=UploadVerdict)

    def set_verdict(self, version: Version, verdict: UploadVerdict) -> None:
        problem = verdict.faults[0].message if verdict.faults else ""
        self._database.change(
            "UPDATE versions SET status = ?, is_kit = ?, pace = ?, problem = ?, verdict = ? "
            "WHERE id = ?",
            *("refused" if verdict.faults else "accepted", verdict.is_kit, verdict.pace, problem),
            *(msgspec.json.encode(verdict), version.id),
        )

    def add_faults(self, version: int, count: int, first: str) -> None:
        self._database.change(
            "UPDATE versions SET faults = faults + ?, problem = coalesce(nullif(problem, ''), ?) "
            "WHERE id = ?",
            *(count, first, version),
        )

    def _versions(self, condition: str, *values: object) -> list[Version]:
        query = f"SELECT {_COLUMNS} FROM versions WHERE {condition} ORDER BY id"
        return [Version(*row) for row in self._database.rows(query, *values)]

    def _note_choice(self, entry: int, version: int, now: float) -> None:
        add = "INSERT INTO choices (entry, version, time) VALUES (?, ?, ?)"
        self._database.change(add, entry, version, now)

    def _write(self, path: Path, data: bytes) -> None:
        with machines_fault(f"store an upload in {self._folder}"):
            self._folder.mkdir(exist_ok=True)
            with path.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if sys.platform != "win32":  # Its name must reach the disk too.
                folder = os.open(self._folder, os.O_RDONLY)
                try:
                    os.fsync(folder)
                finally:
                    os.close(folder)


def check_hourly(times: list[float], most: int, noun: str) -> None:
    """`times` are those of the earlier ones, oldest first."""
    if len(times) >= most and (wait := times[-most] + HOUR - time.time()) > 0:
        minutes = counted(int(wait // 60) + 1, "minute")
        raise RefusedError(
            f"The limit is {counted(most, noun)} an hour. Try again in {minutes}.", 429
        )
