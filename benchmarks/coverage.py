"""How often each 95% interval holds the truth: `python -m benchmarks.coverage [RUNS]`.

A pool of deals is played once. Each run draws its deals from the pool at random, and goes through
the command's own statistics, so the truth is what the whole pool gives. Bots that learn from deal
to deal are beyond this.
"""

import itertools
import random
import statistics
import sys
from types import SimpleNamespace

from scipy.stats import binom

from benchmarks import coverage_of_classes, coverage_of_hands
from benchmarks.yardsticks.holdem import Maniac, Tight
from cardtable import load_game
from cardtable.arena.matches.comparing import Comparison
from cardtable.arena.playing.blocks import Outcome, PlayedBlock
from cardtable.arena.playing.pairings import orders
from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.arena.statistics.ratings import CrossTable
from cardtable.arena.statistics.standings import Scorecard
from cardtable.catalog.bots import house_bot
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.player import new_player
from cardtable.engine.referee import Referee
from cardtable.engine.runner import run_game
from cardtable.isolation.limits import BotLimits
from cardtable.simulation.seats import SeatTally
from cardtable.support.intervals import proportion

YARDSTICKS = {"tight": Tight, "maniac": Maniac}
POOLS = [  # The game, its entries, and the numbers of deals and of seats.
    ("holdem", "heuristic heuristic", 10_000, 2),
    ("holdem", "tight maniac", 5000, 2),
    ("holdem", "heuristic heuristic", 2000, 6),
    ("holdem", "heuristic heuristic tight random", 3000, 2),
    ("tricks", "heuristic random", 3000, 2),
    ("tricks", "heuristic random random random", 500, 2),
    ("ship", "heuristic random", 200, 4),
]


class Pool:
    """Deals as a league plays them. Each is a list of outcomes, with the entries by seat."""

    def __init__(self, name, bots, deals, players=2):
        self.game = game = load_game(name, players=players)
        self.entries = len(bots)
        kinds = [(game.bots() | YARDSTICKS)[bot] for bot in [*bots, *["heuristic"] * players]]
        everyone = [new_player(kind, "bot", random.Random(n)) for n, kind in enumerate(kinds)]
        fillers = range(len(bots), len(bots) + players - 2)
        self.games_a_deal = players * len(orders(game, [], players))
        seatings = [
            [[*order, *fillers][seat - turn] for seat in range(players)]
            for pair in itertools.combinations(range(len(bots)), 2)
            for order in [pair, pair[::-1]][: self.games_a_deal // players]
            for turn in range(players)
        ]

        def played(deal, seated):
            result = run_game(Referee(game, SeededDealer(1, deal)), [everyone[n] for n in seated])
            return Outcome(result, ()), {s: n for s, n in enumerate(seated) if n < len(bots)}

        self.deals = [[played(deal, each) for each in seatings] for deal in range(deals)]


def match(pool, deals):
    card = Scorecard("first")
    for deal in deals:
        card.add_deal([outcome for outcome, _ in deal[: pool.game.players]], 0)
    standing = card.standing(pool.game.score_range())
    return [(standing.mean_score, standing.interval)]


def league(pool, deals):
    cross = CrossTable(pool.game, pool.entries, len(deals), len(deals) * pool.games_a_deal)
    for number, deal in enumerate(deals):
        for outcome, entries in deal:
            cross.add(number, outcome, entries)
    return cross.ratings(seed=sum(deal[0][0].result.scores[0] for deal in deals))


def simulate_score(pool, deals):
    seat = _first_seat(pool, deals)
    return [(seat.mean_score, seat.interval)]


def simulate_wins(pool, deals):
    seat = _first_seat(pool, deals)
    return [(seat.win_share, seat.win_interval)]


def _first_seat(pool, deals):
    tally = SeatTally()
    for (outcome, _), *_ in deals:
        result = outcome.result
        tally.add(result.scores[0], len(result.winners) * (0 in result.winners))
    return tally.figures(pool.game)


def comparison(pool, deals, stops=True):
    """The judgement at which the command would stop."""

    def play(blocks):
        for number, block in enumerate(blocks):
            outcomes = [deals[deal][number % pool.games_a_deal][0] for deal in block.deals]
            yield PlayedBlock(outcomes, [], [])

    arena = SimpleNamespace(limits=BotLimits(), play=play, keep_logs=lambda *logs: None)
    games = len(deals) * pool.games_a_deal
    contest = Comparison(pool.game, [house_bot(pool.game)] * 2, games, None, 1, arena)
    if stops:
        contest.run(lambda games: None, None)
    else:
        for deal in deals:
            contest._add_deal([outcome for outcome, _ in deal])
    return contest.judgement()


def compare(pool, deals):
    judgement = comparison(pool, deals, stops=deals is not pool.deals)
    return [(judgement.difference, judgement.interval)]


def coverage(command, pool, deals, runs):
    """The share of intervals that hold the truth, and their median width."""
    rng, truths = random.Random(deals), [truth for truth, _ in command(pool, pool.deals)]
    found = [
        (low <= truth <= high, high - low)
        for _ in range(runs)
        for truth, (_, (low, high)) in zip(
            truths, command(pool, rng.choices(pool.deals, k=deals)), strict=True
        )
    ]
    held, widths = zip(*found, strict=True)
    return statistics.fmean(held), statistics.median(widths)


def counting_coverage(chance, games):
    """Exactly, for the share of games in which something happens."""
    hits = range(int(binom.ppf(1 - 1e-9, games, chance)) + 1)
    held = [n for n in hits if proportion(n, games)[0] <= chance <= proportion(n, games)[1]]
    return float(binom.pmf(held, games, chance).sum())


def report(command, pool, runs):
    a_deal = {match: pool.game.players, league: pool.games_a_deal, compare: pool.games_a_deal}
    games = a_deal.get(command, 1)
    sizes = [1, 3, 10, 50, 500]
    if command is compare:
        sizes, runs = [-(-20_000 // games)], runs // 10
    elif command is league and not ranking_unit(pool.game):  # Each Elo interval takes 400 fits.
        sizes, runs = sizes[:-1], runs // 10
    cells = []
    for deals in sizes:
        held, width = coverage(command, pool, deals, runs)
        cells.append(f"{deals * games}: {held:.1%} ({width:.3g})")
    print(f"  {command.__name__:15}{runs:5} runs  {'  '.join(cells)}", flush=True)


def main(runs=1000):
    print("Games at a table: how often the interval held the truth (its median width)")
    for name, bots, deals, players in POOLS:
        pool = Pool(name, bots.split(), deals, players)
        print(f"{name} for {players}: {bots}")
        commands = [league, match, compare, simulate_score, simulate_wins]
        for command in commands[: 1 if pool.entries > 2 else None]:
            report(command, pool, runs)
    chances = [0.5 * 0.9**step for step in range(100)]
    for games in (10, 100, 10_000):
        held = [counting_coverage(chance, games) for chance in chances]
        least, mean = min(held), statistics.fmean(held)
        print(f"A share of {games:,} games: least {least:.1%}, mean {mean:.1%}")
    coverage_of_classes.main()
    coverage_of_hands.main()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
