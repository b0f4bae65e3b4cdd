"""How often the interval of `stats` holds the truth: `python -m benchmarks.coverage_of_hands`.

Each run draws hands at random from all that one real player played, whose rate is the truth. The
width is beside that of an interval which knew the player's true variance.
"""

import random
import statistics
from collections import defaultdict
from pathlib import Path

from cardtable.records.finding import files_to_judge
from cardtable.records.judging import judge
from cardtable.support.intervals import Z
from cardtable.tracker.blocks import ReadBlock, Seats
from cardtable.tracker.facts import HandFacts, facts_of
from cardtable.tracker.win_rate import WinRate, at_stake

PUBLIC = Path(__file__).parents[2] / "shared" / "public"
SOURCES = {
    "GGPoker": "sites/ggpoker/sessions",
    "PokerNow": "sites/pokernow/log1.csv",
    "Pluribus": "phh/pluribus",
}
FEWEST_HANDS = 150


def hands_by_player(source):
    """Each hand is the big blinds that were won, and those that were at stake."""
    players = defaultdict(list)
    digests = [each.digest for each in judge(files_to_judge([PUBLIC / SOURCES[source]]), facts_of)]
    seats = Seats(ReadBlock([d for d in digests if isinstance(d, HandFacts)], luck=False), "own")
    won = seats["net"] / seats["big_blind"]
    for name, *hand in zip(
        seats.texts("name"), won.tolist(), at_stake(seats).tolist(), strict=True
    ):
        players[name].append(hand)
    return {name: hands for name, hands in players.items() if len(hands) >= FEWEST_HANDS}


def coverage(hands, size, runs):
    """The share of runs whose interval holds the truth, and its mean width beside the ideal."""
    results, rng = [won for won, _ in hands], random.Random(1)
    truth = 100 * statistics.fmean(results)
    ideal = 200 * Z * statistics.pstdev(results) / size**0.5
    held = width = 0
    for _ in range(runs):
        won, staked = zip(*rng.choices(hands, k=size), strict=True)
        low, high = WinRate(size, sum(won), sum(w * w for w in won), sum(staked)).interval
        held += low <= truth <= high
        width += high - low
    return held / runs, width / runs / ideal


def main(runs=2000):
    """Prints a line for each source and size, and returns the lowest coverage of any player."""
    lowest = 1.0
    for source in SOURCES:
        players = hands_by_player(source)
        for size in 100, 1000:
            held, widths = zip(*(coverage(h, size, runs) for h in players.values()), strict=True)
            lowest = min(lowest, *held)
            print(
                f"stats, {source}, {size:,} hands: {statistics.fmean(held):.1%} held, "
                f"{min(held):.1%} for the worst of {len(players)}, "
                f"width {statistics.fmean(widths):.2f} of the ideal"
            )
    return lowest


if __name__ == "__main__":
    main()
