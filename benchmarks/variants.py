"""Equity in Omaha, stud, razz and short deck, beside poker-equity."""

import statistics
import time

import poker_equity

from benchmarks.equity import first_run
from benchmarks.measure import report, time_command, verdict
from cardtable.poker import equity
from cardtable.poker.hands.variant_lookup import evaluator
from cardtable.poker.hands.variant_names import NAMED

OMAHA = ["AsKsQdJd", "AhAd7c6c"]
SAMPLED = [
    ("omaha", OMAHA, 5),
    ("omaha", ["****"] * 6, 5),
    ("omaha-hi-lo", ["As2s3dKd", "AhAdQcJc"], 5),
    ("omaha-hi-lo", ["****"] * 6, 5),
    ("stud", ["AsAh5d", "7d8dTd"], 3),
    ("stud-hi-lo", ["As2h5d", "QdQc7c"], 3),
    ("razz", ["As2h5d", "3d4d7c"], 3),
    ("short-deck", ["AsKs", "JhJd"], 3),
]


def main():
    exactly()
    for case in SAMPLED:
        sampled(*case)
    for variant, hands, _ in SAMPLED[0], SAMPLED[2], SAMPLED[-2], SAMPLED[-1]:
        arguments = ["equity", *hands, "--variant", variant]
        time_command(arguments, 2, rounds=3)
        first_run(arguments)
    size = megabytes()
    print(f"every variant's tables: {size:.1f} MB, target 30 MB {verdict(size < 30)}")


def processor_rates(ours, theirs):
    """By processor time, since the peer's exact count takes no number of threads."""

    def rate(work):
        start = time.process_time()
        return work() / (time.process_time() - start)

    rounds = [(rate(ours), rate(theirs)) for _ in range(6)][1:]  # The first warms up.
    return map(statistics.median, zip(*rounds, strict=True))


def exactly():
    answers = []

    def ours():
        answers.append(equity(OMAHA, variant="omaha", exact=True, workers=1).players[0].equity)
        return 1

    def theirs():
        answers.append(poker_equity.exact_from_text("omaha", OMAHA)["players"][0]["equity"])
        return 1

    our_rate, their_rate = processor_rates(ours, theirs)
    assert max(answers) - min(answers) < 1e-9
    report("two Omaha hands before the flop", our_rate, "poker-equity", their_rate, 10, True)


def sampled(variant, hands, target):
    answers = []

    def ours():
        result = equity(hands, variant=variant, trials=3_000_000, workers=1)
        answers.append(result.players[0].equity)
        return result.trials

    def theirs():
        name = variant.replace("-", "_")
        result = poker_equity.chunk_from_text(name, hands, samples=300_000, threads=1)
        answers.append(result["players"][0]["equity"])
        return result["samples"]

    our_rate, their_rate = processor_rates(ours, theirs)
    assert max(answers) - min(answers) < 0.006
    report(f"trials of {variant}, {' '.join(hands)}", our_rate, "poker-equity", their_rate, target)


def megabytes():
    variants = [game.variant for game in NAMED.values() if not game.variant.has_draws]
    evaluators = [evaluator(each, half) for each in variants for half in range(len(each.rankings))]
    parts = [part for each in evaluators for part in (*each, *each.tables)]
    return sum({id(part): getattr(part, "nbytes", 0) for part in parts}.values()) / 1e6
