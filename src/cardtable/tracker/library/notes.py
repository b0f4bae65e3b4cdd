"""What a user has written about their hands."""

from msgspec import Struct

from cardtable.errors import InputError, printable
from cardtable.tracker.library.library import Library

LONGEST_NOTE, LONGEST_TAG, MOST_TAGS = 10_000, 30, 20


class HandNotes(Struct, frozen=True, forbid_unknown_fields=True):
    note: str = ""
    tags: list[str] = []


def notes_on(library: Library, key: int) -> HandNotes:
    with library.reading() as database:
        note = database.execute("SELECT note FROM notes WHERE hand = ?", [key]).fetchone()
        tags = database.execute("SELECT tag FROM tags WHERE hand = ? ORDER BY tag", [key])
        return HandNotes(note[0] if note else "", [tag for (tag,) in tags])


def write_notes(library: Library, key: int, notes: HandNotes) -> HandNotes:
    """They replace what was there. Tags that differ only in capitals are one."""
    tags = {printable(" ".join(tag.lower().split())) for tag in notes.tags} - {""}
    if len(notes.note) > LONGEST_NOTE:
        raise InputError(f"a note can have at most {LONGEST_NOTE:,} characters")
    if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
        raise InputError(f"a hand can have {MOST_TAGS} tags, of up to {LONGEST_TAG} characters")
    library.hand(key)
    with library.writing() as database:
        database.execute("DELETE FROM notes WHERE hand = ?", [key])
        database.execute("DELETE FROM tags WHERE hand = ?", [key])
        if notes.note.strip() or tags:
            database.execute("INSERT INTO notes VALUES (?, ?)", [key, notes.note])
        database.executemany("INSERT INTO tags VALUES (?, ?)", [(key, tag) for tag in tags])
    return HandNotes(notes.note, sorted(tags))


def tags_in_use(library: Library) -> list[str]:
    """The commonest first."""
    with library.reading() as database:
        query = "SELECT tag FROM tags GROUP BY tag ORDER BY count(*) DESC, tag"
        return [tag for (tag,) in database.execute(query)]


def noted_hands(library: Library, tag: str) -> list[str]:
    """The ids of those with this tag, or with `*` of all that have a note or a tag."""
    with library.reading() as database:
        query = """
            SELECT number FROM notes JOIN hands ON id = hand
            WHERE :tag = '*' OR hand IN (SELECT hand FROM tags WHERE tag = :tag)"""
        return [number for (number,) in database.execute(query, {"tag": tag})]
