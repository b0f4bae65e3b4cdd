"""Who is in the class, and what `collect` found of each, which it keeps beside the entries."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from cardtable.catalog.entries import COLLECTED
from cardtable.support.files import read_json, write_text

Site = Literal["Canvas", "Moodle", "Gradescope", "GitHub Classroom", ""]
Status = Literal["entered", "missing", "unreadable", "ambiguous"]


class Person(Struct, frozen=True):
    """`id` is what the `site` knows them by, and `other_ids` are emails, logins and numbers."""

    name: str
    id: str = ""
    site: Site = ""
    other_ids: tuple[str, ...] = ()


class Student(Struct):
    """`entry` names their folder, which a group shares. `bots` are paths within it."""

    person: Person
    status: Status
    entry: str = ""
    late: bool = False
    reason: str = ""
    bots: list[str] = []


class Similar(Struct):
    entries: list[str]
    share: float
    identical: bool


class Collected(Struct):
    format: Literal[1]
    students: list[Student]
    set_aside: list[str] = []  # Bots that are not the students' own, which a league passes over.
    digests: dict[str, str] = {}  # Of each entry as it was written, to notice a teacher's edits.


def read_collected(folder: Path) -> Collected | None:
    return read_json(folder / COLLECTED, Collected) if (folder / COLLECTED).exists() else None


def write_collected(folder: Path, collected: Collected) -> None:
    write_text(folder / COLLECTED, msgspec.json.format(msgspec.json.encode(collected)).decode())


def candidates(people: Sequence[Person], roster: Sequence[Person]) -> list[list[int]]:
    """For each person, the rows of the roster that may be theirs: by an id, or else by name."""
    by_own_id, by_any_id, by_name = (defaultdict[str, set[int]](set) for _ in range(3))
    for row, listed in enumerate(roster):
        by_own_id[listed.id.casefold()].add(row)
        for key in _general_ids(listed):
            by_any_id[key].add(row)
        for key in _spellings(listed.name):
            by_name[key].add(row)

    def rows(person: Person) -> set[int]:
        if person.site and person.id and roster and person.site == roster[0].site:
            return by_own_id[person.id.casefold()]
        name = "".join(_words(person.name))
        named = by_name[name]
        known = {row for key in _general_ids(person) for row in by_any_id[key]}
        if not known and person.site == "Canvas":  # A teacher's own list may have Canvas's ids.
            known = by_any_id[person.id] & named
        return known & named or known or named or by_any_id[person.name.casefold()]

    return [sorted(rows(person)) for person in people]


def _general_ids(person: Person) -> set[str]:
    """Canvas's and Moodle's numbers mean nothing elsewhere, and may equal someone's student id."""
    own = [] if person.site in ("Canvas", "Moodle") else [person.id]
    ids = {each.casefold() for each in (*own, *person.other_ids)}
    # A spreadsheet drops the zeros before a number.
    return {each.lstrip("0") if each.isdigit() else each for each in ids} - {""}


def _words(name: str) -> list[str]:
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())[:20]


def _spellings(name: str) -> set[str]:
    """With the family name first or last, and without spaces, as Canvas writes it."""
    words = _words(name)
    return {"".join(words[turn:] + words[:turn]) for turn in range(len(words))}
