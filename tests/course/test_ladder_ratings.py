"""The ladder's intervals hold the rating that an endless league would give."""

from itertools import combinations

import numpy as np
import pytest

from cardtable import load_game
from cardtable.arena.statistics.running import PairSums, running_ratings


@pytest.mark.parametrize("deals", [3, 25])
def test_the_ladders_intervals_hold_the_truth(deals):
    rng, game, held = np.random.default_rng(1), load_game("tricks"), []
    for _ in range(60):
        strengths, sums = rng.normal(0, 0.7, 12), []
        for one, other in combinations(range(12), 2):
            if other == one + 1 or rng.random() < 0.4:
                chance = 1 / (1 + np.exp(strengths[other] - strengths[one]))
                leads = rng.binomial(2, chance, deals) / 2 - 0.5
                sums.append(PairSums(one, other, deals, 2 * deals, leads.sum(), leads @ leads))
        truth = 1500 + 400 / np.log(10) * (strengths - strengths[:2].mean())
        for player, (_, (low, high), _) in running_ratings(game, range(12), [0, 1], sums).items():
            held.append(low <= truth[player] <= high)
    assert 0.93 < np.mean(held) < 0.995


@pytest.mark.parametrize(("players", "bouts"), [(6, 1), (6, 40), (20, 0.3), (20, 5)])
def test_so_do_pokers_where_styles_clash_and_rare_pots_decide(players, bouts):
    """Some pairs meet far more often than others. A lead is in big blinds per 100 hands."""
    rng, game, held = np.random.default_rng(1), load_game("holdem", players=2), []
    for _ in range(600 // players):
        strengths, wildness = rng.normal(0, 100, players), rng.beta(1, 3, players)
        clashes = np.triu(rng.normal(0, 600, (players, players)), 1) * np.hypot.outer(
            *[wildness] * 2
        )
        means, sums = strengths[:, None] - strengths + clashes - clashes.T, []
        for one, other in combinations(range(players), 2):
            if deals := 25 * (rng.poisson(bouts * rng.exponential()) + (other == one + 1)):
                all_in = rng.random(deals) < wildness[one] * wildness[other]
                leads = rng.normal(means[one, other], 300, deals)
                leads += all_in * rng.choice([-10_000, 10_000], deals)
                sums.append(PairSums(one, other, deals, 2 * deals, leads.sum(), leads @ leads))
        truth = means.mean(axis=1) - means[:2].mean()
        rated = running_ratings(game, range(players), [0, 1], sums)
        held += [low <= truth[player] <= high for player, (_, (low, high), _) in rated.items()]
    assert 0.92 < np.mean(held) < 0.995
