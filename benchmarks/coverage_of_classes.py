"""How often a rating's interval holds the truth in a class too large for every pair to meet.

Entries are of a few kinds, and a pool of deals is played once by every two kinds. Each table of
a real `League` draws its deals from that pool. The truth is the rating that an entry would get
if every pair played the whole pool.
"""

import random
import statistics
from functools import cache
from itertools import combinations_with_replacement
from types import SimpleNamespace

import numpy as np

from benchmarks.yardsticks.holdem import Maniac, Tight
from cardtable import Player, load_game
from cardtable.arena.leagues.league import League
from cardtable.arena.playing.blocks import Outcome, PlayedBlock
from cardtable.arena.statistics.elo import bradley_terry
from cardtable.arena.statistics.ranking import ranking_unit
from cardtable.catalog.bots import Bot
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.referee import Referee
from cardtable.engine.runner import run_game
from cardtable.isolation.limits import BotLimits

CLASSES = [  # The game, and the numbers of entries, of games at a table and of baselines.
    ("tricks", 60, 100, 0),
    ("tricks", 60, 20, 0),
    ("tricks", 60, 100, 2),
    ("tricks", 200, 100, 0),
    ("holdem", 60, 100, 0),
    ("holdem", 60, 2000, 0),
    ("holdem", 60, 2000, 2),
]


class Careless(Player):
    """It plays as another bot for a share of its moves, and otherwise at random."""

    def __init__(self, other, share):
        self.other, self.share, self.rng = other(), share, random.Random(share)

    def choose(self, view, choices):
        is_careful = self.rng.random() < self.share
        return self.other.choose(view, choices) if is_careful else self.rng.choice(choices)


class Kinds:
    def __init__(self, name, deals):
        self.game = game = load_game(name, players=2)
        heuristic = game.bots()["heuristic"]
        if name == "tricks":
            bots = [Careless(heuristic, share / 9) for share in range(10)]
        else:
            bots = [Careless(b, share) for b in (heuristic, Tight, Maniac) for share in (1, 0.8)]
        self.count = len(bots)
        self.outcomes = {}  # By the kinds in the two seats, and by deal.
        for pair in combinations_with_replacement(range(self.count), 2):
            for seated in {pair, pair[::-1]}:
                referees = (Referee(game, SeededDealer(1, deal)) for deal in range(deals))
                results = (run_game(referee, [bots[n] for n in seated]) for referee in referees)
                self.outcomes[seated] = [Outcome(result, ()) for result in results]

    @cache  # noqa: B019
    def lead(self, one, other):
        """The first's mean score, or its share of the points."""
        scores = [each.result.scores for each in self.outcomes[one, other]]
        scores += [each.result.scores[::-1] for each in self.outcomes[other, one]]
        if unit := ranking_unit(self.game):
            return statistics.fmean(own for own, _ in scores) * 100 / unit[0]
        return statistics.fmean(((own > theirs) + (own >= theirs)) / 2 for own, theirs in scores)

    def truths(self, kinds, baselines):
        leads = np.array([[self.lead(one, other) for other in kinds] for one in kinds])
        np.fill_diagonal(leads, 0)
        if ranking_unit(self.game):
            ratings, zero = leads.sum(axis=1) / (len(kinds) - 1), 0
        else:
            ratings, zero = bradley_terry(leads, draws=1e-9) * 400 / np.log(10), 1500
        return zero + ratings - (ratings[:baselines].mean() if baselines else 0)


def league(pool, kinds, games, baselines, seed):
    """The first of the `kinds` are the baselines."""
    tables = {}

    def add_tables(more):
        tables.update(enumerate(map(list, more), len(tables)))

    def play(blocks):
        for place, block in blocks:
            outcomes = pool.outcomes[tuple(kinds[int(bot.name)] for bot in block.seated)]
            rng = random.Random(f"{seed} {place} {block.deals}")
            yield block, PlayedBlock(rng.choices(outcomes, k=len(block.deals)), [], [])

    run = SimpleNamespace(game=pool.game, seed=seed, first_deal=0, has_fixed_seats=False, games=0)
    run.file = SimpleNamespace(tables=lambda: tables, add_tables=add_tables)
    run.arena, run.play, run.faults = SimpleNamespace(limits=BotLimits()), play, {}
    bots = [Bot(str(number), "", Player) for number in range(len(kinds))]
    table = League(run, bots, 2, games, [bot.name for bot in bots[:baselines]], True).play()
    return sorted(table.players, key=lambda player: int(player.name))


def coverage(pool, entries, games, baselines, runs):
    """The share of the entries' intervals that hold the truth, and their median width."""
    found = []
    for seed in range(runs):
        kinds = random.Random(seed).choices(range(pool.count), k=baselines + entries)
        rated = zip(
            league(pool, kinds, games, baselines, seed), pool.truths(kinds, baselines), strict=True
        )
        for player, truth in list(rated)[baselines:]:
            low, high = player.interval
            found.append((low <= truth <= high, high - low))
    held, widths = zip(*found, strict=True)
    return statistics.fmean(held), statistics.median(widths)


def main(runs=40):
    pools = {"tricks": Kinds("tricks", 400), "holdem": Kinds("holdem", 3000)}
    for name, entries, games, baselines in CLASSES:
        held, width = coverage(pools[name], entries, games, baselines, runs)
        print(
            f"{name}, {entries} entries and {baselines} baselines, {games} games a table, "
            f"{runs} runs: {held:.1%} ({width:.3g})",
            flush=True,
        )


if __name__ == "__main__":
    main()
