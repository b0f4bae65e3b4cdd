"""The folder of entries, and how a new download brings it up to date."""

import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardtable.catalog import sources
from cardtable.catalog.entries import COLLECTED, COLLECTED_CSV
from cardtable.course.collecting.updates import finish_update, updating
from cardtable.course.collecting.works import Coursework
from cardtable.course.students import (
    Collected,
    Similar,
    Student,
    read_collected,
    write_collected,
)
from cardtable.errors import InputError, NoBotError
from cardtable.support.files.outputs import FileKind, check_outputs
from cardtable.support.files.text import explained, write_csv

_HEADER = ["name", "id", "status", "late", "entry", "reason", "like"]
# A spreadsheet that saves it again may change its quotes and separators.
_TABLE = FileKind("the list that collect wrote", rb"\A\W*" + r"\W+".join(_HEADER).encode())
_MOST_ALIKE = 20  # In one cell.


@dataclass(frozen=True)
class EntryFolder:
    path: Path
    earlier: Collected

    def update(
        self,
        works: Sequence[Coursework],
        rest: Sequence[Student],
        strays: list[str],
        similar: Sequence[Similar],
    ) -> tuple[list[Student], list[str]]:
        """Returns all the students, and the entries that stay because the teacher edited them.

        An earlier entry also stays if its students are not in this download.
        """
        self._keep_spellings(works)
        entered = {work.entry: work for work in works if work.bots}
        heard_from = {student.person.key for work in works for student in work.students}
        heard_from |= {person.key for work in works for person in work.submission.people}
        outdated = {s.entry for s in self.earlier.students if s.person.key in heard_from}
        there = {name for name in self.earlier.digests.keys() | entered if self._has_files(name)}
        digests = {name: self._digest(name) for name in there & (outdated | entered.keys())}
        current = {name for name, work in entered.items() if digests.get(name) == work.digest}
        edited = {n for n in digests.keys() - current if digests[n] != self.earlier.digests.get(n)}
        kept = (there - digests.keys()) | edited

        collected = self._collected(works, rest, kept)
        collected.strays = strays
        with updating(self.path) as update:
            for name in (digests.keys() | entered.keys()) - kept - current:
                new = entered[name].folder if name in entered else None
                fresh = set(_files(new)) if new else set()
                update.gone += [f"{name}/{f}" for f in _files(self.path / name) if f not in fresh]
                if new:
                    shutil.move(new, update.new / name)
            write_collected(update.new, collected)
            write_csv(update.new / COLLECTED_CSV, _rows(collected.students, similar))
        return collected.students, sorted(edited)

    def _keep_spellings(self, works: Sequence[Coursework]) -> None:
        """On many disks `Ann` is the folder `ann`, which must not be deleted as outdated."""
        earlier = {name.casefold(): name for name in self.earlier.digests}
        for student in (student for work in works for student in work.students):
            if (self.path / student.entry).exists():
                student.entry = earlier.get(student.entry.casefold(), student.entry)

    def _collected(
        self, works: Sequence[Coursework], rest: Sequence[Student], kept: set[str]
    ) -> Collected:
        earlier, entered = self.earlier, [work for work in works if work.bots]
        lone = kept - {work.entry for work in entered}
        stayed = [student for student in earlier.students if student.entry in lone]
        known = {student.person.key for student in stayed}
        students = [*(student for work in works for student in work.students), *rest]
        students = [each for each in students if each.person.key not in known] + stayed
        collected = Collected(1, sorted(students, key=lambda each: each.person.name.casefold()))
        collected.set_aside = [path for path in earlier.set_aside if path.split("/")[0] in kept]
        collected.digests = {name: earlier.digests.get(name, "") for name in sorted(kept)}
        for work in entered:
            for student in work.students:
                student.bots = work.places(work.bots)
            if work.entry not in kept:
                collected.digests[work.entry] = work.digest
                collected.set_aside += [f"{work.entry}/{p}" for p in work.places(work.set_aside)]
        return collected

    def _has_files(self, name: str) -> bool:
        """An empty entry is nobody's edit, but what a failed write left."""
        path = self.path / name
        try:
            return path.is_file() or any((path / file).stat().st_size for file in _files(path))
        except NoBotError:  # It has too many.
            return True

    def _digest(self, name: str) -> str:
        path = self.path / name
        try:
            is_ours = path.is_dir() and not path.is_symlink()
            return sources.whole_folder(path, "").digest() if is_ours else "not a folder"
        except NoBotError as error:
            return str(error)


def open_entry_folder(path: Path, inputs: Sequence[Path]) -> EntryFolder:
    if not path.exists():
        return EntryFolder(path, Collected(1, []))
    with explained(path, "write"):
        finish_update(path)
    earlier = read_collected(path)
    if not earlier and sources.children(path):
        raise InputError(f"{path} has files in it, but no {COLLECTED}: give a new --out")
    check_outputs((path / COLLECTED_CSV, _TABLE), inputs=inputs)
    return EntryFolder(path, earlier or Collected(1, []))


def _files(folder: Path) -> tuple[str, ...]:
    """Without hidden ones, such as .git, which are the teacher's."""
    return sources.whole_folder(folder, "").files if folder.is_dir() else ()


def _rows(students: Sequence[Student], similar: Sequence[Similar]) -> Iterator[list[str]]:
    like = defaultdict[str, list[str]](list)
    for alike in similar:
        for name in alike.entries:
            like[name] += alike.entries[: _MOST_ALIKE + 2]
    yield _HEADER
    for each in students:
        own = {each.entry, each.person.name}
        others = sorted({other for name in own for other in like[name]} - own)
        shown = " | ".join(others[:_MOST_ALIKE]) + (" | ..." if others[_MOST_ALIKE:] else "")
        late, reason = (
            "late" if each.late else "",
            "; ".join(filter(None, [each.reason, each.doubt])),
        )
        yield [each.person.name, each.person.id, each.status, late, each.entry, reason, shown]
