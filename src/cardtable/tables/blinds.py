"""Forced bets: how large they are, and whose turn it is to pay them."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol, Self, runtime_checkable

from msgspec import Struct, structs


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

    def with_blinds(self, blinds: Blinds) -> Self:
        """The same game at other stakes. Its other bets keep their proportion to the big blind."""

    def with_stacks(self, stacks: Sequence[int], big_blind_seat: int) -> Self:
        """A hand for these stacks, with the button where it makes that seat the big blind."""


def has_blinds(kind: type) -> bool:
    return issubclass(kind, HasBlinds)


@dataclass
class BlindOrder:
    """The chairs that last paid at one table.

    It is the big blind that moves on, and the button follows. So whoever comes or goes, nobody
    pays the big blind twice running or misses it.
    """

    big: int = -1
    small: int | None = None

    def from_next(self, chairs: Sequence[int]) -> list[int]:
        """The chairs in the order in which the big blind will reach them."""
        return sorted(chairs, key=lambda chair: (chair <= self.big, chair))

    def next_seat(self, chairs: Sequence[int], spared: Container[int] = ()) -> int:
        """Of the next big blind. The `spared` chairs have just paid one at another table."""
        return chairs.index(min(self.from_next(chairs), key=spared.__contains__))

    def owed(self, blinds: Blinds, chairs: Sequence[int], seat: int) -> Blinds:
        """There is no small blind if the player who should have paid it has gone."""
        is_dead = len(chairs) > 2 and chairs[seat - 1] == self.small
        return structs.replace(blinds, small=0) if is_dead else blinds

    def move_on(self, chairs: Sequence[int], seat: int) -> None:
        self.big, self.small = chairs[seat], chairs[seat - 1]
