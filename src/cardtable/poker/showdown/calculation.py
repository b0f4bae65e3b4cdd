"""Choosing a method by the work that it would take, running it, and reading off the answer."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from math import comb
from typing import Any

import numpy as np

from cardtable.errors import InputError, whole_number
from cardtable.poker.categories import Category
from cardtable.poker.ranges import Range
from cardtable.poker.showdown.question import Showdowns, pot_shares, read_question
from cardtable.poker.showdown.results import Cards, Equity, PlayerEquity
from cardtable.poker.showdown.survey import survey
from cardtable.poker.starting_hands import CHART
from cardtable.support.seeds import seed_or_secret
from cardtable.support.workers import in_threads, runs, uninterrupted, worker_count

EXACT_SECONDS = 2
STANDARD_ERROR = 0.0002
MOST_TRIALS = 10**15

# Seconds on one core. They are constants, so that the choice is the same on every machine.
_A_SWEPT_HAND = 30e-9
_A_TRY = 4e-9
_A_PLAYER_IN_A_DEAL = {5: 200e-6, 2: 0.5e-6, 1: 0.1e-6, 0: 0.05e-6}  # By the cards to come.

Progress = Callable[[float], None]  # Told how much of the whole is done, from 0 to 1.


class Calculation:
    def __init__(
        self,
        ranges: Sequence[Range | Cards],
        board: Cards,
        dead: Cards,
        exact: bool | None,
        trials: int | None,
        seed: int | None,
        workers: int | None,
    ) -> None:
        if exact and trials is not None:
            raise InputError("ask for an exact answer or for trials, not for both")
        self._wanted = None if trials is None else whole_number("trials", trials, 1, MOST_TRIALS)
        self._seed, self._workers = seed_or_secret(seed), worker_count(workers)
        self._question = read_question(ranges, board, dead)
        self._survey = survey(self._question)
        self._tally = Showdowns.empty(self._question.players)
        self._shares = pot_shares(self._question.players)
        self._seconds, self._method = min(self._exact_methods(), key=lambda method: method[0])
        self.exact = (
            trials is None and self._seconds < EXACT_SECONDS if exact is None else bool(exact)
        )
        self.trials = 0

    def run(self, progress: Progress = lambda done: None) -> None:
        if self.exact and self._seconds > 60:
            hours = f"{self._seconds / 3600 / self._workers:,.2g}"
            logging.getLogger("cardtable").info(f"An exact answer will take about {hours} hours.")
        (self._method if self.exact else self._sample)(progress)

    def result(self) -> Equity:
        question, tally, shares = self._question, self._tally, self._shares
        chances = tally.winners / tally.winners.sum()
        errors = np.zeros(question.players) if self.exact else self._errors()
        players = []
        for player, share in enumerate(shares):
            ends = tally.categories[player] / tally.winners.sum() if question.board else ()
            players.append(
                PlayerEquity(
                    range=str(question.ranges[player]),
                    equity=min(1.0, float(share @ chances)),
                    win=float(chances[1 << player]),
                    tie=min(1.0, float(chances[(share > 0) & (share < 1)].sum())),
                    stderr=float(errors[player]),
                    categories={
                        c.name.lower(): float(p) for c, p in zip(Category, ends, strict=False)
                    },
                )
            )
        cells = zip(CHART, tally.grid.tolist(), strict=True)
        grid = {name: won / played for name, (won, played) in cells if played}
        if self.exact:
            return Equity(True, None, None, players, grid)
        return Equity(False, self.trials, self._seed, players, grid)

    def _exact_methods(self) -> Iterator[tuple[float, Callable[[Progress], None]]]:
        question = self._question
        if question.players == 2 and not question.board and not question.dead:
            yield 0, self._look_up
            return
        if question.players == 2:
            hands = np.count_nonzero(question.weights.any(axis=0))
            yield self._runouts() * (hands + 40) * _A_SWEPT_HAND, self._sweep
        deals = max(1, self._survey.deals / len(question.symmetries))
        yield deals * self._a_deal() + self._survey.tries * _A_TRY, self._each_deal

    def _runouts(self) -> int:
        question = self._question
        return comb(52 - len(question.board + question.dead), question.to_come)

    def _a_deal(self) -> float:
        players = self._question.players
        return float(players * _A_PLAYER_IN_A_DEAL[self._question.to_come] + 2**players * _A_TRY)

    def _look_up(self, progress: Progress) -> None:
        from cardtable.poker.showdown.preflop import look_up

        self._tally = look_up(self._question)

    def _sweep(self, progress: Progress) -> None:
        from cardtable.poker.showdown import sweep

        self._add_up(sweep.jobs(self._question), self._runouts(), progress)

    def _each_deal(self, progress: Progress) -> None:
        from cardtable.poker.showdown import deals

        batch = max(1, int(0.03 / self._a_deal()))
        self._add_up(deals.jobs(self._question, batch), self._survey.deals, progress)

    def _add_up(self, jobs: Iterator[tuple[Any, int]], total: float, progress: Progress) -> None:
        def sized(job: Callable[[], Showdowns], size: int) -> tuple[Showdowns, int]:
            return job(), size

        first, done = next(jobs)
        self._tally.add(first())  # Compiled here, where Ctrl-C can reach it.
        with closing(in_threads((partial(sized, *job) for job in jobs), self._workers)) as tallies:
            for tally, size in tallies:
                self._tally.add(tally)
                done += size
                progress(done / total)

    def _sample(self, progress: Progress) -> None:
        from cardtable.poker.showdown.sampling import Sampler

        sampler = Sampler(self._question)
        batches = runs(self._wanted or MOST_TRIALS, sampler.batch)
        jobs = (partial(sampler.sample, self._seed, batch) for batch in batches)
        try:
            with closing(in_threads(jobs, self._workers)) as tallies:
                for tally in tallies:
                    with uninterrupted():
                        self._tally.add(tally)
                        self.trials += int(tally.winners.sum())
                    if self._wanted:
                        progress(self.trials / self._wanted)
                        continue
                    error = self._errors().max()
                    # A few trials can all come out alike, and then show no error at all.
                    if error <= STANDARD_ERROR and self.trials >= 20_000:
                        return
                    progress((STANDARD_ERROR / max(error, STANDARD_ERROR)) ** 2)
        finally:
            sampler.stopped.set()

    def _errors(self) -> Any:
        if self.trials < 2:
            return np.full(self._question.players, 0.5)
        chances = self._tally.winners / self.trials
        variances = (self._shares - (self._shares @ chances)[:, None]) ** 2 @ chances
        return np.sqrt(variances / (self.trials - 1))
