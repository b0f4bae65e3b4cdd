"""What each submission amounts to: its own bots, or the reason why it has none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cardtable.catalog import sources
from cardtable.catalog.sources import MANIFEST, Source
from cardtable.course.collecting.kits import complete
from cardtable.course.collecting.likeness import is_code, similar
from cardtable.course.collecting.sites import Submission
from cardtable.course.collecting.starters import Starters
from cardtable.course.collecting.tidying import Tidier
from cardtable.course.students import Similar, Status, Student
from cardtable.errors import InputError


@dataclass
class Coursework:
    """A submission, tidied into a `folder`, and the `students` whose work it is."""

    submission: Submission
    folder: Path
    digest: str = ""
    bots: list[Source] = field(default_factory=list)
    set_aside: list[Source] = field(default_factory=list)
    status: Status = "entered"
    reason: str = ""
    is_unopened: bool = False
    students: list[Student] = field(default_factory=list)
    group: str = ""
    is_a_groups: bool = False  # It came under a group's name.
    is_copied: bool = False  # Several handed it in, and nothing shows that they are a group.

    @property
    def entry(self) -> str:
        return self.students[0].entry

    def places(self, bots: Sequence[Source]) -> list[str]:
        return [bot.path.relative_to(self.folder).as_posix() for bot in bots]


def examine(
    submissions: Sequence[Submission],
    scratch: Path,
    refused: Mapping[Path, str],
    starters: Starters,
) -> list[Coursework]:
    works = [Coursework(each, scratch / str(number)) for number, each in enumerate(submissions)]
    tidiers = [Tidier(work.folder, refused) for work in works]
    for work, tidier in zip(works, tidiers, strict=True):
        try:
            tidier.tidy(work.submission.uploads)
            complete(work.folder, starters.kits)
            work.digest = sources.whole_folder(work.folder, "").digest()
            work.bots = [source for _, source in sources.bots_in(work.folder)]
        except InputError as error:
            tidier.refuse("the submission", error)
    starters.learn_from([work.bots for work in works])
    for work, tidier in zip(works, tidiers, strict=True):
        _judge(work, tidier, starters)
    return works


def _judge(work: Coursework, tidier: Tidier, starters: Starters) -> None:
    own = [bot for bot in work.bots if not starters.is_unchanged(bot)]
    # Beside a bot in a module, a notebook is only where it was tried out.
    own = [bot for bot in own if bot.path not in tidier.from_notebooks] or own
    work.bots, work.set_aside = own, [bot for bot in work.bots if bot not in own]
    work.reason = "; ".join(f"{file} was refused: {reason}" for file, reason in tidier.refusals)
    if own:
        return
    work.status, work.is_unopened = "unreadable", tidier.has_unopened
    if not work.submission.uploads:
        work.reason, work.is_unopened = "its files are not in the download", True
    elif work.set_aside and not work.reason:
        work.status, work.reason = "missing", "only the unchanged starter is there"
    elif not work.reason:
        work.reason = f"there is no {MANIFEST}, and no Python with a subclass of Player"


def alike(works: Sequence[Coursework], starters: Starters) -> list[Similar]:
    programs, copies = {}, []
    for work in works:
        if work.bots:
            files = (work.folder / file for file in sources.whole_folder(work.folder, "").files)
            programs[work.entry] = [f for f in files if is_code(f) and not starters.has(f)]
        if work.is_copied:
            copies.append(Similar([each.person.name for each in work.students], 1.0, True))
    return copies + similar(programs, starters.code.values())
