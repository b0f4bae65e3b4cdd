"""Ratings in a game that is ranked by its score: what each entry wins from the whole field."""

from collections.abc import Sequence

import numpy as np

from cardtable.support.intervals import Z, around, student
from cardtable.support.kernels.arrays import Floats


def winning_rates(
    scores: Floats,
    meetings: Floats,
    baselines: Sequence[int],
    seats: int,
    games_a_table: int,
    bounds: tuple[int, int],
) -> Floats:
    """Each entry's mean score and the ends of its interval.

    `scores` and `meetings` go by group of deals, entry and rival, with all of an entry's games on
    the diagonal. An entry that met only some rivals is rated as if it had met them all.
    """
    groups, entries, _ = scores.shape
    own, games = scores.diagonal(0, 1, 2), meetings.diagonal(0, 1, 2)
    played = np.maximum(games.sum(axis=0), 1)
    means = own.sum(axis=0) / played

    # What an entry wins is its strength, less the mean strength in the other seats.
    met = meetings.sum(axis=0) * (1 - np.eye(entries))
    faced = met / played[:, None] / (seats - 1)
    to_strengths = np.linalg.pinv(np.eye(entries) - faced, rcond=1e-9)
    field = faced.sum(axis=1, keepdims=True) * (1 - np.eye(entries)) / max(entries - 1, 1)
    to_ratings = np.eye(entries) + (faced - field) @ to_strengths
    if baselines:
        to_ratings -= to_ratings[list(baselines)].mean(axis=0)
    ratings = to_ratings @ means

    figures = np.column_stack([ratings, ratings + bounds[0] - means, ratings + bounds[1] - means])
    if groups < 2:
        return figures
    by_group = (own - means * games) / played @ to_ratings.T
    margins = student(groups) * np.sqrt((by_group**2).sum(axis=0) * groups / (groups - 1))
    draws = _luck_of_the_draw(scores.sum(axis=0), met, to_strengths @ means / (seats - 1))
    margins = np.hypot(margins, np.sqrt(to_ratings**2 @ draws**2))
    for entry in np.flatnonzero(games.any(axis=0)):
        # All tables play the same deals, so more tables do not make a rare deal any likelier.
        ends = around(means[entry], margins[entry], games_a_table, bounds)
        figures[entry, 1:] = np.add(ends, ratings[entry] - means[entry])
    return figures


def _luck_of_the_draw(scores: Floats, met: Floats, costs: Floats) -> Floats:
    """A margin for each entry: its results differ by rival more than what those rivals cost."""
    entries, has_met = len(met), met > 0
    rivals = has_met.sum(axis=1)
    results = np.where(has_met, scores / np.maximum(met, 1) + costs, 0)
    usual = results.sum(axis=1, keepdims=True) / np.maximum(rivals, 1)[:, None]
    spreads = (has_met * (results - usual) ** 2).sum(axis=1) / np.maximum(rivals - 1, 1)
    # Its few rivals may not include the odd one that the others' results tell of.
    spreads = np.maximum(spreads, spreads.mean())
    unmet = 1 - rivals / max(entries - 1, 1)
    margins: Floats = Z * np.sqrt(spreads * unmet / np.maximum(rivals, 1))
    return margins
