"""How every solver here forgets its early iterations.

From Brown and Sandholm, "Solving Imperfect-Information Games via Discounted Regret Minimization",
AAAI 2019. Their alpha is 1.5 and their beta 0. A gamma of 3 does a little better than their 2.
"""

from typing import NamedTuple

MOST_ITERATIONS = 20_000


class Discounts(NamedTuple):
    """The shares to keep: of regrets above zero, of those below, and of the strategies so far."""

    gains: float
    losses: float
    sums: float


def discounts(done: int) -> Discounts:
    return Discounts(done**1.5 / (done**1.5 + 1), 0.5, (done / (done + 1)) ** 3)
