"""Hands that are pasted. One that stops at a decision counts in no figure, but it can be opened."""

import io

from cardtable.engine.events import Dealt
from cardtable.engine.record import Record
from cardtable.errors import InputError
from cardtable.histories.format import Verdict
from cardtable.records.judging import judge, record_of
from cardtable.tracker.facts import NOT_POKER, facts_of
from cardtable.tracker.library.library import Library
from cardtable.tracker.library.sources import SourceFile

_MEND = ". Paste a whole hand with its summary, or from its first line up to your turn"


def paste(library: Library, text: str) -> int:
    """Add what the text holds, and give the key of its first hand."""
    source = SourceFile.read("the text", io.BytesIO(text.encode(errors="replace")))
    first = next(judge([source], _record_of_poker))
    if not isinstance(record := first.digest, Record):
        mend = _MEND if first.verdict.place and first.verdict.message else ""
        raise InputError(f"{first.location}: {first.verdict.message or NOT_POKER}{mend}")
    if record.result:
        return library.add_text(text).keys[0]
    if not any(isinstance(event, Dealt) and event.cards for event in first.verdict.events):
        raise InputError(f"the hand stops before it shows anybody's cards{_MEND}")
    with library.writing() as database:
        insert = """
            INSERT INTO unfinished SELECT coalesce(min(id), 0) - 1, ?, ? FROM unfinished WHERE true
            ON CONFLICT (record) DO UPDATE SET text = excluded.text RETURNING id"""
        return int(database.execute(insert, [text, record.to_json()]).fetchall()[0][0])


def _record_of_poker(verdict: Verdict) -> Record | None:
    return None if facts_of(verdict) == NOT_POKER else record_of(verdict)
