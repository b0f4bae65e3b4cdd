"""Counting or sampling, whichever the size of the question calls for, in every variant."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from cardtable.errors import InputError, whole_number
from cardtable.poker.odds.results import Effort, Equity, PlayerEquity
from cardtable.support.kernels.arrays import Floats
from cardtable.support.seeds import seed_or_secret
from cardtable.support.words import counted
from cardtable.support.workers import in_threads, runs, uninterrupted, worker_count

EXACT_SECONDS = 2
STANDARD_ERROR = 0.0002
MOST_TRIALS = 10**15

Sums = TypeVar("Sums")  # What a part of the work adds to the answer.
Sampled_co = TypeVar("Sampled_co", covariant=True)
Progress = Callable[[float], None]  # Told how much of the whole is done, from 0 to 1.


class EquityJob(NamedTuple, Generic[Sums]):
    run: Callable[[], Sums]
    size: int  # How much of the count it is.


class TrialSource(Protocol[Sampled_co]):
    batch: int  # The trials in one job.
    most_trials: int  # Where to stop, if the error has not come down by then.
    stopped: threading.Event

    def sample(self, seed: int, trials: range) -> Sampled_co: ...


class Calculation(ABC, Generic[Sums]):
    def __init__(self, effort: Effort, players: int, seconds: float) -> None:
        """Counting would take `seconds` on one core. It comes from constants, and not a clock."""
        exact, trials, seed, workers = effort
        if exact and trials is not None:
            raise InputError("ask for an exact answer or for trials, not for both")
        self._wanted = None if trials is None else whole_number("trials", trials, 1, MOST_TRIALS)
        self._seed, self._workers = seed_or_secret(seed), worker_count(workers)
        self._players, self._seconds = players, seconds
        self.exact = trials is None and seconds < EXACT_SECONDS if exact is None else bool(exact)
        self.trials = 0
        self.boards = 1  # How many each trial is run out on.
        self.is_cut_short = False  # Sampling ended before it reached `STANDARD_ERROR`.

    def run(self, progress: Progress = lambda done: None) -> None:
        if self.exact and self._seconds > 60:
            minutes = max(1, round(self._seconds / 60 / self._workers))
            wait = counted(minutes, "minute") if minutes < 120 else counted(minutes // 60, "hour")
            logging.getLogger("cardtable").info(f"An exact answer will take about {wait}.")
        (self._count if self.exact else self._sample)(progress)

    def result(self) -> Equity:
        if self.exact:
            return Equity(True, None, None, self._equities(np.zeros(self._players)), self._grid())
        return Equity(False, self.trials, self._seed, self._equities(self._errors()), self._grid())

    @abstractmethod
    def _jobs(self) -> tuple[Iterator[EquityJob[Sums]], float]:
        """The parts of an exact count, and their total size."""

    @abstractmethod
    def _sampler(self) -> TrialSource[Sums]: ...

    @abstractmethod
    def _add(self, sums: Sums) -> None: ...

    @abstractmethod
    def _variances(self) -> Floats:
        """Of each player's share in one trial."""

    @abstractmethod
    def _equities(self, errors: Floats) -> list[PlayerEquity]: ...

    def _grid(self) -> dict[str, float]:
        return {}

    def _count(self, progress: Progress) -> None:
        jobs, total = self._jobs()
        first, done = next(jobs)
        self._add(first())  # Compiled here, where Ctrl-C can reach it.
        with closing(in_threads((partial(_finish, job) for job in jobs), self._workers)) as parts:
            for sums, size in parts:
                self._add(sums)
                done += size
                progress(done / total)

    def _sample(self, progress: Progress) -> None:
        sampler = self._sampler()
        most = self._wanted or sampler.most_trials
        jobs = (
            partial(_finish, EquityJob(partial(sampler.sample, self._seed, batch), len(batch)))
            for batch in runs(most, sampler.batch)
        )
        try:
            with closing(in_threads(jobs, self._workers)) as parts:
                for sums, size in parts:
                    with uninterrupted():
                        self._add(sums)
                        self.trials += size
                    if self._wanted:
                        progress(self.trials / most)
                        continue
                    error = self._errors().max()
                    # A few trials can all come out alike, and then show no error at all.
                    if error <= STANDARD_ERROR and self.trials >= 20_000:
                        return
                    closeness = (STANDARD_ERROR / max(error, STANDARD_ERROR)) ** 2
                    progress(max(closeness, self.trials / most))
            self.is_cut_short = not self._wanted and self._errors().max() > STANDARD_ERROR
        finally:
            sampler.stopped.set()

    def _errors(self) -> Floats:
        if self.trials < 2:
            return np.full(self._players, 0.5)
        return np.sqrt(self._variances() / (self.trials - 1))


def _finish(job: EquityJob[Sums]) -> tuple[Sums, int]:
    return job.run(), job.size
