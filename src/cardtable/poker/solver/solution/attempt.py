"""Solving a spot until it is accurate enough. It can be stopped, and keeps what it has."""

import logging
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from msgspec import structs

from cardtable.errors import InputError
from cardtable.poker.solver.solution.locking import LockedPoint, locked_points
from cardtable.poker.solver.solution.solved import SolvedSpot, solved_by
from cardtable.poker.solver.spots.spot import Spot, as_weights, relative
from cardtable.poker.solver.traversal.cfr import Solver
from cardtable.support.discounts import MOST_ITERATIONS
from cardtable.support.kernels.arrays import Floats
from cardtable.support.memory import free_memory
from cardtable.support.words import in_megabytes, listed
from cardtable.support.workers import uninterrupted, worker_count

# It is told the iterations so far, and the exploitability as last measured.
SolvingProgress = Callable[[int, float], None]

_USABLE = 0.9  # Of the memory that is free.
_FIRST_LOOK = 16
_FOR_RANKING = 0.01  # An accuracy that is enough to rank hands by.
_REFIT_EVERY = 4


def unwatched(iterations: int, exploitability: float) -> None:
    pass


@dataclass
class Attempt:
    spot: Spot
    accuracy: float
    solver: Solver
    progress: SolvingProgress = unwatched
    unlocked: SolvedSpot | None = None
    _in_force: list[LockedPoint] = field(default_factory=list)
    _has_all_locks: bool = False
    _measured: float | None = None

    @classmethod
    def at(
        cls, spot: Spot, accuracy: float, workers: int | None, progress: SolvingProgress = unwatched
    ) -> Self:
        return cls(spot, accuracy, solver_that_fits(spot, accuracy, workers), progress)

    def run(self, compare: bool = False) -> None:
        """To `compare` is first to solve a locked spot without its locks, and to keep that."""
        if compare and self.spot.locks and not self.unlocked:
            self.reach(self.accuracy)
            self.unlocked = self.solved().detached()
        self.put_locks_on()
        self.reach(self.accuracy)

    def put_locks_on(self) -> None:
        """Hands are ranked for a lock by share with all the locks before it in force."""
        points = locked_points(self.spot, self.solver)
        while True:
            self._enforce([point for point in points if point.is_ready])
            if not (waiting := [point for point in points if not point.is_ready]):
                break
            self.reach(max(self.accuracy, _FOR_RANKING))
            for point in waiting:
                if len(point.lock.line) == len(waiting[0].lock.line):
                    point.rank_hands(self.solver)
        self._has_all_locks = True

    def reweigh(self, weights: Floats) -> None:
        """Go on with other weights for the same hands."""
        self.spot, self._measured = structs.replace(self.spot, weights=as_weights(weights)), None
        self.solver.reweigh(relative(weights))

    def reach(self, accuracy: float) -> None:
        solver, exploitability = self.solver, math.inf
        due = max(solver.iterations, _FIRST_LOOK if solver.has_decisions else 1)
        while True:
            while solver.iterations < due:
                with uninterrupted():
                    solver.learn()
                    self._measured = None
                    if solver.iterations % _REFIT_EVERY == 0:
                        self._refit()
                self.progress(solver.iterations, exploitability)
            if (exploitability := self._measure()) <= accuracy:
                return
            if due >= MOST_ITERATIONS:
                logging.getLogger("cardtable").warning(
                    "notice: the accuracy was not reached in %s iterations", f"{due:,}"
                )
                return
            due = min(_next_look(due, exploitability / accuracy), MOST_ITERATIONS)

    def solved(self) -> SolvedSpot:
        """If it was stopped early, its spot lacks the locks that were not yet in force."""
        if self.unlocked and not (self._has_all_locks and self.solver.iterations):
            return self.unlocked
        in_force = {point.lock.line for point in self._in_force}
        locks = [lock for lock in self.spot.locks if self._has_all_locks or lock.line in in_force]
        spot = structs.replace(self.spot, locks=tuple(locks))
        solved = solved_by(self.solver, spot, self.accuracy, self._measure())
        return replace(solved, unlocked=self.unlocked)

    def unsolved(self) -> SolvedSpot:
        """Only the tree."""
        return replace(solved_by(self.solver, self.spot, self.accuracy, 0.0), streets=0)

    def _enforce(self, points: list[LockedPoint]) -> None:
        if len(points) > len(self._in_force):
            with uninterrupted():
                self._in_force, self._measured = points, None
                self._lock()
                self.solver.forget()

    def _refit(self) -> None:
        if any(point.lock.shares for point in self._in_force):
            self._lock()

    def _lock(self) -> None:
        self.solver.lock({(p.cards, p.node): p.mix(self.solver) for p in self._in_force})

    def _measure(self) -> float:
        if self._measured is None:
            with uninterrupted():
                self._refit()
                self._measured = self.solver.exploitability()
        return self._measured


def _next_look(done: int, excess: float) -> int:
    """A look costs most of an iteration. Exploitability falls about as their number squared, so
    aim a little short of where that would reach the target."""
    ahead = min(excess**0.45, 2.5) - 1
    return done + max(3, round(done * max(float(ahead), 0.03)))


def solver_that_fits(spot: Spot, accuracy: float, workers: int | None) -> Solver:
    solver = spot.solver(accuracy, worker_count(workers))
    needed, room = solver.memory(), _USABLE * free_memory()
    if needed <= room:
        return solver
    cuts = [f"with {words} {in_megabytes(size)}" for words, size in _cuts(spot, accuracy, needed)]
    advice = f"It would need, {listed(cuts)}. " if cuts else ""
    raise InputError(
        f"this tree needs {in_megabytes(needed)} of memory, and there is room for "
        f"{in_megabytes(int(room))}. {advice}Narrower ranges and a shorter stack need less"
    )


def _cuts(spot: Spot, accuracy: float, memory: int) -> Iterator[tuple[str, int]]:
    """Smaller trees of the same spot, and their bytes."""
    for words, smaller in [
        ("--raises all-in,", structs.replace(spot, raises="all-in")),
        ("--bets 75%,", structs.replace(spot, bets="75%")),
        ("both,", structs.replace(spot, bets="75%", raises="all-in")),
    ]:
        if (size := smaller.solver(accuracy).memory()) < memory:
            yield words, size
