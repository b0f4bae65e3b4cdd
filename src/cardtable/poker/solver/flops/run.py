"""Solving one spot on many flops, here or on a Dask cluster."""

import logging
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardtable.cards import spell
from cardtable.errors import InputError, quoted, whole_number
from cardtable.poker.odds.combos import MASKS, RENAMED
from cardtable.poker.odds.question import mask_of
from cardtable.poker.solver.flops.progress_file import done_flops
from cardtable.poker.solver.flops.report import FlopResult, FlopsReport, by_texture
from cardtable.poker.solver.flops.sample import ALL_FLOPS, Flop, sample_of
from cardtable.poker.solver.solution.attempt import (
    Attempt,
    SolvingProgress,
    solver_that_fits,
    unwatched,
)
from cardtable.poker.solver.solution.points import Solution
from cardtable.poker.solver.spots.locks import weights_of
from cardtable.poker.solver.spots.spot import Spot, can_meet
from cardtable.poker.solver.traversal.cfr import unblocked
from cardtable.poker.solver.tree.lines import Line, words_of
from cardtable.support.cluster import as_they_finish
from cardtable.support.progress import Progress
from cardtable.support.words import counted, in_megabytes


class FlopsQuestion(NamedTuple):
    spot: Spot  # With no board.
    accuracy: float
    line: tuple[str, ...]


class FlopsStopped(KeyboardInterrupt):
    """Ctrl-C, with the flops that were done by then."""

    def __init__(self, so_far: FlopsReport) -> None:
        super().__init__()
        self.so_far = so_far


def run_flops(
    spot: Spot,
    accuracy: float,
    steps: str,
    flops: int | str,
    out: Path | None,
    workers: int | None,
    scheduler: str | None,
    progress: Progress,
) -> FlopsReport:
    _check_suits_alike(spot)
    line, weights = _on_the_flop(spot.line, steps), weights_for(spot, flops)
    question = FlopsQuestion(spot, accuracy, line.steps)
    with done_flops(out, question) as file:
        done = file.all()
        # In no order of rank, so that a run that is stopped has some of every kind.
        left = sorted((flop for flop in weights if spell(flop) not in done), key=_shuffled)
        if found := len(weights) - len(left):
            logging.getLogger("cardtable").info("Going on after %s.", counted(found, "flop"))
        try:
            with closing(_results(question, left, workers, scheduler, progress)) as results:
                for count, result in enumerate(results, 1):
                    file.add(result)
                    done[result.board] = result
                    progress(count / len(left))
        except KeyboardInterrupt:
            raise FlopsStopped(_report(line, weights, done)) from None
    return _report(line, weights, done)


def solve_flop(
    question: FlopsQuestion,
    flop: Flop,
    workers: int | None = 1,
    progress: SolvingProgress = unwatched,
) -> FlopResult:
    """Its weight is left to the report."""
    attempt = Attempt.at(question.spot.on_board(flop), question.accuracy, workers, progress)
    attempt.run()
    point = Solution.of(attempt.solved(), workers).after(*question.line)
    figures = point.frequency, point.exploitability_here, point.players, point.actions
    return FlopResult(spell(flop), 0.0, *figures)


def _results(
    question: FlopsQuestion,
    flops: Sequence[Flop],
    workers: int | None,
    scheduler: str | None,
    progress: Progress,
) -> Generator[FlopResult, None, None]:
    if not flops:
        return
    # An unpaired rainbow flop needs the most. A tree that will not fit is refused at once.
    largest = max(flops, key=lambda flop: len({c.suit for c in flop}) * len({c.rank for c in flop}))
    spot, accuracy = question.spot.on_board(largest), question.accuracy
    solver = spot.solver(accuracy) if scheduler else solver_that_fits(spot, accuracy, workers)
    memory = in_megabytes(solver.memory())
    logging.getLogger("cardtable").info("A flop's tree takes up to about %s of memory.", memory)
    if scheduler:
        yield from as_they_finish(scheduler, solve_flop, question, flops)
        return

    def watch(done: int, iterations: int, exploitability: float) -> None:
        progress((done + min(accuracy / exploitability, 0.99)) / len(flops))

    for done, flop in enumerate(flops):
        yield solve_flop(question, flop, workers, partial(watch, done))


def _report(line: Line, weights: dict[Flop, float], done: dict[str, FlopResult]) -> FlopsReport:
    known = {spell(flop): weight for flop, weight in weights.items() if spell(flop) in done}
    total = sum(known.values())
    flops = [replace(done[board], weight=weight / total) for board, weight in known.items()]
    player = None if line.position.ending else line.position.player
    return FlopsReport(line.steps, player, len(weights), flops, by_texture(flops))


def weights_for(spot: Spot, flops: int | str) -> dict[Flop, float]:
    """A flop comes less often the more its cards are in the two ranges."""
    size = ALL_FLOPS if flops == "all" else whole_number("flops", flops, 1, ALL_FLOPS)
    ranges, weights = np.array(spot.weights), {}
    for flop, count in sample_of(size).items():
        if can_meet(left := ranges * (MASKS & mask_of(flop) == 0)):
            weights[flop] = count * float(left[0] @ unblocked(left[1]))
    if not weights:
        raise InputError(
            "the ranges hold the cards of every flop of the sample: ask for more flops"
        )
    return weights


def _on_the_flop(line: Line, steps: str) -> Line:
    for word in words_of([steps]):
        if line.position.ending == "deal":
            raise InputError(f"the flops differ, so the line must end before {quoted(word)}")
        line = line.then(word)
    return line


def _check_suits_alike(spot: Spot) -> None:
    """Each flop is solved in one choice of suits, and stands for all the others."""
    named = dict(zip(spot.ranges, np.array(spot.weights), strict=True))
    named |= {text: weights_of(text) for lock in spot.locks for text in lock.hands.values()}
    for text, weights in named.items():
        if (weights[RENAMED] != weights).any():
            raise InputError(
                f"over many flops a range must treat all suits alike, and {quoted(text)} does "
                "not: write AKs and not AhKh"
            )


def _shuffled(flop: Flop) -> int:
    high, middle, low = map(int, flop)
    return ((52 * high + middle) * 52 + low) * 40_503 % 2**16
