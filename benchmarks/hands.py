"""The poker evaluators."""

import ctypes
import importlib

import numpy as np
from phevaluator import evaluate_cards

from benchmarks.measure import rates, report
from cardtable import Card
from cardtable.poker import evaluate, evaluate_many

ROWS = 1_000_000
REPEATS = 20


def main():
    rows = np.random.default_rng(1).permuted(
        np.tile(np.arange(52, dtype=np.uint8), (ROWS, 1)), axis=1
    )
    rows = np.ascontiguousarray(rows[:, :7])
    in_bulk(rows)
    one_by_one(rows[:200_000].tolist())


def in_bulk(rows):
    library = importlib.import_module("pokerfast.equity")._load()
    cards, values = rows.tobytes(), (ctypes.c_uint16 * ROWS)()

    def repeated(work):
        def run():
            for _ in range(REPEATS):
                work()
            return REPEATS * ROWS

        return run

    one, two, theirs = rates(
        repeated(lambda: evaluate_many(rows, workers=1)),
        repeated(lambda: evaluate_many(rows, workers=2)),
        repeated(lambda: library.pf_evaluate(cards, ROWS, 7, values)),
    )
    ranks = [np.unique(v, return_inverse=True)[1] for v in (evaluate_many(rows), np.array(values))]
    assert (ranks[0] == ranks[1]).all(), "the two evaluators order the hands differently"
    report("evaluate_many", one, "pokerfast", theirs, 1.3)
    report("evaluate_many on two threads", two, "one thread", one, 1.7)


def one_by_one(numbers):
    hands = [[Card(number) for number in row] for row in numbers]

    def ours():
        return len([evaluate(hand) for hand in hands])

    def theirs():
        return len([evaluate_cards(*row) for row in numbers])

    assert all(
        evaluate(h) + evaluate_cards(*n) == 7463 for h, n in zip(hands, numbers, strict=True)
    )
    our_rate, their_rate = rates(ours, theirs)
    report("evaluate", our_rate, "phevaluator", their_rate, 1.5)
