"""Ratings for a ladder, on which every pair has played its own deals, and a different number.

They are a league's ratings, fitted from running sums so that it takes milliseconds. The intervals
are the sandwich estimator's (White, 1982), with a deal and all its games as one sample.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.arena.playing.blocks import Outcome
from cardtable.arena.statistics.elo import MEAN, SCALE
from cardtable.arena.statistics.ranking import points_between, ranked_scores, ranking_unit
from cardtable.engine.rules import Rules
from cardtable.support.intervals import Interval, student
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
    deals, games, totals, squares = tables + tables.transpose(0, 2, 1) * [
        [[1]],
        [[1]],
        [[-1]],
        [[1]],
    ]
    unit, (worst, best) = ranking_unit(game), game.score_range()
    most = 50 * (best - worst) / unit[0] if unit else 0.5  # The greatest lead.

    strengths, expected, stiffness = _fit(deals, totals, is_linear=bool(unit))
    noise = (squares - 2 * expected * totals + deals * expected**2).clip(0)
    noise *= _overdispersion(totals - deals * expected, noise, len(players))
    # Each player also has one most extreme deal, which stands for results that are yet to come.
    spread = np.diag(noise.sum(axis=1) + (most * (0.01 if unit else 1)) ** 2) - noise
    anchors = [rows[each] for each in baselines if games[rows[each]].any()]
    from_zero = np.eye(len(players))
    from_zero -= from_zero[anchors or [rows[each] for each in baselines]].mean(axis=0)
    pull = from_zero @ np.linalg.inv(stiffness)
    errors = np.sqrt(((pull @ spread) * pull).sum(axis=1).clip(0))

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


def _fit(deals: Floats, totals: Floats, is_linear: bool) -> tuple[Floats, Floats, Floats]:
    """By Newton's method: the strengths, the leads that they predict, and the curvature.

    A drawn deal with an average player, or a hundredth of one, keeps every strength finite.
    """

    def predicted(gaps: Floats) -> tuple[Floats, Floats]:
        if is_linear:
            return gaps, np.ones_like(gaps)
        leads = np.tanh(gaps / 2) / 2
        return leads, 0.25 - leads**2

    strengths, drawn = np.zeros(len(deals)), 0.01 if is_linear else 1
    for _ in range(100):
        leads, slopes = predicted(strengths[:, None] - strengths)
        own_leads, own_slopes = predicted(strengths)
        weights = deals * slopes
        stiffness = np.diag(weights.sum(axis=1) + drawn * own_slopes) - weights
        step = np.linalg.solve(stiffness, (totals - deals * leads).sum(axis=1) - drawn * own_leads)
        if (size := np.abs(step).max()) < 1e-6:
            break
        strengths = strengths + step / (1 if is_linear else max(1, size))
    return strengths, leads, stiffness


def _overdispersion(misses: Floats, noise: Floats, players: int) -> float:
    """How much more the pairs differ from the model than luck explains, as when A > B > C > A.

    That is the luck of the draw, so it counts only as far as pairs have yet to meet.
    """
    has_met = noise > 1e-9
    spare = has_met.sum() / 2 - players + 1
    misfit = (misses[has_met] ** 2 / noise[has_met]).sum() / 2
    if spare < math.sqrt(players):
        return 1.0
    return 1 + max(0.0, float((misfit / spare - 1) * (1 - has_met.sum() / players / (players - 1))))
