"""The spots that are being solved, and the solutions that are still in memory."""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

import msgspec
from msgspec import Struct, structs

from cardtable.cards import parse_cards
from cardtable.errors import InputError
from cardtable.poker.solver.flops.report import FlopsReport
from cardtable.poker.solver.flops.run import FlopsStopped, run_flops
from cardtable.poker.solver.solution.attempt import Attempt
from cardtable.poker.solver.solution.points import Solution, SolvingStopped, finished
from cardtable.support.memory import free_memory
from cardtable.tracker.library import Library
from cardtable.tracker.library.spots import latest_spots, number_of_spot, spot_numbered
from cardtable.web.limits import RefusedError
from cardtable.web.study.convergence import Convergence
from cardtable.web.study.jobs import JobNews, Jobs, StudyJob
from cardtable.web.study.questions import SpotQuestion

_MOST_KEPT, _MOST_LISTED = 8, 12
_LARGEST_FLOP = parse_cards("Ks8d3c")


class TreeSize(Struct):
    """In bytes. The `room` counts the solutions that would be dropped for it."""

    memory: int
    room: int


class SpotStatus(Struct):
    number: int
    question: SpotQuestion
    size: TreeSize
    target: float
    is_solved: bool
    job: JobNews | None


class ListedSpot(Struct):
    number: int
    title: str
    board: str
    locks: int
    is_solved: bool


class _Kept(NamedTuple):
    solution: Solution
    memory: int
    lock: threading.Lock  # A solution works out its boards as they are asked for.


class Bench:
    def __init__(self, library: Library, jobs: Jobs) -> None:
        self._library, self._jobs = library, jobs
        self._kept: dict[SpotQuestion, _Kept] = {}  # It is replaced whole, and never changed.
        self._reports: dict[tuple[int, str, str], FlopsReport] = {}

    def add(self, question: SpotQuestion) -> int:
        self.size(question)
        return number_of_spot(self._library, msgspec.json.encode(question).decode())

    def question(self, number: int) -> SpotQuestion:
        return msgspec.json.decode(spot_numbered(self._library, number), type=SpotQuestion)

    def size(self, question: SpotQuestion) -> TreeSize:
        spot = question.spot()
        solver = (spot if spot.board else spot.on_board(_LARGEST_FLOP)).solver(question.target)
        return TreeSize(solver.memory(), free_memory() + self._held())

    def latest(self) -> list[ListedSpot]:
        spots = []
        for number, text in latest_spots(self._library, _MOST_LISTED).items():
            each = msgspec.json.decode(text, type=SpotQuestion)
            facts = each.title, each.board, len(each.locks), each in self._kept
            spots.append(ListedSpot(number, *facts))
        return spots

    def status(self, number: int) -> SpotStatus:
        question, job = self.question(number), self._jobs.under_way("solve", number)
        is_solved, news = question in self._kept, job.report() if job else None
        return SpotStatus(number, question, self.size(question), question.target, is_solved, news)

    def solve(self, number: int) -> JobNews:
        if not (question := self.question(number)).board.strip():
            raise InputError("a spot needs a board of 3, 4 or 5 cards")
        title, work = f"Solving {question.board}", partial(self._solve, question)
        return self._jobs.start("solve", number, title, f"/solver/{number}", work)

    @contextmanager
    def solution(self, number: int) -> Iterator[Solution]:
        if not (kept := self._kept.get(self.question(number))):
            raise RefusedError("This spot is no longer in memory. Reload the page.", 409)
        with kept.lock:
            yield kept.solution

    def flops(
        self, number: int, count: str, line: str
    ) -> tuple[FlopsReport | None, JobNews | None]:
        """The report, if there is one, and the work on it."""
        job = self._jobs.under_way("solve", key := (number, count, line))
        return self._reports.get(key), job.report() if job else None

    def solve_flops(self, number: int, count: str, line: str) -> JobNews:
        question, key = structs.replace(self.question(number), board=""), (number, count, line)
        flops = int(count) if count.isdecimal() and len(count) < 9 else count

        def work(job: StudyJob) -> None:
            self._make_room(self.size(question).memory)
            spot, target = question.spot(), question.target
            try:
                report = run_flops(spot, target, line, flops, None, None, None, job.progress)
            except FlopsStopped as stopped:
                report = stopped.so_far
            self._reports[key] = report

        address = f"/flops/{number}?{urlencode({'count': count, 'line': line})}"
        return self._jobs.start("solve", key, "Solving many flops", address, work)

    def _solve(self, question: SpotQuestion, job: StudyJob) -> None:
        memory, watch = self.size(question).memory, Convergence(job, question.target)
        self._make_room(memory)
        unlocked = self._kept.get(structs.replace(question, locks=())) if question.locks else None
        try:
            if unlocked and unlocked.solution.exploitability <= question.target:
                solution = unlocked.solution.locked(question.locks, progress=watch)
            else:
                attempt = Attempt.at(question.spot(), question.target, None, watch)
                watch.measure = attempt.solver.exploitability
                solution = finished(attempt, None, ())
        except SolvingStopped as stopped:
            solution = stopped.so_far
        self._kept = self._kept | {question: _Kept(solution, memory, threading.Lock())}

    def _held(self) -> int:
        return sum(each.memory for each in self._kept.values())

    def _make_room(self, needed: int) -> None:
        """The oldest go, until all would take no more than half of what there is."""
        most = (free_memory() + self._held()) / 2
        while self._kept and (len(self._kept) >= _MOST_KEPT or self._held() + needed > most):
            self._kept = dict([*self._kept.items()][1:])
            gc.collect()  # A solution's points refer to each other.
