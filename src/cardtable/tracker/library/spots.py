"""The spots that were set up, so that each has a short address for good. A question is any text."""

import time

from cardtable.errors import InputError, quoted
from cardtable.tracker.library.library import Library


def number_of_spot(library: Library, question: str) -> int:
    with library.writing() as database:
        insert = """
            INSERT INTO spots VALUES (NULL, ?, ?)
            ON CONFLICT (question) DO UPDATE SET time = excluded.time RETURNING id"""
        return int(database.execute(insert, [question, time.time()]).fetchall()[0][0])


def spot_numbered(library: Library, number: int) -> str:
    with library.reading() as database:
        query = "SELECT question FROM spots WHERE id = ?"
        if not (0 < number < 2**63 and (row := database.execute(query, [number]).fetchone())):
            raise InputError(f"there is no spot {quoted(number)} in the library")
        return str(row[0])


def latest_spots(library: Library, count: int) -> dict[int, str]:
    with library.reading() as database:
        query = "SELECT id, question FROM spots ORDER BY time DESC LIMIT ?"
        return dict(database.execute(query, [count]).fetchall())
