"""The flops that are done, kept as they come, so that a run can go on after any kind of stop."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from cardtable.errors import InputError
from cardtable.poker.solver.flops.report import FlopResult
from cardtable.support.files.store import Schema, database_errors
from cardtable.support.files.text import explained

SCHEMA = Schema(
    "a run of flops",
    b"CTFL",
    ["CREATE TABLE flops (question TEXT, board TEXT, result TEXT, PRIMARY KEY (question, board))"],
)


@dataclass(frozen=True)
class DoneFlops:
    """A file can hold several questions, and an answer to one never stands for another."""

    _database: sqlite3.Connection
    _path: Path
    _question: str

    def all(self) -> dict[str, FlopResult]:
        query = "SELECT board, result FROM flops WHERE question = ?"
        with database_errors(self._path):
            rows = self._database.execute(query, [self._question]).fetchall()
        try:
            return {board: msgspec.json.decode(text, type=FlopResult) for board, text in rows}
        except (msgspec.DecodeError, TypeError) as error:
            raise InputError(f"{self._path} is damaged: {error}") from None

    def add(self, result: FlopResult) -> None:
        row = self._question, result.board, msgspec.json.encode(result).decode()
        with database_errors(self._path):
            self._database.execute("INSERT OR REPLACE INTO flops VALUES (?, ?, ?)", row)


@contextmanager
def done_flops(path: Path | None, question: object) -> Iterator[DoneFlops]:
    """Without a path they are kept in the user's cache folder, until the run is complete."""
    digest = hashlib.sha256(msgspec.json.encode(question)).hexdigest()[:32]
    file = path or _cache_folder() / f"flops-{digest}.sqlite"
    is_needed = True
    try:
        with closing(SCHEMA.open(file)) as database:
            done = DoneFlops(database, file, digest)
            try:
                yield done
            except BaseException:
                is_needed = bool(done.all())
                raise
            is_needed = False
    finally:
        if not (path or is_needed):
            file.unlink(missing_ok=True)


def _cache_folder() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = (Path(home) if home else Path.home() / ".cache") / "cardtable"
    with explained(folder, "write"):
        folder.mkdir(parents=True, exist_ok=True)
    return folder
