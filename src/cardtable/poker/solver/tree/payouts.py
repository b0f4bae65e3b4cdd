"""What the ends of the betting pay: chips, less any rake, or a tournament's prize money."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from cardtable.poker.odds.icm import icm


class Paid(NamedTuple):
    """To one player, beside what they had behind at the root."""

    loss: float
    tie: float
    win: float


@dataclass(frozen=True)
class SpotPayouts:
    """Amounts are in chips, of which `per_unit` make one of the user's own.

    With `prizes`, `stacks` are what everyone at the table has behind, the two players first.
    """

    pot: int
    per_unit: int = 1
    rake: float = 0.0
    rake_cap: float = math.inf
    stacks: tuple[int, ...] = ()
    prizes: tuple[float, ...] = ()

    @property
    def is_zero_sum(self) -> bool:
        return not (self.rake or self.prizes)

    def paid(self, player: int, matched: int) -> Paid:
        """Once each player has put in so many chips."""
        pot = self.pot + 2 * matched
        if self.prizes:
            takings = (0, pot / 2, pot) if player == 0 else (pot, pot / 2, 0)
            nets = [(taken - matched, pot - taken - matched) for taken in takings]
            return Paid(*(_prize_money(self.stacks, self.prizes, net)[player] for net in nets))
        won = pot - min(pot * self.rake, self.rake_cap)
        return Paid(*((share * won - matched) / self.per_unit for share in (0, 0.5, 1)))

    def pot_worth(self, paid: tuple[int, int]) -> float:
        """Before any rake. In prize money it is the mean of what it is worth to the two."""
        if not self.prizes:
            return (self.pot + sum(paid)) / self.per_unit
        return (self.at_stake(0, paid) + self.at_stake(1, paid)) / 2

    def at_stake(self, player: int, paid: tuple[int, int]) -> float:
        """What taking the pot as it stands is worth, beside giving it up."""
        return self.paid(player, paid[1 - player]).win - self.paid(player, paid[player]).loss


@lru_cache(maxsize=4096)
def _prize_money(
    stacks: tuple[int, ...], prizes: tuple[float, ...], net: tuple[float, float]
) -> tuple[float, float]:
    first, second, *_ = icm([stacks[0] + net[0], stacks[1] + net[1], *stacks[2:]], prizes).players
    return first.equity, second.equity
