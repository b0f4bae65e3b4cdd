"""The built copies that versions play from, kept for as long as they are in use."""

import threading
import time
from dataclasses import dataclass, replace

from cardtable.arena.playing.arena import Arena
from cardtable.catalog.bots import Bot
from cardtable.catalog.uses import use_of_expert
from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.versions import HOUR, Version
from cardtable.course.running.unpacking import Unpacker
from cardtable.errors import InputError, printable, quoted
from cardtable.isolation.errors import MissingProgramError
from cardtable.isolation.linux import sandbox as bubblewrap
from cardtable.isolation.portable.needs import needs_of


@dataclass
class BuiltCopy:
    """Its bot goes by its entry's alias. `log` is from a build or a start that failed."""

    bot: Bot
    is_kit: bool = False
    expert: str = ""
    log: str = ""
    used_at: float = 0


class Copies:
    def __init__(self, course: Course, arena: Arena, unpacker: Unpacker) -> None:
        self._course, self._arena, self._unpacker = course, arena, unpacker
        self._built: dict[int, BuiltCopy] = {}
        self._locks: dict[int, threading.Lock] = {}
        self.baselines = {
            -number: bot for number, bot in enumerate(arena.admit(course.game, course.baselines), 1)
        }
        for bot in self.baselines.values():
            if bot.problem:
                raise InputError(f"the baseline cannot start: {bot.problem} ({bot.spec})")

    def of(self, version: Version) -> BuiltCopy:
        with self._locks.setdefault(version.id, threading.Lock()):
            if not (copy := self._built.get(version.id)):
                copy = self._built[version.id] = self._build(version)
            if not (copy.bot.problem and copy.used_at):  # One that failed gets another try.
                copy.used_at = time.monotonic()
            return copy

    def discard(self, version: int) -> None:
        with self._locks.setdefault(version, threading.Lock()):
            if copy := self._built.pop(version, None):
                self._arena.dismiss(copy.bot)

    def discard_unused(self, seconds: float = HOUR) -> None:
        for version, copy in list(self._built.items()):
            if copy.used_at and copy.used_at + seconds <= time.monotonic():
                self.discard(version)

    def _build(self, version: Version) -> BuiltCopy:
        alias = self._course.people.aliases()[version.entry]
        with self._unpacker.room() as room:
            work = self._unpacker.unpack(version, room)
            if not work.bots:
                return BuiltCopy(Bot(alias, alias, None, problem=printable(work.reason, 400)))
            (source,) = work.bots
            expert, problem = use_of_expert(source), ""
            if expert and self._course.settings.expert == "refuse":
                problem = f"it calls on cardtable's expert ({expert}), which is not allowed here"
            elif bubblewrap.why_not() and (needs := needs_of(source)):
                problem = f"it needs {needs}, and this server runs only plain Python"
            bot = Bot(f"version {version.id}", alias, source, problem=problem)  # For its own log.
            try:
                (bot,) = self._arena.admit(self._course.game, [bot])
            except MissingProgramError as error:
                problem = f"it needs the program {quoted(error.program)}, which this server lacks"
                bot = replace(bot, problem=problem)
        log = self._arena.logs.pop(bot.name, None)
        is_kit = work.status == "missing"
        return BuiltCopy(replace(bot, name=alias), is_kit, expert, log.text() if log else "")
