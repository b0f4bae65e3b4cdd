"""The same people, game after game."""

from collections.abc import Iterable
from typing import ClassVar, Generic, TypeVar

from cardtable.engine.rules import Result, Rules

RulesT = TypeVar("RulesT", bound=Rules, covariant=True)


class Table(Generic[RulesT]):
    """Keeps the running score. A chair is a person's place for as long as they stay.

    The seats of each game are the chairs still taken, in order.
    """

    runs_on: ClassVar[bool] = False  # Do people usually play more than one game?

    def __init__(self, game: RulesT) -> None:
        self._game = game
        self.chairs = list(range(game.players))
        self.totals = [0] * game.players
        self.fewest = game.players  # The chairs that must be taken for a game to start.

    def next_game(self) -> RulesT:
        return self._game

    def settle(self, result: Result) -> None:
        for chair, score in zip(self.chairs, result.scores, strict=True):
            self.totals[chair] += score

    def broke(self) -> list[int]:
        """The chairs that must buy in again or leave before the next game."""
        return []

    def buy_in(self, chair: int) -> int:
        """Stake a chair again, and say with how much."""
        return 0

    def chips(self, chair: int) -> int | None:
        """What a chair has to play with, in a game that is played for chips."""
        return None

    def deal_in(self, chairs: Iterable[int]) -> None:
        """Say who plays the next game. The others keep their totals."""
        self.chairs = sorted(chairs)

    def leave(self, chair: int) -> None:
        self.chairs.remove(chair)
