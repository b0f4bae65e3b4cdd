"""Ratings on the Elo scale, by the Bradley-Terry model."""

import math
from collections.abc import Sequence

import numpy as np

from cardtable.support.intervals import Z, student
from cardtable.support.kernels.arrays import Floats
from cardtable.support.seeds import derive

_RESAMPLES = 400
SCALE, MEAN = 400 / math.log(10), 1500
_UNKNOWN = 1200  # One deal leaves a rating open by this much: odds of 1,000 to 1 either way.


def elo_ratings(points: Floats, a_deal: Floats, baselines: Sequence[int], seed: int) -> Floats:
    """Each entry's rating and the ends of its interval, from its points by group and rival.

    `a_deal` counts each pair's games in one deal. The interval is the Bayesian bootstrap's (Rubin,
    1981), which fits again with random weights on the deals.
    """
    groups, entries, _ = points.shape

    def scaled(strengths: Floats) -> Floats:
        zero = strengths[list(baselines)].mean() if baselines else 0
        return MEAN + SCALE * (strengths - zero)

    ratings = scaled(bradley_terry(points.sum(axis=0)))
    if groups < 2:
        return np.column_stack([ratings, ratings - _UNKNOWN, ratings + _UNKNOWN])
    rng = np.random.default_rng(derive(seed, "resampling"))

    def fit_again() -> Floats:
        weights = rng.exponential(size=groups)
        # About half a deal won and half a deal lost stand for results that have yet to come.
        unseen = a_deal * rng.gamma(0.5 / max(entries - 1, 1), size=a_deal.shape)
        return scaled(bradley_terry(np.tensordot(weights, points, 1) + unseen, draws=0.002))

    again = np.array([fit_again() for _ in range(_RESAMPLES)])
    ends = np.percentile(again, [2.5, 97.5], axis=0, method="weibull")
    widening = student(groups) / Z * math.sqrt(groups / (groups - 1))  # For few deals.
    reach = np.abs(ends - ratings) * [ends[0] < ratings, ends[1] > ratings]
    down, up = np.minimum(widening * reach, np.maximum(reach, _UNKNOWN))
    draw = SCALE * _luck_of_the_draw(points.sum(axis=0), (ratings - MEAN) / SCALE, baselines)
    return np.column_stack([ratings, ratings - np.hypot(down, draw), ratings + np.hypot(up, draw)])


def _luck_of_the_draw(points: Floats, strengths: Floats, baselines: Sequence[int]) -> Floats:
    """A margin for each entry, if not every pair has met: other rivals would give another rating.

    It comes from how far the pairs' results are from the model, as in quasi-likelihood.
    """
    entries = len(points)
    games = (points + points.T) * (1 - np.eye(entries))
    pairs = np.count_nonzero(games) / 2
    unmet = 1 - pairs / max(math.comb(entries, 2), 1)
    if not unmet or pairs < entries:
        return np.zeros(entries)
    chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
    weights, has_met = games * chances * (1 - chances), games > 0
    misfit = ((points - games * chances)[has_met] ** 2 / weights[has_met]).sum() / 2
    spread = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    from_zero = np.eye(entries)
    if baselines:
        from_zero -= from_zero[list(baselines)].mean(axis=0)
    variances = ((from_zero @ spread) * from_zero).sum(axis=1).clip(0)
    margins: Floats = Z * np.sqrt(variances * unmet * misfit / (pairs - entries + 1))
    return margins


def bradley_terry(wins: Floats, draws: float = 1) -> Floats:
    """Strengths with a mean of 0. Each entry is given some drawn games, so none is infinite."""
    import choix

    entries = len(wins)
    if entries < 2:
        return np.zeros(entries)
    wins = (wins + draws / 2 / (entries - 1)) * (1 - np.eye(entries))
    strengths: Floats = choix.ilsr_pairwise_dense(wins, max_iter=10_000, tol=1e-7)
    return strengths
