"""An open course."""

import shutil
from pathlib import Path

from msgspec import structs

from cardtable.catalog.bots import find_bots, told_apart
from cardtable.course.keeping.bouts import Bouts
from cardtable.course.keeping.database import DATABASE, CourseDatabase
from cardtable.course.keeping.people import Directory, People
from cardtable.course.keeping.sittings import Sittings
from cardtable.course.keeping.versions import Versions
from cardtable.course.settings import SETTINGS, CourseSettings, read_settings
from cardtable.errors import InputError, quoted
from cardtable.support.files.text import MEGABYTE, explained

_FOR_BOTS = "move_time", "match_time", "start_time", "memory", "block"


def is_course(folder: Path) -> bool:
    return (folder / DATABASE).is_file()


def open_database(folder: Path) -> CourseDatabase:
    if not is_course(folder):
        raise InputError(f"{folder} holds no course: start one with cardtable course new")
    return CourseDatabase(folder / DATABASE)


class Course:
    """Its game, its baselines and the limits on its bots stay as they were when it was opened."""

    def __init__(self, folder: Path) -> None:
        self.database = database = open_database(folder)
        self.folder = folder = folder.absolute()
        self.people = People(database)
        self.versions = Versions(database, folder)
        self.bouts = Bouts(database)
        self.sittings = Sittings(database, folder)
        try:
            self._read_at = self._changed_at()
            self.settings = settings = read_settings(folder / SETTINGS)
            self.game = settings.load_game(folder)
            self.limits = settings.limits.for_bots(folder)
            self.baseline_specs = list(dict.fromkeys(settings.baseline_specs(folder)))
            self.baselines = told_apart(find_bots(self.game, self.baseline_specs))
            self.needs_restart = False
            self._take_up(settings)
        except BaseException:
            database.close()
            raise

    def refresh(self) -> None:
        """Take up any change to the settings. If they cannot be used, the old ones stay."""
        if (changed_at := self._changed_at()) == self._read_at:
            return
        written, old = read_settings(self.folder / SETTINGS), self.settings
        limits = structs.replace(written.limits, **{n: getattr(old.limits, n) for n in _FOR_BOTS})
        fixed = {"game": old.game, "options": old.options, "baselines": old.baselines}
        settings = structs.replace(written, limits=limits, **fixed)
        self.needs_restart = settings != written
        self._take_up(settings)
        self._read_at = changed_at

    def is_disk_full(self) -> bool:
        """So nearly that the largest upload would not fit."""
        return (
            shutil.disk_usage(self.folder).free < self.settings.limits.upload_megabytes * MEGABYTE
        )

    def close(self) -> None:
        self.database.close()

    def _changed_at(self) -> tuple[int, int]:
        with explained(self.folder / SETTINGS, "read"):
            status = (self.folder / SETTINGS).stat()
        return status.st_mtime_ns, status.st_size

    def _take_up(self, settings: CourseSettings) -> None:
        try:
            if not self.baselines:
                raise InputError('name at least one baseline, as in baselines = ["random"]')
            for name in settings.scheme.baselines.keys() - {bot.name for bot in self.baselines}:
                raise InputError(f"the scheme has points for {quoted(name)}, which is no baseline")
            directory = Directory(self.people.members())
            for reference in (who for each in settings.rounds for who in each.extensions):
                directory.find(reference)
            with self.database.transaction():
                counting = self.versions.counting().values()
                self.versions.take_along(self.people.form_teams(settings.teams), counting)
                self.sittings.follow_renaming({each.name: each.due for each in settings.rounds})
        except InputError as error:
            raise InputError(f"cannot use {self.folder / SETTINGS}: {error}") from None
        self.settings = settings
