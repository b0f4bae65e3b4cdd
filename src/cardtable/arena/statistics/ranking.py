"""What a game's players are ranked by: their wins, unless the game says otherwise."""

from typing import Protocol, runtime_checkable

from cardtable.arena.playing.blocks import Outcome
from cardtable.engine.rules import Rules

FAULTS_COST = "A game in which a bot had a fault counts as the greatest loss that the game allows."


@runtime_checkable
class RankedByScore(Protocol):
    def ranking_unit(self) -> tuple[int, str]:
        """The score that makes one unit, and the name of so many units in 100 games."""


def ranking_unit(game: Rules) -> tuple[int, str] | None:
    return game.ranking_unit() if isinstance(game, RankedByScore) else None


def ranked_scores(outcome: Outcome, worst: int) -> list[int]:
    """A fault counts as the `worst` score, since the referee's folds cost less than bad play."""
    scores = list(outcome.result.scores)
    for fault in outcome.faults:
        scores[fault.seat] = worst
    return scores


def points_between(outcome: Outcome, one: int, other: int) -> int:
    """Half-points for one seat. Having no fault comes first, then winning, and then the score."""
    result, faulty = outcome.result, [fault.seat for fault in outcome.faults]
    own, rivals = (
        (0,) if seat in faulty else (1, seat in result.winners, result.scores[seat])
        for seat in (one, other)
    )
    return (own > rivals) + (own >= rivals)
