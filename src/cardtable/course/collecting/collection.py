"""The steps of `collect`, in order."""

import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.catalog import sources
from cardtable.catalog.entries import COLLECTED, COLLECTED_CSV
from cardtable.catalog.sources import MANIFEST
from cardtable.course.collecting.archives import unpack_download
from cardtable.course.collecting.enrolling import Work, enrol, join_copies, name_entries
from cardtable.course.collecting.likeness import is_code, similar
from cardtable.course.collecting.sites import Download, read_download
from cardtable.course.collecting.starters import Starters
from cardtable.course.collecting.tidying import Tidier
from cardtable.course.rosters import Roster
from cardtable.course.students import (
    Collected,
    Similar,
    Site,
    Student,
    read_collected,
    write_collected,
)
from cardtable.errors import InputError, printable
from cardtable.support.files import explained, write_csv


@dataclass(frozen=True)
class Problem:
    file: str
    message: str


@dataclass
class Collection:
    site: Site = ""
    students: list[Student] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    similar: list[Similar] = field(default_factory=list)


def collect(
    export: Path, out: Path, roster: Roster | None, starters: Sequence[Path], due: datetime | None
) -> Collection:
    earlier = _earlier(export, out)
    listed = roster.students if roster else []
    logins = {s.person.id.casefold() for s in listed if s.person.site == "GitHub Classroom"}
    with TemporaryDirectory(prefix="cardtable-") as scratch:
        root, refused = _unpacked(export, Path(scratch, "download"))
        download = read_download(root, logins, was_zipped=root != export)
        if not download.submissions:
            raise InputError(f"{export} holds no submissions: give the course site's download")
        collector = _Collector(root, download, Starters([*starters, *download.templates]))
        works = collector.tidy(Path(scratch), refused)
        rest, doubts = enrol(works, listed, due)
        for work, doubt in doubts:
            collector.report(work, doubt)
        if download.site == "Moodle":
            works = join_copies(works)
        name_entries(works, rest)
        collector.compare(works)
        with explained(out, "write"):
            collector.write(works, rest, out, earlier)
    return collector.found


def _earlier(export: Path, out: Path) -> Collected:
    with explained(export, "read"):
        export.stat()
    if out.resolve().is_relative_to(export.resolve()) or out.resolve() in export.resolve().parents:
        raise InputError("--out must be a folder apart from the download")
    earlier = read_collected(out)
    if not earlier and out.exists() and sources.children(out):
        raise InputError(f"{out} has files in it, but no {COLLECTED}: give a new --out")
    return earlier or Collected(1, [])


def _unpacked(export: Path, folder: Path) -> tuple[Path, dict[str, str]]:
    if export.is_dir():
        return export, {}
    folder.mkdir()
    try:
        return folder, unpack_download(export, folder)
    except InputError as error:
        raise InputError(f"{export}: {error}; give the site's zip, or a folder") from None


def _digest(folder: Path) -> str:
    try:
        return sources.whole_folder(folder, "").digest()
    except InputError as error:
        return str(error)


