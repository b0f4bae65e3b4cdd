"""An interval for a mean that stays valid however often it is looked at.

For each value that the mean might have, imagine gamblers who stake fixed shares of their money on
every sample lying above it. If it is the true mean the game is fair, and by Ville's inequality
their average fortune ever reaches 40 with a chance of at most 1 in 40. So a value at which it has
reached 40 is ruled out, and likewise for those who bet on samples lying below.
"""

import math
from collections.abc import Mapping

from cardtable.support.intervals import Interval

_STAKES = [0.9 / 2**halvings for halvings in range(8)]
_ENOUGH = 40


def anytime_interval(counts: Mapping[float, int]) -> Interval:
    """The 95% interval, from how often each sample has come. Samples lie from -1 to 1."""
    return _lowest(counts), -_lowest({-value: count for value, count in counts.items()})


def _lowest(counts: Mapping[float, int]) -> float:
    low, high = -1.0, 1.0
    for _ in range(24):
        middle = (low + high) / 2
        low, high = (middle, high) if _is_too_low(middle, counts) else (low, middle)
    return low


def _is_too_low(mean: float, counts: Mapping[float, int]) -> bool:
    fortunes = 0.0
    for stake in _STAKES:
        share = stake / (1 + mean)  # So that even a sample of -1 leaves something.
        growth = sum(count * math.log1p(share * (value - mean)) for value, count in counts.items())
        fortunes += math.exp(min(growth, 100))
    return fortunes >= _ENOUGH * len(_STAKES)


def verdict(interval: Interval, margin: float) -> str:
    low, high = interval
    if low > 0 or high < 0:
        return "better" if low > 0 else "worse"
    return "equal" if -margin < low and high < margin else "undecided"
