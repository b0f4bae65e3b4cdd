"""Progress in drills. A question that was missed comes back, at growing gaps (Leitner's boxes)."""

import sqlite3
import time
from typing import NamedTuple

from msgspec import Struct

from cardtable.tracker.library.library import Library

RECENT = 20


class _Wait(NamedTuple):
    answers: int
    seconds: int


# By the right answers since the miss. After one more, the question is learnt.
_WAITS = _Wait(3, 0), _Wait(10, 0), _Wait(0, 20 * 3600)


class DrillProgress(Struct, frozen=True):
    """`recent` has the latest answers, the newest last. `missed` questions are yet to be learnt."""

    drill: str
    title: str
    answered: int = 0
    right: int = 0
    loss: float = 0.0
    recent: list[bool] = []
    missed: int = 0


class Practice:
    """One drill's. Its name and its questions are any texts."""

    def __init__(self, library: Library, drill: str) -> None:
        self._library, self._drill = library, drill

    def progress(self) -> DrillProgress:
        with self._library.reading() as database:
            return _progress(database, self._drill)

    def due(self) -> str | None:
        query = """
            SELECT question FROM misses WHERE drill = :drill AND due_time <= :now
            AND due_answers <= (SELECT count(*) FROM answers WHERE drill = :drill)
            ORDER BY due_answers"""
        with self._library.reading() as database:
            row = database.execute(query, {"drill": self._drill, "now": time.time()}).fetchone()
        return row[0] if row else None

    def forget(self, question: str) -> None:
        with self._library.writing() as database:
            take_out = "DELETE FROM misses WHERE drill = ? AND question = ?"
            database.execute(take_out, [self._drill, question])

    def last_asked(self) -> dict[str, int]:
        """By question. A later one has a greater number."""
        with self._library.reading() as database:
            query = "SELECT question, max(id) FROM answers WHERE drill = ? GROUP BY question"
            return dict(database.execute(query, [self._drill]).fetchall())

    def note(self, title: str, question: str, loss: float, is_right: bool) -> DrillProgress:
        drill, now = self._drill, time.time()
        with self._library.writing() as database:
            database.execute("INSERT OR REPLACE INTO drills VALUES (?, ?, ?)", [drill, title, now])
            answer = drill, question, now, loss, is_right
            database.execute("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?)", answer)
            take_out = "DELETE FROM misses WHERE drill = ? AND question = ? RETURNING streak"
            earlier = database.execute(take_out, [drill, question]).fetchall()
            streak = (earlier[0][0] + 1 if earlier else len(_WAITS)) if is_right else 0
            if streak < len(_WAITS):
                wait, answered = _WAITS[streak], _progress(database, drill).answered
                miss = drill, question, streak, answered + wait.answers, now + wait.seconds
                database.execute("INSERT INTO misses VALUES (?, ?, ?, ?, ?)", miss)
            return _progress(database, drill)


def all_progress(library: Library) -> list[DrillProgress]:
    """The drill that was played last comes first."""
    with library.reading() as database:
        drills = database.execute("SELECT drill FROM drills ORDER BY time DESC").fetchall()
        return [_progress(database, drill) for (drill,) in drills]


def _progress(database: sqlite3.Connection, drill: str) -> DrillProgress:
    query = """
        SELECT coalesce((SELECT title FROM drills WHERE drill = :drill), ''),
            count(*), coalesce(sum(is_right), 0), total(loss),
            (SELECT count(*) FROM misses WHERE drill = :drill)
        FROM answers WHERE drill = :drill"""
    title, answered, right, loss, missed = database.execute(query, {"drill": drill}).fetchone()
    query = "SELECT is_right FROM answers WHERE drill = ? ORDER BY id DESC LIMIT ?"
    recent = [bool(each) for (each,) in database.execute(query, [drill, RECENT])]
    return DrillProgress(drill, title, answered, right, loss, recent[::-1], missed)
