"""The steps of `collect`, in order."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

import msgspec

from cardtable.course.collecting.archives import unpack_download
from cardtable.course.collecting.commits import last_change
from cardtable.course.collecting.enrolling import enrol, join_copies, name_entries
from cardtable.course.collecting.sites import Download, read_download, read_time
from cardtable.course.collecting.starters import read_starters
from cardtable.course.collecting.storing import open_entry_folder
from cardtable.course.collecting.works import Coursework, alike, examine
from cardtable.course.matching import Register
from cardtable.course.rosters import read_roster
from cardtable.course.students import Similar, Site, Student
from cardtable.errors import InputError, printable
from cardtable.support.files.temporary import temporary_folder
from cardtable.support.files.text import explained
from cardtable.support.files.unpacking import is_the_machines

_NO_WORK = ".csv", ".xlsx", ".md", ".toml", ".json", ".yml", ".html"  # The teacher's or the site's.
_EDITED = "it was edited, so it stays as it is; delete it to collect it anew"


@dataclass(frozen=True)
class FileProblem:
    file: str
    message: str


@dataclass(frozen=True)
class Collection:
    site: Site
    folder: Path
    students: list[Student]
    problems: list[FileProblem]
    similar: list[Similar]
    notices: list[str]

    def as_json(self) -> dict[str, object]:
        entrants = [
            {
                "name": each.person.name,
                "id": each.person.id,
                "late": each.late,
                "bots": [str(self.folder / each.entry / bot) for bot in each.bots],
                "status": each.status,
                "reason": each.reason,
            }
            for each in self.students
            if each.status in ("entered", "unreadable")
        ]
        absent = [each for each in self.students if each.status in ("missing", "ambiguous")]
        return {
            "entrants": entrants,
            "missing": [each.person.name for each in absent],
            "problems": [asdict(problem) for problem in self.problems],
            "similar": msgspec.to_builtins(self.similar),
        }


def collect(
    export: Path,
    out: Path,
    *,
    roster: Path | None = None,
    starters: Sequence[Path] = (),
    due: str | None = None,
) -> Collection:
    """Turn a course site's download into a folder of entries: all of it, or nothing."""
    deadline = read_time(due) if due else None
    register = Register(read_roster(roster).students if roster else [])
    _check_apart(export, out)
    folder = open_entry_folder(out, [roster] if roster else [])
    with _machine_failures(), temporary_folder() as scratch:
        root, refused = _unpacked(export, scratch / "download", with_commits=bool(due))
        download = read_download(root, register, was_zipped=root != export)
        if not download.submissions:
            raise InputError(f"{export} holds no submissions: give the course site's download")
        given = read_starters([*starters, *download.templates])
        by_path = {root / name: reason for name, reason in refused.items()}
        works = examine(download.submissions, scratch, by_path, given)
        notes = [(work, work.reason) for work in works if work.reason]
        if deadline and download.site == "GitHub Classroom":
            notes += _time_by_commits(works)
        rest, doubts = enrol(works, register, deadline)
        problems = _problems(root, download, refused, notes + doubts)
        if download.site == "Moodle":
            works = join_copies(works)
        name_entries(works, rest)
        similar = alike(works, given)
        strays = _strays(root, download, refused)
        with explained(out, "write"):
            students, edited = folder.update(works, rest, strays, similar)
    problems += [FileProblem(printable(str(out / name)), _EDITED) for name in edited]
    notices = list(_about_the_deadline(deadline, works, register))
    return Collection(download.site, out, students, problems, similar, notices)


def _check_apart(export: Path, out: Path) -> None:
    with explained(export, "read"):
        export.stat()
    if out.resolve().is_relative_to(export.resolve()) or out.resolve() in export.resolve().parents:
        raise InputError("--out must be a folder apart from the download")


@contextmanager
def _machine_failures() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        file = error.filename2 or error.filename
        where = f" at {printable(str(file))}" if file else ""
        raise InputError(
            f"this machine failed{where}: {(error.strerror or str(error)).lower()}. "
            "Nothing was collected; mend that, and give the command again"
        ) from None


def _unpacked(export: Path, folder: Path, with_commits: bool) -> tuple[Path, dict[str, str]]:
    if export.is_dir():
        return export, {}
    folder.mkdir()
    try:
        return folder, unpack_download(export, folder, with_commits)
    except InputError as error:
        if is_the_machines(error.__context__):
            raise
        raise InputError(f"{export}: {error}; give the site's whole zip, or a folder") from None


def _time_by_commits(works: Sequence[Coursework]) -> Iterator[tuple[Coursework, str]]:
    """Yields the clones whose time is not known."""
    for work in works:
        try:
            work.submission.time = last_change(work.submission.uploads[0][0])
        except InputError as error:
            yield work, str(error)


def _problems(
    root: Path, download: Download, refused: dict[str, str], notes: Sequence[tuple[Coursework, str]]
) -> list[FileProblem]:
    def shown(path: Path) -> str:
        return printable(path.relative_to(root).as_posix())

    problems = [FileProblem(shown(path), "it is nobody's entry") for path in download.strays]
    problems += [FileProblem(printable(name), reason) for name, reason in refused.items()]
    for work, message in notes:
        uploads, author = work.submission.uploads, work.submission.people[0]
        problems.append(FileProblem(shown(uploads[-1][0]) if uploads else author.name, message))
    return problems


def _strays(root: Path, download: Download, refused: dict[str, str]) -> list[str]:
    """Files that may be somebody's work. One that was too large has left its name behind."""
    paths = [path for path in download.strays if not path.name.upper().startswith("README")]
    names = [path.name for path in paths if path.suffix.lower() not in _NO_WORK]
    unpacked = {path.relative_to(root).as_posix() for path in root.rglob("*")} if refused else ()
    names += [name for name in refused if name not in unpacked]
    return list(map(printable, names))


def _about_the_deadline(
    deadline: datetime | None, works: Sequence[Coursework], register: Register
) -> Iterator[str]:
    has_times = any(work.submission.time for work in works)
    if deadline and not (has_times or any(each.handed_in for each in register.students)):
        yield "--due was not used, since neither the download nor the roster has times."
