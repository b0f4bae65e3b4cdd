"""A table before the cards are dealt. Amounts are in chips, of which `BLIND` make a big blind."""

from collections.abc import Sequence
from typing import Self

from msgspec import Struct

from cardtable.poker.solver.tree.amounts import written

BLIND = 1000
USUAL_PLAYERS, USUAL_STACK = 6, 100

_LATE = ("HJ", "CO", "BTN", "SB", "BB")


class PreflopTable(Struct, frozen=True, omit_defaults=True):
    """Seats go clockwise. `stacks` are what the antes leave, and `dead` is what they add up to."""

    stacks: tuple[int, ...]
    blinds: tuple[int, ...]
    button: int
    first: int = 0  # To act.
    dead: int = 0
    rake: float = 0.0  # Of a pot that sees a flop.
    rake_cap: int | None = None
    sizes: str = ""
    betting: str = "no-limit"
    cap: int = 4  # The most bets in fixed-limit.

    @classmethod
    def usual(cls, stacks: Sequence[int], ante: int = 0, straddle: int = 0) -> Self:
        """The first seat is under the gun, and the last has the big blind."""
        players = len(stacks)
        left = tuple(max(stack - ante, 0) for stack in stacks)
        blinds = [*[0] * (players - 2), BLIND // 2, BLIND]
        blinds[0] = straddle or blinds[0]
        posted = tuple(map(min, blinds, left))
        return cls(left, posted, max(players - 3, 0), int(straddle > 0), sum(stacks) - sum(left))

    @property
    def players(self) -> int:
        return len(self.stacks)

    @property
    def positions(self) -> list[str]:
        """By seat."""
        names, turn = positions_of(self.players), self.button - max(self.players - 3, 0)
        return [names[(seat - turn) % self.players] for seat in range(self.players)]

    def place_after_flop(self, seat: int) -> int:
        """In the order of acting."""
        return (seat - self.button - 1) % self.players


def positions_of(players: int) -> list[str]:
    """In the order of acting."""
    early = max(players - len(_LATE), 0)
    middle = [f"MP{number}" for number in range(1, early)] if early > 2 else ["MP"]
    return [*["UTG", *middle][:early], *_LATE[-players:]]


def in_blinds(chips: int) -> str:
    return written(chips, BLIND)