class _Collector:
    def __init__(self, root: Path, download: Download, starters: Starters) -> None:
        self.found = Collection(download.site)
        self._root = root
        self._download = download
        self._starters = starters

    def report(self, work: Work, message: str) -> None:
        uploads = work.submission.uploads
        file = self._shown(uploads[-1][0]) if uploads else work.submission.people[0].name
        self.found.problems.append(Problem(file, message))

    def tidy(self, scratch: Path, refused: Mapping[str, str]) -> list[Work]:
        problems = self.found.problems
        problems += [Problem(self._shown(p), "it is nobody's entry") for p in self._download.strays]
        paths = {self._root / name: reason for name, reason in refused.items()}
        problems += [Problem(printable(name), reason) for name, reason in refused.items()]
        works, tidiers = [], []
        for number, submission in enumerate(self._download.submissions):
            works.append(work := Work(submission, scratch / str(number)))
            tidiers.append(tidier := Tidier(work.folder, paths))
            try:
                tidier.tidy(submission.uploads)
                work.bots = [source for _, source in sources.bots_in(work.folder)]
            except InputError as error:
                tidier.refusals.append(("the submission", str(error)))
            work.digest = _digest(work.folder)
        self._starters.learn_from([work.bots for work in works])
        for work, tidier in zip(works, tidiers, strict=True):
            self._judge(work, tidier)
        return works

    def _judge(self, work: Work, tidier: Tidier) -> None:
        own = [bot for bot in work.bots if not self._starters.is_unchanged(bot)]
        # Beside a bot in a module, a notebook is only where it was tried out.
        own = [bot for bot in own if bot.path not in tidier.from_notebooks] or own
        work.bots, work.set_aside = own, [bot for bot in work.bots if bot not in own]
        reasons = [f"{file} was refused: {reason}" for file, reason in tidier.refusals]
        if not own:
            work.status = "missing" if work.set_aside and not reasons else "unreadable"
            no_bot = f"there is no {MANIFEST}, and no Python with a subclass of Player"
            reasons = reasons or [
                "only the unchanged starter is there" if work.set_aside else no_bot
            ]
        work.reason = "; ".join(reasons)
        if reasons:
            self.report(work, work.reason)

    def compare(self, works: Sequence[Work]) -> None:
        programs = {}
        for work in works:
            if work.bots:
                files = (work.folder / file for file in sources.whole_folder(work.folder, "").files)
                own = [file for file in files if is_code(file) and not self._starters.has(file)]
                programs[work.students[0].entry] = own
            is_copied = len(work.students) > len(work.submission.people)
            if is_copied and not work.group:  # Nothing shows that they are a group.
                names = [student.person.name for student in work.students]
                self.found.similar.append(Similar(names, 1.0, True))
        self.found.similar += similar(programs, self._starters.code.values())

    def write(
        self, works: Sequence[Work], rest: Sequence[Student], out: Path, earlier: Collected
    ) -> None:
        """An earlier entry stays if the teacher has edited it, or if its students sent no other."""
        entered = {work.students[0].entry: work for work in works if work.bots}
        students = [*(student for work in works for student in work.students), *rest]
        heard_from = {student.person for work in works for student in work.students}
        heard_from |= {person for work in works for person in work.submission.people}
        replaced = {s.entry for s in earlier.students if s.person in heard_from} | set(entered)
        kept = {name for name in earlier.digests.keys() | entered if (out / name).exists()}
        for name in sorted(kept & replaced):
            now = _digest(out / name)
            if now == earlier.digests.get(name) or (
                name in entered and now == entered[name].digest
            ):
                shutil.rmtree(out / name)
                kept.remove(name)
            else:
                message = "it was edited, so it stays as it is; delete it to collect it anew"
                self.found.problems.append(Problem(printable(str(out / name)), message))

        stayed = [s for s in earlier.students if s.entry in kept - entered.keys()]
        if lone := {student.person for student in stayed}:
            students = [student for student in students if student.person not in lone] + stayed
        students.sort(key=lambda student: student.person.name.casefold())
        collected = Collected(1, students)
        collected.set_aside = [path for path in earlier.set_aside if path.split("/")[0] in kept]
        collected.digests = {name: earlier.digests.get(name, "") for name in sorted(kept)}
        for name, work in entered.items():
            for student in work.students:
                student.bots = [bot.path.relative_to(work.folder).as_posix() for bot in work.bots]
            if name not in kept:
                collected.digests[name] = work.digest
                aside = (bot.path.relative_to(work.folder).as_posix() for bot in work.set_aside)
                collected.set_aside += [f"{name}/{path}" for path in aside]
        out.mkdir(parents=True, exist_ok=True)
        write_collected(out, collected)
        for name in entered.keys() - kept:
            shutil.move(entered[name].folder, out / name)
        self.found.students = students
        write_csv(out / COLLECTED_CSV, self._rows())

    def _rows(self) -> list[list[object]]:
        rows: list[list[object]] = [["name", "id", "status", "late", "entry", "reason", "like"]]
        for each in self.found.students:
            own = {each.entry, each.person.name}
            sets = [set(alike.entries) for alike in self.found.similar]
            like = sorted({name for names in sets if names & own for name in names - own})
            late = "late" if each.late else ""
            person = each.person.name, each.person.id
            rows.append([*person, each.status, late, each.entry, each.reason, " | ".join(like)])
        return rows

    def _shown(self, path: Path) -> str:
        return printable(path.relative_to(self._root).as_posix())
