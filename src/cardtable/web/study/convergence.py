"""A solver's progress, as a job's graph and bar."""

import math
from collections.abc import Callable

from cardtable.display.figures import percent
from cardtable.support.words import counted
from cardtable.web.study.jobs import StudyJob

_LOOK_AFTER = 1.8  # Times the iterations of the last look, since each costs nearly one.


class Convergence:
    """The solver looks too seldom for a graph, so with `measure` this looks in between."""

    def __init__(self, job: StudyJob, target: float) -> None:
        self.measure: Callable[[], float] | None = None
        self._job, self._target, self._told = job, target, math.inf

    def __call__(self, iterations: int, exploitability: float) -> None:
        trail, detail = self._job.news.trail, counted(iterations, "iteration")
        if trail and iterations < trail[-1][0]:  # It has begun again, with the locks on.
            trail.clear()
        if exploitability not in (self._told, math.inf):
            trail.append((max(iterations - 1, 1), float(exploitability)))
        elif self.measure and iterations >= _LOOK_AFTER * (trail[-1][0] if trail else 1):
            trail.append((iterations, float(self.measure())))
        self._told = exploitability
        if not trail:
            self._job.progress(None, detail)
            return
        # Exploitability falls about as the square of the iterations, which tells the share done.
        then, last = trail[-1]
        share = math.sqrt(self._target / max(last, self._target)) * iterations / then
        self._job.progress(min(share, 0.99), f"{detail}, exploitable for {percent(last)}")
