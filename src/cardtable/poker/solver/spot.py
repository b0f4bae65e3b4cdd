"""A spot as the user gave it, checked, and the attempt to solve it."""

import logging
import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from cardtable.cards import parse_cards, spell
from cardtable.errors import InputError, real_number, whole_number
from cardtable.poker.odds.question import read_question
from cardtable.poker.odds.results import Cards
from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.cfr import Solver, unblocked
from cardtable.poker.solver.sizes import USUAL_BETS, USUAL_RAISES, Sizes, SizesText
from cardtable.poker.solver.tree import BetState, BetTree
from cardtable.support.discounts import MOST_ITERATIONS
from cardtable.support.memory import free_memory
from cardtable.support.words import in_megabytes, listed
from cardtable.support.workers import uninterrupted, worker_count

MOST_CHIPS = 10**9
DEEPEST = 1000  # Pots in a stack. Beyond it, 32-bit floats lose the pot in the rounding.
BEST_ACCURACY = 0.00001

_USABLE = 0.9  # Of the memory that is free.


class Spot(Struct, frozen=True):
    """A saved solution holds these fields, and each range's weights."""

    ranges: tuple[str, str]
    board: str
    pot: int
    stack: int
    bets: str
    raises: str
    rake: float
    rake_cap: float | None
    weights: tuple[tuple[float, ...], tuple[float, ...]]  # By combination, up to 1.

    def solver(self, workers: int = 1) -> Solver:
        bets, raises = Sizes(self.bets, "bet"), Sizes(self.raises, "raise")
        cap = math.inf if self.rake_cap is None else self.rake_cap

        def totals(at: BetState) -> list[int]:
            return (raises if at.bet else bets).totals(at, self.pot, self.stack)

        board, betting = parse_cards(self.board), BetTree(self.pot, self.stack, totals)
        weights = np.array(self.weights)
        return Solver(board, weights, betting, lambda pot: min(pot * self.rake, cap), workers)

    def check(self) -> None:
        whole_number("the pot", self.pot, 1, MOST_CHIPS)
        whole_number("the stack", self.stack, 1, MOST_CHIPS)
        if self.stack > DEEPEST * self.pot:
            raise InputError(f"the stack can be at most {DEEPEST:,} times the pot")
        if not 0 <= self.rake <= 0.5:
            raise InputError(
                f"the rake is a share of the pot up to a half, like 5%: not {self.rake}"
            )
        if self.rake_cap is not None and not (self.rake and 0 <= self.rake_cap <= MOST_CHIPS):
            raise InputError("a rake cap is a number of chips, and needs a rake to go with it")
        _check_board(self.board)
        first, second = map(np.array, self.weights)
        if first @ unblocked(second) < 1e-12 * first.sum() * second.sum():
            raise InputError("no deal is possible: each hand of one range blocks all of the other")


def _check_board(board: Cards) -> None:
    if not 3 <= (cards := len(parse_cards(board))) <= 5:
        raise InputError(f"a spot needs a board of 3, 4 or 5 cards, not {cards}")


class SolvedSpot(NamedTuple):
    spot: Spot
    solver: Solver
    exploitability: float


def read_spot(
    ranges: Sequence[Range | Cards],
    board: Cards,
    pot: int,
    stack: int,
    bets: SizesText,
    raises: SizesText,
    rake: float,
    rake_cap: float | None,
) -> Spot:
    if isinstance(ranges, Sequence) and not isinstance(ranges, str) and len(ranges) != 2:
        raise InputError(f"a spot has two ranges, not {len(ranges)}: put each in quotes")
    _check_board(board)
    question = read_question(ranges, board, "")
    first, second = (tuple((own / own.max()).tolist()) for own in question.weights)
    spot = Spot(
        ranges=(str(question.ranges[0]), str(question.ranges[1])),
        board=spell(question.board),
        pot=whole_number("the pot", pot, 1, MOST_CHIPS),
        stack=whole_number("the stack", stack, 1, MOST_CHIPS),
        bets=Sizes(bets, "bet", USUAL_BETS).text,
        raises=Sizes(raises, "raise", USUAL_RAISES).text,
        rake=real_number("the rake", rake),
        rake_cap=None if rake_cap is None else real_number("the rake cap", rake_cap),
        weights=(first, second),
    )
    spot.check()
    return spot


class Attempt:
    """It can be interrupted, and still has what was learnt so far."""

    def __init__(self, spot: Spot, accuracy: float, workers: int | None) -> None:
        if not BEST_ACCURACY <= real_number("the accuracy", accuracy) < 0.5:
            raise InputError(
                f"the accuracy is a share of the pot from {BEST_ACCURACY:.5f} to under 0.5, "
                f"not {accuracy:g}: half a percent is 0.005 or 0.5%"
            )
        self.spot, self.accuracy = spot, accuracy
        self.solver = solver_that_fits(spot, workers)
        self._exploitability, self._measured_at = math.inf, -1

    def run(self, progress: Callable[[int, float], None] = lambda *_: None) -> None:
        """`progress` is told the iterations so far, and the exploitability as last measured."""
        solver, due = self.solver, 10
        while self._exploitability > self.accuracy and solver.iterations < MOST_ITERATIONS:
            with uninterrupted():
                solver.learn()
            if solver.iterations == due:
                # It falls no faster than with the cube of the iterations, so a look can wait.
                ahead = (self._measure() / self.accuracy) ** (1 / 3) - 1
                due += max(4, int(due * min(max(ahead, 0.04), 0.5)))
            progress(solver.iterations, self._exploitability)
        if self._measure() > self.accuracy:
            logging.getLogger("cardtable").warning(
                "notice: the accuracy was not reached in %s iterations", f"{MOST_ITERATIONS:,}"
            )

    def solved(self) -> SolvedSpot:
        return SolvedSpot(self.spot, self.solver, self._measure())

    def _measure(self) -> float:
        if self._measured_at != self.solver.iterations:
            with uninterrupted():
                self._exploitability = self.solver.exploitability()
                self._measured_at = self.solver.iterations
        return self._exploitability


def solver_that_fits(spot: Spot, workers: int | None) -> Solver:
    solver = spot.solver(worker_count(workers))
    room = _USABLE * free_memory()
    if solver.memory() <= room:
        return solver
    cuts = [f"with {words} {in_megabytes(size)}" for words, size in _cuts(spot, solver.memory())]
    raise InputError(
        f"this tree needs {in_megabytes(solver.memory())} of memory, and there is room for "
        f"{in_megabytes(room)}. "
        + (f"It would need, {listed(cuts)}. " if cuts else "")
        + "Narrower ranges and a shorter stack need less"
    )


def _cuts(spot: Spot, memory: int) -> Iterator[tuple[str, int]]:
    """Smaller trees of the same spot, and their bytes."""
    for words, smaller in [
        ("--raises all-in,", replace(spot, raises="all-in")),
        ("--bets 75%,", replace(spot, bets="75%")),
        ("both,", replace(spot, bets="75%", raises="all-in")),
    ]:
        if (size := smaller.solver().memory()) < memory:
            yield words, size
