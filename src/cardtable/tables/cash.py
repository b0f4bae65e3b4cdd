"""A cash table: stacks carry over, the blinds move on, and the broke may buy in again."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

from cardtable.engine.rules import Result
from cardtable.tables.blinds import BlindOrder
from cardtable.tables.table import Table


@runtime_checkable
class CanRunTwice(Protocol):
    """A game in which those who are all in may agree to have the rest of the board dealt twice."""

    def all_in_seats(self, view: Any) -> Sequence[int]:
        """Between rounds of betting: who would have to agree, or nobody if it cannot be done."""

    def options_to_run_twice(self) -> dict[str, Any]: ...


class CashTable(Table[Any]):
    """Its games are `Rules` that are also `HasBlinds`, which no annotation can say."""

    runs_on = True

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.fewest = 2
        self._stacks: list[int] = list(game.starting_stacks())
        self._order = BlindOrder()
        self.go_on_from(game)

    def next_game(self) -> Any:
        return self.next_hand_of(self._game)

    def next_hand_of(self, game: Any) -> Any:
        """The next hand at this table's stakes, of any game that the dealer may choose."""
        seat = self._order.next_seat(self.chairs)
        is_small_dead = self._order.is_small_dead(self.chairs, seat)
        game = game.with_blinds(self._game.blind_sizes())
        return game.with_stacks([*map(self.chips, self.chairs)], seat, is_small_dead)

    def dealer(self, chairs: list[int]) -> int:
        """Which of these chairs would deal the next hand."""
        seat = self._order.next_seat(chairs)
        is_next_to_it = len(chairs) < 3 or self._order.is_small_dead(chairs, seat)
        return chairs[seat - (1 if is_next_to_it else 2)]

    def go_on_from(self, game: Any) -> None:
        """Take this as the hand in play, whichever release chose its button."""
        if (seat := game.big_blind_seat()) is not None:
            self._order.big = self.chairs[seat] - 1

    def settle(self, result: Result) -> None:
        super().settle(result)
        for chair, score in zip(self.chairs, result.scores, strict=True):
            self._stacks[chair] += score
        self._order.move_on(self.chairs, self._order.next_seat(self.chairs))

    def broke(self) -> list[int]:
        return [chair for chair in self.chairs if not self.chips(chair)]

    def buy_in(self, chair: int) -> int:
        self._stacks[chair] += self.starting_stack(chair)
        return self.starting_stack(chair)

    def starting_stack(self, chair: int) -> int:
        return int(self._game.starting_stacks()[chair])

    def chips(self, chair: int) -> int:
        return self._stacks[chair]

    def set_chips(self, chair: int, chips: int) -> None:
        """For a chair that has changed hands."""
        self._stacks[chair] = chips
