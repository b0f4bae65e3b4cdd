"""What the solver must know beside a view: the house's rules, and how hard to work."""

from typing import TYPE_CHECKING, NamedTuple, Self

from cardtable.games.poker.rules.stakes import Stakes

if TYPE_CHECKING:
    from cardtable.support.kernels.arrays import Floats


class House(NamedTuple):
    """Amounts are in chips."""

    betting: str
    big_blind: int
    min_bet: int
    big_bet: int
    cap: int | None
    rake: float = 0.0
    rake_cap: float | None = None

    @classmethod
    def of(cls, stakes: Stakes) -> Self:
        unit = stakes.big_blind or stakes.min_bet
        return cls(stakes.betting, unit, stakes.min_bet, stakes.big_bet, stakes.cap)

    def raked(self, pot: float) -> float:
        """What is left of the pot for its winner."""
        return pot - min(self.rake * pot, pot if self.rake_cap is None else self.rake_cap)


class GivenRange(NamedTuple):
    """What the user says that a player holds after their last action before the flop."""

    weights: "Floats"  # By combination.
    action: int | None  # The place of that one in the history.


class AdviceEffort(NamedTuple):
    """It is an amount of work and not a time, so that an answer is the same on every machine."""

    nodes: int  # Before the flop.
    hands: int  # In a range on the flop. Later streets have twice as many.
    cells: int  # Hands times actions, over all the boards of a flop.
    iterations: int  # On the flop. Later streets have more.
    sizes: int  # Of bet, on the street in hand.
    workers: int = 1


TO_PLAY = AdviceEffort(nodes=500, hands=112, cells=2_000_000, iterations=40, sizes=1)
TO_HINT = AdviceEffort(nodes=800, hands=144, cells=5_000_000, iterations=50, sizes=2)
TO_REVIEW = AdviceEffort(nodes=1500, hands=256, cells=24_000_000, iterations=70, sizes=2)
