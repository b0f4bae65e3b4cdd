"""The threads of a running course. All that they know is stored, so a kill costs only time."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

from filelock import FileLock, Timeout

from cardtable.arena.leagues.settings import settings_of
from cardtable.arena.playing.arena import Arena
from cardtable.arena.statistics.standings import Faults
from cardtable.catalog.sources import Source
from cardtable.course.keeping.folder import Course
from cardtable.course.keeping.sittings import Sitting
from cardtable.course.keeping.versions import UploadVerdict, Version
from cardtable.course.running.by_hand import HandGames
from cardtable.course.running.copies import Copies
from cardtable.course.running.ladder import Ladder
from cardtable.course.running.rounds import freeze_what_is_due, play_sitting
from cardtable.course.running.standings import ladder_standings
from cardtable.course.running.unpacking import Unpacker
from cardtable.course.running.verdicts import judge_upload
from cardtable.errors import CardtableError, InputError, printable
from cardtable.isolation.errors import MachineError
from cardtable.isolation.linux import sandbox as bubblewrap
from cardtable.isolation.portable import component
from cardtable.support.files.temporary import temporary_folder
from cardtable.support.workers import worker_count

RETRY_SECONDS = 10

_TICK = 0.2
_SPELL_SECONDS = 600  # Between spells of the ladder, no copy is in use and old ones can go.
_HISTORY_SECONDS = 30
_log = logging.getLogger("cardtable")


class _StoppedError(Exception):
    pass


class CourseService(ExitStack):
    """`troubles` has the last failure of each of its jobs, which are tried again and again."""

    def __init__(
        self, course: Course, workers: int | None = None, scheduler: str | None = None
    ) -> None:
        super().__init__()
        self.course = course
        self.troubles: dict[str, str] = {}
        self.playing: tuple[Sitting, float] | None = None  # With the share that is done.
        self.is_paused = bool(course.database.note("paused"))
        self._workers, self._scheduler = worker_count(workers), scheduler
        self._stopping = threading.Event()
        self._claiming = threading.Lock()
        self._claimed: set[int] = set()  # The entries of which a version is being checked.
        self._not_before: dict[tuple[str, int], float] = {}
        self._noted_at = self._rate_at = 0.0
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def start(self) -> None:
        jobs: list[tuple[str, Callable[[], object]]] = []
        jobs += [("Checking uploads", self._check_an_upload)] * max(2, self._workers)
        jobs += [("The ladder", self._play_ladder), ("Rounds", self._play_a_sitting)]
        jobs += [("Ratings", self._rate), ("The settings", self.course.refresh)]
        threads = [threading.Thread(target=self._repeat, args=job, daemon=True) for job in jobs]
        self.callback(self._stop, threads)
        for thread in threads:
            thread.start()

    def pause(self, is_paused: bool) -> None:
        """Uploads are still checked, and dates still hold."""
        self.course.database.set_note("paused", "yes" if is_paused else "")
        self.is_paused = is_paused

    def _open(self) -> None:
        course = self.course
        if (first := bubblewrap.why_not()) and (second := component.why_not()):
            raise MachineError(f"a course needs a sandbox, but {first}, and {second}")
        try:
            self.enter_context(FileLock(course.folder / ".serving").acquire(timeout=2))
        except Timeout:
            raise InputError(f"{course.folder} is being served already") from None
        self.unpacker = Unpacker(course, self.enter_context(temporary_folder()))
        arena = self.enter_context(Arena(course.limits, self._workers, self._scheduler))
        self._copies = copies = Copies(course, arena, self.unpacker)
        self._ladder = Ladder(course, arena, copies, lambda: self.standings)
        self.by_hand = self.enter_context(closing(HandGames(course.game, copies, course.limits)))
        baselines = [
            bot.source.digest() if isinstance(bot.source, Source) else bot.name
            for bot in course.baselines
        ]
        limits = replace(course.limits, start_time=1)  # How long a start may take changes no game.
        course.bouts.begin_under(str(settings_of(course.game, limits, {"baselines": baselines})))
        self.standings = ladder_standings(course)

    def _stop(self, threads: list[threading.Thread]) -> None:
        self._stopping.set()
        deadline = time.monotonic() + 5  # A slow bot's game is not waited for.
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))

    def _repeat(self, name: str, job: Callable[[], object]) -> None:
        """A job returns a true value if it has more to do at once."""
        pause = 0.0
        while not self._stopping.wait(pause):
            try:
                pause = 0 if job() else _TICK
                self.troubles.pop(name, None)
            except _StoppedError:
                pause = _TICK
            except Exception as error:
                self._note_trouble(name, error)
                pause = 1 if name == "The settings" else RETRY_SECONDS

    def _note_trouble(self, name: str, error: Exception) -> None:
        reason = printable(str(error) or type(error).__name__, 1000)
        if self.troubles.get(name) != reason and not self._stopping.is_set():
            is_ours = not isinstance(error, CardtableError | OSError)
            _log.warning(f"{name}: {reason}", exc_info=is_ours)
        self.troubles[name] = reason

    def _try(self, kind: str, number: int, work: Callable[[], None]) -> None:
        """One thing that fails must not hold up those behind it."""
        try:
            work()
            self.troubles.pop(f"{kind} {number}", None)
        except _StoppedError:
            raise
        except Exception as error:
            self._not_before[kind, number] = time.monotonic() + RETRY_SECONDS
            self._note_trouble(f"{kind} {number}", error)

    def _may_try(self, kind: str, number: int) -> bool:
        return self._not_before.get((kind, number), 0) <= time.monotonic()

    def _check_an_upload(self) -> bool:
        with self._claiming:
            waiting = (v for v in self.course.versions.waiting() if self._may_try("Upload", v.id))
            if not (version := next((v for v in waiting if v.entry not in self._claimed), None)):
                return False
            self._claimed.add(version.entry)
        try:
            self._try("Upload", version.id, lambda: self._check(version))
        finally:
            self._claimed.remove(version.entry)
        return True

    def _check(self, version: Version) -> None:
        """If the machine fails, the upload waits, and so does any round that it was in time for."""
        course = self.course
        try:
            verdict = judge_upload(self._copies.of(version), course.game, course.limits)
        except (MachineError, OSError, MemoryError):
            self._copies.discard(version.id)
            raise
        except Exception as error:
            _log.warning(f"{course.versions.path_of(version)} cannot be checked.", exc_info=True)
            reason = f"the server cannot read it ({type(error).__name__}): tell your teacher"
            verdict = UploadVerdict(faults=[Faults("start", reason, 1)])
        if self._stopping.is_set():  # Stopping may be what made it fail.
            return
        course.versions.set_verdict(version, verdict)
        if verdict.faults:
            self._copies.discard(version.id)

    def _play_ladder(self) -> None:
        """While a round is played, the cores are its own, but for new versions and challenges."""
        end = time.monotonic() + _SPELL_SECONDS
        try:
            self._ladder.play(
                lambda: not (self.is_paused or self._stopping.is_set()) and time.monotonic() < end,
                lambda: self.playing is not None,
            )
        except MachineError:  # The system may have tidied the copies away.
            self.by_hand.end_idle(0)
            self._copies.discard_unused(RETRY_SECONDS / 2)
            raise
        self._copies.discard_unused()

    def _play_a_sitting(self) -> None:
        self._stopping.wait(1)
        freeze_what_is_due(self.course, time.time())
        for sitting in self.course.sittings.latest().values():
            if not (self.is_paused or sitting.is_played) and self._may_try("Sitting", sitting.id):
                self._try("Sitting", sitting.id, partial(self._play, sitting))
                return

    def _play(self, sitting: Sitting) -> None:
        def progress(share: float) -> None:
            if self.is_paused or self._stopping.is_set():
                raise _StoppedError
            self.playing = sitting, share

        try:
            progress(0)
            with Arena(self.course.limits, self._workers, self._scheduler) as arena:
                play_sitting(self.course, sitting, self.unpacker, arena, progress)
        finally:
            self.playing = None

    def _rate(self) -> None:
        if (began := time.monotonic()) < self._rate_at:
            return
        self.standings = standings = ladder_standings(self.course)
        self._rate_at = began + max(1, min(30, 20 * (time.monotonic() - began)))
        self.by_hand.end_idle()
        rated = [(r.version, *r.rated[:2]) for r in standings.rungs if r.version and r.rated]
        if rated and not self.is_paused and began > self._noted_at + _HISTORY_SECONDS:
            self.course.bouts.note_ratings(rated)
            self._noted_at = began
