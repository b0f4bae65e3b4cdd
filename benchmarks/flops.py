"""How near the averages over a sample of flops are to those over all 1,755.

The spot is one that can be solved 1,755 times in minutes: all in or check on the flop.
"""

import random
import statistics

import numpy as np

from cardtable.cards import parse_cards
from cardtable.poker import solve_flops
from cardtable.poker.solver.flops.sample import every_flop, sample_of

RANGES = ["JJ+,AKs,A5s,KQs", "TT-88,AQs,JTs,76s"]
SPOT = {"pot": 100, "stack": 150, "bets": "none; flop: all-in", "accuracy": 0.02}
SIZES = 25, 49, 95, 184
NAMES = "EV, of the pot", "equity", "bets"


def main(**more):
    report = solve_flops(RANGES, **SPOT, flops="all", **more)
    counts = every_flop()
    figures, blockers = {}, {}
    for each in report.flops:
        flop, own = parse_cards(each.board), each.players[0]
        figures[flop] = own.ev / SPOT["pot"], own.equity, each.actions[1].frequency
        blockers[flop] = each.weight / counts[flop]

    def means(sample):
        weights = [weight * blockers[flop] for flop, weight in sample]
        return 100 * np.average([figures[flop] for flop, _ in sample], axis=0, weights=weights)

    whole, rng = means(counts.items()), random.Random(0)
    print("All flops:", ", ".join(f"{n} {m:.2f}%" for n, m in zip(NAMES, whole, strict=True)))
    for size in SIZES:
        drawn = (rng.choices([*counts], [*counts.values()], k=size) for _ in range(300))
        luck = [abs(means([(flop, 1) for flop in flops]) - whole) for flops in drawn]
        usual = map(statistics.mean, zip(*luck, strict=True))
        errors = zip(NAMES, means(sample_of(size).items()) - whole, usual, strict=True)
        print(
            f"{size} flops:", ", ".join(f"{n} {e:+.2f} (at random {u:.2f})" for n, e, u in errors)
        )


if __name__ == "__main__":
    main()
