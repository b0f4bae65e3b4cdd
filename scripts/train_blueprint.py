"""Trains the blueprint of the bot `solver`: `python scripts/train_blueprint.py [BOARDS]`."""

import sys
import time
from functools import partial

import numpy as np

from cardtable.games.poker.bots.solver.blueprint import FILE
from cardtable.games.poker.bots.solver.training import Trainer, sample
from cardtable.games.poker.bots.solver.tree import DEPTHS
from cardtable.support.workers import in_threads, runs, worker_count

BOARDS = 300_000


def learn(trainer, samples):
    for each in samples:
        trainer.learn(each)


if __name__ == "__main__":
    boards = int(sys.argv[1]) if sys.argv[1:] else BOARDS
    started, rng = time.monotonic(), np.random.default_rng(1)
    trainers = {depth: Trainer(depth, sample(rng)) for depth in reversed(DEPTHS)}
    for run in runs(boards, 1000):
        samples = [sample(rng) for _ in run]
        jobs = [partial(learn, trainer, samples) for trainer in trainers.values()]
        list(in_threads(jobs, worker_count(None)))
        print(f"{run.stop:,} boards in {time.monotonic() - started:.0f} s", end="\r", flush=True)
    tables = {
        f"{depth} {street}": table
        for depth, trainer in trainers.items()
        for street, table in enumerate(trainer.tables())
    }
    np.savez_compressed(FILE, **tables)
    print(f"\nWrote {FILE.stat().st_size / 2**20:.1f} MB")
