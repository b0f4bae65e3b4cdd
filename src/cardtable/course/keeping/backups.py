"""A whole course as one zip, made while it runs. Unpacked, it is the course again."""

import os
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.arena.leagues.results import SUMMARY
from cardtable.course.keeping.database import DATABASE, CourseDatabase
from cardtable.course.keeping.folder import open_database
from cardtable.course.keeping.people import People
from cardtable.course.keeping.sittings import FINALS, ROUNDS
from cardtable.course.keeping.versions import UPLOADS, Versions
from cardtable.errors import InputError
from cardtable.support.files.outputs import FileKind, check_outputs
from cardtable.support.files.text import explained, replacing, write_csv

_INDEX = "uploads.csv"
_BACKUP = FileKind("a backup of a course", rb"\APK\x03\x04.{26}course\.sqlite")


def back_up(folder: Path, out: Path) -> int:
    """Returns the number of uploads in it. The lists of links are left out, as they are secret."""
    if out.resolve().is_relative_to(folder.resolve()):
        raise InputError("a backup must lie outside the course's folder")
    with closing(open_database(folder)) as database, TemporaryDirectory() as scratch:
        check_outputs((out, _BACKUP))
        # Results first, since a round that ends meanwhile can be played again from the database.
        files = list(_settled_files(folder))
        database.copy_to(Path(scratch, DATABASE))
        with closing(CourseDatabase(Path(scratch, DATABASE))) as copy:
            uploads = _write_index(copy, folder, Path(scratch, _INDEX))
        with replacing(out) as draft:
            if not out.exists():
                draft.chmod(0o600)
            with zipfile.ZipFile(
                draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive:
                for name in DATABASE, _INDEX:
                    archive.write(Path(scratch, name), name)
                for file in *files, *uploads:
                    with explained(file, "copy"):
                        archive.write(file, file.relative_to(folder))
    return len(uploads)


def _settled_files(folder: Path) -> Iterator[Path]:
    for name, folders, files in os.walk(folder):
        place = Path(name)
        folders[:] = [each for each in folders if not each.startswith(".")]
        if place == folder:
            folders[:] = [each for each in folders if each != UPLOADS]
            files = [f for f in files if not f.startswith((DATABASE, "links", _INDEX))]
        elif place in (folder / ROUNDS, folder / FINALS):
            folders[:] = [each for each in folders if (place / each / SUMMARY).exists()]
        yield from (place / file for file in files if not file.startswith("."))


def _write_index(database: CourseDatabase, folder: Path, index: Path) -> list[Path]:
    people, versions = People(database), Versions(database, folder)
    students = {each.number: each.person for each in people.members()}
    aliases, everything = people.aliases(), versions.everything()
    counting = {each.id for each in versions.counting().values()}
    rows: list[list[object]] = [["name", "id", "alias", "version", "time", "status", "file"]]
    for each in everything:
        person, time = students[each.student], datetime.fromtimestamp(each.time).astimezone()
        row = [person.name, person.id, aliases[each.entry], each.number]
        status = "counts" if each.id in counting else each.status
        rows.append([*row, time.isoformat(" ", "seconds"), status, f"{UPLOADS}/{each.file}"])
    write_csv(index, rows)
    return list(dict.fromkeys(map(versions.path_of, everything)))
