"""Ratings for a ladder, on which every pair has played its own deals, and a different number.

They are a league's ratings, fitted from running sums so that it takes milliseconds. The intervals
are the sandwich estimator's (White, 1982), with a deal and all its games as one sample.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.arena.playing.blocks import Outcome
from cardtable.arena.statistics.elo import MEAN, SCALE
from cardtable.arena.statistics.ranking import points_between, ranked_scores, ranking_unit
from cardtable.engine.rules import Rules
from cardtable.support.intervals import Interval, Z, student
from cardtable.support.kernels.arrays import Floats

_UNSEEN_EXTREMES = 3  # A short run may not have met the rare game that wins or loses all.


class PairSums(NamedTuple):
    """The `total` of the lead of `one` over `other` in each deal, and of those leads' `squares`."""

    one: int
    other: int
    deals: int
    games: int
    total: float
    squares: float

    def reversed(self) -> "PairSums":
        return self._replace(one=self.other, other=self.one, total=-self.total)


class RunningRating(NamedTuple):
    rating: float
    interval: Interval
    games: int


class _Fit(NamedTuple):
    """The `leads` that the strengths predict, their `slopes`, and the curvature of the whole."""

    strengths: Floats
    leads: Floats
    slopes: Floats
    stiffness: Floats


def lead_in(game: Rules, outcome: Outcome, one: int, other: int) -> float:
    """Of one place over another: a share of a game less a half, or stakes in 100 games."""
    worst = game.score_range()[0]
    if unit := ranking_unit(game):
        scores = ranked_scores(outcome, worst)
        return float(50 * (scores[one] - scores[other]) / unit[0])
    return (points_between(outcome, one, other) - 1) / 2


def running_ratings(
    game: Rules, players: Sequence[int], baselines: Sequence[int], sums: Sequence[PairSums]
) -> dict[int, RunningRating]:
    """Of the players that have played. The `baselines`, which are among them, set the zero."""
    if not sums:
        return {}
    rows = {player: row for row, player in enumerate(players)}
    ones, others = [rows[pair.one] for pair in sums], [rows[pair.other] for pair in sums]
    tables = np.zeros((4, len(players), len(players)))
    tables[:, ones, others] = np.array([pair[2:] for pair in sums]).T
    signs = np.array([1, 1, -1, 1])[:, None, None]
    deals, games, totals, squares = tables + signs * tables.transpose(0, 2, 1)
    unit, (worst, best) = ranking_unit(game), game.score_range()
    most = 50 * (best - worst) / unit[0] if unit else 0.5  # The greatest lead.
    anchors = [rows[each] for each in baselines if games[rows[each]].any()]
    from_zero = np.eye(len(players))
    from_zero -= from_zero[anchors or [rows[each] for each in baselines]].mean(axis=0)

    fit = _fit(deals, totals, is_linear=bool(unit))
    noise = (squares - 2 * fit.leads * totals + deals * fit.leads**2).clip(0)
    clashes, shares = _clashes_of_style(fit, deals, totals, noise)
    if clashes.any():
        fit = _fit(shares * deals, shares * totals, is_linear=bool(unit))
    strengths, pull = fit.strengths, from_zero @ np.linalg.inv(fit.stiffness)
    # Each player also has one most extreme deal, which stands for results that are yet to come.
    unseen = np.eye(len(players)) * (most * (0.01 if unit else 1)) ** 2
    variances = _between(pull, _laplacian(shares**2 * noise) + unseen, pull)
    if clashes.any():
        variances += _luck_of_the_draw(pull, from_zero, shares * deals, fit.slopes, clashes)
    errors = np.sqrt(variances.clip(0))

    found = {}
    for player, row in rows.items():
        if played := int(games[row].sum()):
            rating = float(from_zero[row] @ strengths)
            margin = student(max(2, int(deals[row].sum()))) * float(errors[row])
            if not unit:
                rating, margin = MEAN + SCALE * rating, SCALE * margin
            elif margin:
                margin = max(margin, _UNSEEN_EXTREMES * most / played)
            ends = round(rating - margin, 2), round(rating + margin, 2)
            found[player] = RunningRating(round(rating, 2), ends, played)
    return found


def _fit(deals: Floats, totals: Floats, is_linear: bool) -> _Fit:
    """By Newton's method. A drawn deal with an average player keeps every strength finite."""

    def predicted(gaps: Floats) -> tuple[Floats, Floats]:
        if is_linear:
            return gaps, np.ones_like(gaps)
        leads = np.tanh(gaps / 2) / 2
        return leads, 0.25 - leads**2

    strengths, drawn = np.zeros(len(deals)), 0.01 if is_linear else 1
    for _ in range(100):
        leads, slopes = predicted(strengths[:, None] - strengths)
        own_leads, own_slopes = predicted(strengths)
        stiffness = _laplacian(deals * slopes) + np.diag(drawn * own_slopes)
        step = np.linalg.solve(stiffness, (totals - deals * leads).sum(axis=1) - drawn * own_leads)
        if (size := np.abs(step).max()) < 1e-6:
            break
        strengths = strengths + step / (1 if is_linear else max(1, size))
    return _Fit(strengths, leads, slopes, stiffness)


def _clashes_of_style(
    fit: _Fit, deals: Floats, totals: Floats, noise: Floats
) -> tuple[Floats, Floats]:
    """By pair, the variance of what strengths do not explain, and how much each deal then counts.

    If A beats B, B beats C and C beats A, a pair that met often must not outweigh the others, or
    the rating would depend on who met whom. The method is DerSimonian and Laird's (1986).
    """
    has_met = deals > 0
    pairs = has_met.sum() / 2
    spare = pairs - has_met.any(axis=1).sum() + 1
    if spare < 1 or not noise.any():
        return np.zeros_like(deals), np.ones_like(deals)
    weights = np.where(has_met, deals * fit.slopes, 0).clip(1e-12)
    excess = ((totals - deals * fit.leads) ** 2 * pairs / spare - noise) / weights
    usual = max(0.0, float(excess.sum() / weights.sum()))
    own = np.maximum(usual, excess.sum(axis=1) / weights.sum(axis=1))  # Some styles are odder.
    shares = 1 / (1 + deals * usual * weights.sum() ** 2 / deals.sum() / noise.sum())
    own *= (student(int(spare) + 1) / Z) ** 2  # Few pairs tell little of it.
    return (own[:, None] + own) / 2, shares * deals.sum() / (shares * deals).sum()


def _luck_of_the_draw(
    pull: Floats, from_zero: Floats, deals: Floats, slopes: Floats, clashes: Floats
) -> Floats:
    """The variance of each rating about that of a league, in which all pairs meet equally often."""
    has_played = deals.any(axis=1)
    slopes = slopes * np.outer(has_played, has_played)
    in_a_league = from_zero @ np.linalg.pinv(_laplacian(slopes), hermitian=True)
    clashes = clashes * slopes**2
    return (
        _between(pull, _laplacian(clashes * deals**2), pull)
        - 2 * _between(pull, _laplacian(clashes * deals), in_a_league)
        + _between(in_a_league, _laplacian(clashes), in_a_league)
    )


def _laplacian(weights: Floats) -> Floats:
    laplacian: Floats = np.diag(weights.sum(axis=1)) - weights
    return laplacian


def _between(left: Floats, middle: Floats, right: Floats) -> Floats:
    diagonal: Floats = ((left @ middle) * right).sum(axis=1)
    return diagonal
