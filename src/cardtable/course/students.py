"""Who is in the class, and what `collect` found of each, which it keeps beside the entries."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from cardtable.catalog.entries import COLLECTED
from cardtable.support.files.text import read_json, write_text

Site = Literal["Canvas", "Moodle", "Gradescope", "GitHub Classroom", ""]
Status = Literal["entered", "missing", "unreadable", "ambiguous"]

NOTHING = "nothing was handed in"


class Identity(Struct, frozen=True):
    """`id` is what the `site` knows them by, and `other_ids` are emails, logins and numbers."""

    name: str
    id: str = ""
    site: Site = ""
    other_ids: tuple[str, ...] = ()
    repository: str = ""

    @property
    def key(self) -> tuple[str, str]:
        """What stays the same from one download to the next."""
        return self.name, self.id


class Student(Struct):
    """`entry` names their folder, which a group shares. `bots` are paths within it."""

    person: Identity
    status: Status
    entry: str = ""
    late: bool = False
    reason: str = ""
    bots: list[str] = []
    is_unmatched: bool = False  # The work has no sure row in the roster.
    is_unopened: bool = False  # The work could not be looked at, through no fault of theirs.
    doubt: str = ""  # Why their work may be others' too, or why they may have work after all.

    @property
    def sent_something(self) -> bool:
        """If only the starter."""
        return self.status != "ambiguous" and self.reason != NOTHING


class Similar(Struct):
    entries: list[str]
    share: float
    identical: bool


class Collected(Struct):
    format: Literal[1]
    students: list[Student]
    set_aside: list[str] = []  # Bots that are not the students' own, which a league passes over.
    digests: dict[str, str] = {}  # Of each entry as it was written, to notice a teacher's edits.
    strays: list[str] = []  # Files of the download that may be work, but are nobody's.


def read_collected(folder: Path) -> Collected | None:
    return read_json(folder / COLLECTED, Collected) if (folder / COLLECTED).exists() else None


def write_collected(folder: Path, collected: Collected) -> None:
    write_text(folder / COLLECTED, msgspec.json.format(msgspec.json.encode(collected)).decode())
