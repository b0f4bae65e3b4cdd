"""From an upload to a bot, in the way that `collect` reads a download. Nothing is run here."""

from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.catalog.sources import whole_folder
from cardtable.course.collecting.likeness import is_code, similar
from cardtable.course.collecting.sites import Submission
from cardtable.course.collecting.starters import read_starters
from cardtable.course.collecting.works import Coursework, examine
from cardtable.course.handouts import LANGUAGE_NAMES, kit_files
from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.versions import Version
from cardtable.course.students import Similar
from cardtable.isolation.errors import machines_fault
from cardtable.support.words import listed


class Unpacker:
    def __init__(self, course: Course, scratch: Path) -> None:
        self._versions = course.versions
        self._scratch = scratch
        for language in LANGUAGE_NAMES:
            (scratch / language).mkdir()
            for name, text in kit_files(course, language).items():
                (scratch / language / name).write_text(text, "utf-8")
        self._starters = read_starters([scratch / language for language in LANGUAGE_NAMES])

    def room(self) -> TemporaryDirectory[str]:
        with machines_fault("make a temporary folder"):
            return TemporaryDirectory(dir=self._scratch)

    def unpack(self, version: Version, room: str) -> Coursework:
        """It has one bot, or else a reason. Its status is `missing` if that is the kit's own."""
        path, folder = self._versions.path_of(version), Path(room, str(version.id))
        with machines_fault(f"unpack {path}"):
            path.stat()
            folder.mkdir()
            (work,) = examine([Submission([], [(path, version.name)])], folder, {}, self._starters)
        if work.status == "missing":
            work.bots, work.set_aside = work.set_aside[:1], work.set_aside[1:]
        if len(work.bots) > 1:
            work.reason = f"it holds several bots ({listed(work.places(work.bots)[:5])}): send one"
            work.bots = []
        work.reason = work.reason.replace(str(work.folder), ".")
        return work

    def alike(self, versions: Mapping[str, Version]) -> list[Similar]:
        programs = {}
        with self.room() as room:
            for name, version in versions.items():
                folder = self.unpack(version, room).folder
                files = (folder / file for file in whole_folder(folder, "").files)
                programs[name] = [f for f in files if is_code(f) and not self._starters.has(f)]
            return similar(programs, self._starters.code.values())
