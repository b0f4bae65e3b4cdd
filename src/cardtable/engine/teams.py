"""Seats that win and lose together."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from cardtable.engine.rules import Rules


def sides_of(game: Rules) -> Sequence[Sequence[int]]:
    """Its teams, or else each seat by itself."""
    return game.teams or [(seat,) for seat in range(game.players)]


def team_of(game: Rules, seat: int) -> Sequence[int]:
    return next((team for team in game.teams if seat in team), (seat,))


def partners_of(game: Rules, seat: int) -> list[int]:
    return [other for other in team_of(game, seat) if other != seat]


def team_scores(game: Rules, scores: Sequence[Any]) -> Sequence[Any]:
    """By seat, the mean score of its team. It is exact, so that sums do not depend on order."""
    if not game.teams:
        return scores
    return [_mean([scores[each] for each in team_of(game, seat)]) for seat in range(game.players)]


def _mean(scores: Sequence[Any]) -> Any:
    total = sum(scores)
    if isinstance(total, float):
        return total / len(scores)
    return Fraction(total, len(scores)) if total % len(scores) else total // len(scores)
