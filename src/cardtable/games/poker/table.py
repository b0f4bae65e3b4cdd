"""A poker table: stacks carry over, and the button moves."""

from dataclasses import replace
from typing import Any, TypeVar

from cardtable.engine.rules import Result
from cardtable.games.poker.options import BlindOptions, PokerOptions
from cardtable.tables.table import Table

OptionsT = TypeVar("OptionsT", bound=PokerOptions)


class PokerTable(Table[OptionsT]):
    runs_on = True

    def __init__(self, game: OptionsT) -> None:
        super().__init__(game)
        self.fewest = 2
        self._bought = list(game.stakes.stacks)
        self._button = game.stakes.order[-1]  # A chair, which may have been left since.
        self._is_first = True

    def next_game(self) -> OptionsT:
        game, chairs = self._game, self.chairs
        ante = game.ante if isinstance(game.ante, int) else tuple(game.ante[c] for c in chairs)
        stacks = tuple(map(self.chips, chairs))
        changes: dict[str, Any] = {"players": len(chairs), "stack": stacks, "ante": ante}
        if isinstance(game, BlindOptions):
            changes["button"] = chairs.index(self._button_chair())
            changes["straddles"] = game.straddles[: len(chairs) - 2]
            # Posts pay for coming in, once.
            changes["posts"] = game.posts if self._is_first and len(chairs) == game.players else 0
        return replace(game, **changes)

    def settle(self, result: Result) -> None:
        super().settle(result)
        self._button = self._button_chair() + 1
        self._is_first = False

    def broke(self) -> list[int]:
        return [chair for chair in self.chairs if not self.chips(chair)]

    def buy_in(self, chair: int) -> int:
        chips = self._game.stakes.stacks[chair]
        self._bought[chair] += chips
        return chips

    def chips(self, chair: int) -> int:
        return self._bought[chair] + self.totals[chair]

    def join(self, chair: int) -> None:
        super().join(chair)
        self._bought[chair] = self._game.stakes.stacks[chair]

    def _button_chair(self) -> int:
        return next((chair for chair in self.chairs if chair >= self._button), self.chairs[0])
