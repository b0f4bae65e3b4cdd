"""The reviews that a library keeps, since each takes seconds to make."""

import zlib
from collections.abc import Sequence

import msgspec

from cardtable.engine.record import Record
from cardtable.errors import InputError
from cardtable.records.kept_review import (
    DecisionCost,
    KeptReview,
    costs_after_the_flop,
    kept_review,
)
from cardtable.records.review import Review, review
from cardtable.tracker.library.library import Library


def stored_review(library: Library, key: int, seat: int) -> KeptReview | None:
    with library.reading() as database:
        query = "SELECT review FROM reviews WHERE hand = ? AND seat = ?"
        row = database.execute(query, [key, seat]).fetchone()
    return msgspec.json.decode(zlib.decompress(row[0]), type=KeptReview) if row else None


def review_once(library: Library, key: int, seat: int, workers: int | None = None) -> KeptReview:
    """One that is refused is kept too, so that the hand does not wait for ever."""
    if known := stored_review(library, key, seat):
        return known
    record = library.hand(key).record
    try:
        found = review(record, str(seat), workers=workers)
    except InputError as error:
        return _store(library, key, seat, KeptReview(refusal=str(error)), [])
    return keep_review(library, key, record, found)


def keep_review(library: Library, key: int, record: Record, found: Review) -> KeptReview:
    return _store(library, key, found.seat, kept_review(record, found), costs_after_the_flop(found))


def _store(
    library: Library, key: int, seat: int, kept: KeptReview, costs: Sequence[DecisionCost]
) -> KeptReview:
    texts = msgspec.json.encode(costs).decode(), zlib.compress(msgspec.json.encode(kept))
    with library.writing() as database:
        newest = database.execute("SELECT coalesce(max(id), 0) FROM hands").fetchone()[0]
        insert = "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)"
        database.execute(insert, [key, seat, newest, *texts])
    return kept
