"""What going all in gains over folding, at every decision and for every class."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from cardtable.poker.hands.lookup import lookup
from cardtable.poker.odds.combos import CELL, COUNT, HIGH, LOW, MASKS, NUMBER
from cardtable.poker.solver.preflop.classes import CLASSES, FIRSTS, RANKS, SIZES, matchups
from cardtable.poker.solver.push_fold.deals import KNOWN, DealJobs, DeckByClass, Pushes, measure
from cardtable.poker.solver.push_fold.payoffs import PushFoldTable, payoffs
from cardtable.support.kernels.arrays import Floats
from cardtable.support.workers import together

_STRAY = 1e-4  # So that there is a range even for what nobody does.
_LEAST_SHARE = 1 / 4000  # Of the deals, for each decision.


class PushFoldTurn(NamedTuple):
    seat: int
    all_in: int  # A bit for each seat before it.

    @property
    def row(self) -> int:
        return (1 << self.seat) - 1 + self.all_in


class Gains(NamedTuple):
    """By decision and class."""

    gains: Floats
    chances: Floats  # Of coming to the decision with that class.


class ExactGains:
    """For two seats, from the table of every matchup."""

    def __init__(self, table: PushFoldTable, turns: Sequence[PushFoldTurn]) -> None:
        outcomes = (0, 1), (1, 0), (2, 1), (1, 1), (1, 2)
        self._fold, self._steal, *ends = (payoffs(table, np.array(each)) for each in outcomes)
        met, won, tied, _ = (each * SIZES[:, None] / (COUNT * 1225) for each in matchups())
        self._met, self._seats = met, [turn.seat for turn in turns]
        self._called = np.tensordot(np.array(ends).T, [won, tied, met - won - tied], 1)

    def of(self, pushes: Floats, deals: int, seed: int) -> Gains:
        push, call, met = pushes[0], pushes[2], self._met
        chances = np.array([met.sum(axis=1), (push + _STRAY**2) @ met])
        first = (self._called[0] @ call + self._steal[0] * met @ (1 - call)) / chances[0]
        second = (push + _STRAY**2) @ self._called[1] / chances[1]
        gains = np.array([first - self._fold[0], second - self._steal[1]])
        return Gains(gains[self._seats], chances[self._seats])


class SampledGains:
    """The number of threads changes no result."""

    def __init__(self, table: PushFoldTable, turns: Sequence[PushFoldTurn], workers: int) -> None:
        self._table, self._turns, self._workers = table, turns, workers
        self._known = threading.local()

    def of(self, pushes: Floats, deals: int, seed: int) -> Gains:
        weights = np.maximum(np.stack([1 - pushes, pushes], axis=1), _STRAY)
        running = (weights * SIZES).cumsum(axis=2)
        plays = Pushes(pushes, weights, running, (weights * SIZES) @ RANKS / 4)
        often = np.ones(1)
        for seat in range(len(self._table.stacks)):  # Roughly, and then by row.
            own = often[-(1 << seat) :] * running[(1 << seat) - 1 : (2 << seat) - 1, :, -1].T
            often = np.append(often, own / COUNT)
        shares = np.sqrt(often[[turn.row for turn in self._turns]])
        counts = np.ceil(deals * np.maximum(shares / shares.sum(), _LEAST_SHARE)).astype(np.int64)
        seeds = np.random.default_rng(seed).integers(2**63, size=len(counts), dtype=np.uint64)
        seats, all_in = np.array(self._turns).T.copy()
        jobs = DealJobs(seats, all_in, counts, seeds, np.zeros(1, np.int64))
        sums = np.zeros((len(counts), 2, CLASSES))
        together(self._workers, self._work, plays, jobs, sums)
        met = sums[:, 1]
        left = 52 - 2 * (len(self._table.stacks) - 1) - 5  # Cards that the seat may be dealt.
        chances = met * SIZES * (2 / (left * (left - 1)) / counts)[:, None]
        return Gains(sums[:, 0] / np.where(met > 0, met, 1), chances)

    def _work(self, plays: Pushes, jobs: DealJobs, sums: Floats) -> None:
        if not hasattr(self._known, "rows"):
            self._known.rows = np.zeros(KNOWN, np.int64), np.zeros((KNOWN, len(self._table.stacks)))
        keys, known = self._known.rows
        measure(self._table, lookup(), _deck(), plays, jobs, keys, known, sums)


@cache
def _deck() -> DeckByClass:
    order, keys = np.argsort(CELL, kind="stable"), lookup().keys
    sums = keys[HIGH[FIRSTS]] + keys[LOW[FIRSTS]], MASKS[FIRSTS]
    return DeckByClass(HIGH[order], LOW[order], np.append(0, SIZES.cumsum()), CELL[NUMBER], *sums)
