"""What a game's players are ranked by: their wins, unless the game says otherwise."""

from typing import Protocol, runtime_checkable

from cardtable.engine.rules import Rules


@runtime_checkable
class RankedByScore(Protocol):
    def ranking_unit(self) -> tuple[int, str]:
        """The score that makes one unit, and the name of so many units in 100 games."""


def ranking_unit(game: Rules) -> tuple[int, str] | None:
    return game.ranking_unit() if isinstance(game, RankedByScore) else None
