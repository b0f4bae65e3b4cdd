"""What a hand makes of the pot after the flop, as `scripts/after_the_flop.py` fits it.

That script solves thousands of flops, and explains each hand's value by its equity and the two
ranges. The value is the equity plus the sum of `TERMS`, each times a factor for the class of hand,
the position and the stacks. `lead` is the hand's equity less a half, `edge` is the same for its
whole range, and `tightness` is how far the two ranges are above a random hand, added up.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from cardtable.poker.ranges.starting_hands import DATA
from cardtable.support.kernels.arrays import Floats

FILE = DATA / "after-the-flop.npz"
TERMS = "1", "lead", "lead * lead", "edge", "edge * lead", "tightness"
DEPTHS = 0.5, 1.5, 4.0, 11.0, 30.0  # The stack behind, in pots.
CAPS = 1, 2, 4, 8, 16, 64  # In pots.
MOST_EDGE = 0.2  # The fit has seen no wider one.
LEVELS = 25  # Of depth, evenly spaced from none to the greatest.

_SCALE = (LEVELS - 1) / np.log1p(DEPTHS[-1])


class AfterFlop(NamedTuple):
    factors: Floats  # By depth, position, term and class.
    pots: Floats  # By depth and cap: the mean of the final pot, cut off at that cap.
    # By rivals less two and class. Against several, a hand does as well as against the best of them
    # this often, and otherwise meets each by itself.
    together: Floats


@cache
def after_flop() -> AfterFlop:
    """With every level in place of the `DEPTHS`."""
    with np.load(FILE) as fitted:
        return by_level(AfterFlop(*(fitted[name] for name in AfterFlop._fields)))


def by_level(fitted: AfterFlop) -> AfterFlop:
    """With nothing behind, a hand makes its equity."""
    known = _SCALE * np.log1p([0, *DEPTHS])
    parts = np.array([np.interp(range(LEVELS), known, row) for row in np.eye(len(known))]).T
    factors = np.tensordot(parts[:, 1:], fitted.factors, 1)
    return AfterFlop(factors, parts[:, :1] + parts[:, 1:] @ fitted.pots, fitted.together)


def level_of(depth: float) -> int:
    return min(round(float(_SCALE * np.log1p(depth))), LEVELS - 1)
