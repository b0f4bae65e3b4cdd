"""Forced bets: how large they are, and whose turn it is to pay them."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol, Self, runtime_checkable

from msgspec import Struct


class Blinds(Struct, frozen=True):
    """In stud, `small` is the bring-in and `big` is the small bet."""

    small: int
    big: int
    ante: int = 0


@runtime_checkable
class HasBlinds(Protocol):
    """A game of which one hand can follow another, with the stacks carried over."""

    def starting_stacks(self) -> Sequence[int]: ...

    def blind_sizes(self) -> Blinds: ...

    def blinds_in_words(self) -> str: ...

    def big_blind_seat(self) -> int | None: ...

    def has_small_blind(self) -> bool: ...

    def has_button_blind(self) -> bool:
        """Does the button post the only blind?"""

    def with_button(self, seat: int) -> Self: ...

    def with_blinds(self, blinds: Blinds) -> Self:
        """The same game at other stakes. Its other bets keep their proportion to the big blind."""

    def with_stacks(self, stacks: Sequence[int], big_blind_seat: int, is_small_dead: bool) -> Self:
        """A hand for these stacks, with the button where it makes that seat the big blind."""


def has_blinds(kind: type) -> bool:
    return issubclass(kind, HasBlinds)


@dataclass
class BlindOrder:
    """The chairs at which the blinds last were at one table, by the rule of the dead button.

    The big blind moves to the next player, the small blind to the big blind's chair, and the button
    to the small blind's. So whoever comes or goes, nobody pays the big blind twice running or
    misses it. If the button's chair is empty, the player to its right acts last.
    """

    big: int = -1
    small: int | None = None

    def from_next(self, chairs: Sequence[int]) -> list[int]:
        """The chairs in the order in which the big blind will reach them."""
        return sorted(chairs, key=lambda chair: (chair <= self.big, chair))

    def next_seat(self, chairs: Sequence[int], spared: Container[int] = ()) -> int:
        """Of the next big blind. The `spared` chairs have just paid one at another table."""
        return chairs.index(min(self.from_next(chairs), key=spared.__contains__))

    def is_small_dead(self, chairs: Sequence[int], seat: int) -> bool:
        """Has the last big blind gone, with nobody between that chair and the next `seat`?"""
        if self.small is None or len(chairs) < 3 or self.big in chairs:
            return False
        return chairs[seat] == self.from_next(chairs)[0]

    def dealt_in(self, chairs: Sequence[int]) -> list[int]:
        """Whoever has sat down between the button and the small blind waits for a hand."""
        if self.small is None:
            return list(chairs)
        order = self.from_next(sorted({*chairs, self.small, self.big}))
        waiting = order[order.index(self.small) + 1 : -1]
        others = [chair for chair in chairs if chair not in waiting]
        return others if len(others) > 2 else list(chairs)

    def move_on(self, chairs: Sequence[int], seat: int) -> None:
        self.small = self.big if self.is_small_dead(chairs, seat) else chairs[seat - 1]
        self.big = chairs[seat]
