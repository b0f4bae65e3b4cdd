"""Work in the background, which a page can follow and stop. The kernels release Python's lock."""

import itertools
import logging
import threading
from collections.abc import Callable, Hashable
from typing import Literal

from msgspec import Struct, structs

from cardtable.errors import CardtableError
from cardtable.web.limits import RefusedError

Lane = Literal["import", "reviews", "hand", "solve", "chart"]
JobState = Literal["waiting", "running", "stopping", "done", "stopped", "failed"]

# How many run at once. A second review lets a short hand pass one that takes long.
_WIDTHS: dict[Lane, int] = {"import": 1, "reviews": 1, "hand": 2, "solve": 1, "chart": 1}
_MOST_FINISHED = 50
_GLANCE_SECONDS = 0.25


class JobNews(Struct):
    """`address` is the view that shows it. `trail` is its figure so far, for a graph."""

    id: int
    title: str
    address: str
    state: JobState = "waiting"
    share: float | None = None
    detail: str = ""
    trail: list[tuple[int, float]] = []
    result: object = None
    error: str = ""


class StudyJob:
    def __init__(self, news: JobNews, lane: Lane, key: Hashable) -> None:
        self.news, self.lane, self.key = news, lane, key
        self._stop, self._end = threading.Event(), threading.Event()

    @property
    def is_over(self) -> bool:
        return self._end.is_set()

    def progress(self, share: float | None, detail: str = "") -> None:
        """The work calls this often. It is stopped here, as by Ctrl-C."""
        self.news.share, self.news.detail = share, detail
        if self._stop.is_set():
            raise KeyboardInterrupt

    def stop(self) -> None:
        self._stop.set()

    def glance(self) -> JobNews:
        """It waits a moment, so that quick work needs no second request."""
        self._end.wait(_GLANCE_SECONDS)
        return self.report()

    def report(self) -> JobNews:
        is_stopping = self._stop.is_set() and not self.is_over
        return structs.replace(self.news, state="stopping") if is_stopping else self.news

    def run(self, work: "Callable[[StudyJob], object]", turn: threading.Semaphore) -> None:
        news = self.news
        try:
            while not turn.acquire(timeout=_GLANCE_SECONDS):
                self.progress(None)
            try:
                news.state = "running"
                self.progress(None)
                news.result = work(self)
            finally:
                turn.release()
        except KeyboardInterrupt:
            self._stop.set()
        except CardtableError as error:
            news.error = str(error)
        except MemoryError:
            news.error = "this machine has run out of memory"
        except Exception:
            if not self._stop.is_set():
                logging.getLogger("cardtable").exception("%s failed", news.title)
            news.error = "that failed, and the terminal says why"
        news.state = "failed" if news.error else "stopped" if self._stop.is_set() else "done"
        self._end.set()


class Jobs:
    def __init__(self) -> None:
        self._all: dict[int, StudyJob] = {}
        self._turns = {lane: threading.Semaphore(width) for lane, width in _WIDTHS.items()}
        self._ids, self._lock = itertools.count(1), threading.Lock()

    def start(
        self,
        lane: Lane,
        key: Hashable,
        title: str,
        address: str,
        work: Callable[[StudyJob], object],
    ) -> JobNews:
        """Unless one with this key is under way. So a page that is reloaded finds its job again."""
        with self._lock:
            if not (job := self.under_way(lane, key)):
                job = StudyJob(JobNews(next(self._ids), title, address), lane, key)
                finished = [number for number, each in self._all.items() if each.is_over]
                kept = self._all.keys() - set(finished[:-_MOST_FINISHED])
                self._all = {n: self._all[n] for n in sorted(kept)} | {job.news.id: job}
                arguments = work, self._turns[lane]
                threading.Thread(target=job.run, args=arguments, daemon=True).start()
        return job.glance()

    def under_way(self, lane: Lane, key: Hashable) -> StudyJob | None:
        same = (job for job in self.unfinished() if (job.lane, job.key) == (lane, key))
        return next((job for job in same if job.report().state != "stopping"), None)

    def unfinished(self) -> list[StudyJob]:
        return [job for job in self._all.values() if not job.is_over]

    def find(self, number: int) -> StudyJob:
        if not (job := self._all.get(number)):
            raise RefusedError("That work is no longer known. Reload the page.", 404)
        return job
