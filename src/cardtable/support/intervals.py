"""95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

Interval = tuple[float, float]

Z = 1.959963984540054
_FEW_HITS = (0.0, 0.0513, 0.355, 0.818)  # Poisson means that give so many or more 5% of the time.
_FEW_SAMPLES = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469)  # Student's t, from two samples.


@dataclass
class Mean:
    """The running mean of whole numbers."""

    count: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int, times: int = 1) -> None:
        self.count += times
        self.total += value * times
        self.squares += value * value * times

    def merge(self, other: "Mean") -> None:
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    def interval(self, bounds: tuple[int, int], per: int = 1) -> Interval:
        """For the mean score of a game, when each value is the sum of `per` games."""
        count = self.count
        if count < 2:
            return float(bounds[0]), float(bounds[1])
        variance = (count * self.squares - self.total**2) / (count * (count - 1))
        margin = student(count) * math.sqrt(variance / count) / per
        return around(float(self.total / (count * per)), margin, count * per, bounds)


def student(samples: int) -> float:
    """How many standard errors an interval reaches, when they come from so many samples.

    This is Fisher's series in 1/n, since SciPy takes longer to load than a short match to play.
    """
    if samples - 2 < len(_FEW_SAMPLES):
        return _FEW_SAMPLES[samples - 2]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return sum(term / (samples - 1) ** power for power, term in enumerate(terms))


def around(mean: float, margin: float, games: int, bounds: tuple[int, int]) -> Interval:
    """Student's interval for a mean score, with room for what has not happened yet.

    A result that comes three times in so many games is missed in one run of twenty. So each end
    is at least as far as three games with the most extreme score would move the mean.
    """
    low, high = bounds

    def reach(room: float) -> float:
        if high - low == 1:  # Every win is the extreme score, and Wilson's correction applies.
            shift = Z**2 / 2 * room / games
            return min(room, shift + math.hypot(shift, margin))
        return min(room, max(margin, 3 * room / games))

    return max(float(low), mean - reach(mean - low)), min(float(high), mean + reach(high - mean))


def proportion(hits: float, count: int) -> Interval:
    """Wilson's interval, as Brown, Cai and DasGupta (2001) widen it for the first few hits."""
    return _least_share(hits, count), 1 - _least_share(count - hits, count)


def _least_share(hits: float, count: int) -> float:
    margin = Z * math.sqrt(hits * (count - hits) / count + Z**2 / 4)
    wilson = (hits + Z**2 / 2 - margin) / (count + Z**2)
    return min(wilson, _FEW_HITS[int(hits)] / count) if hits < len(_FEW_HITS) else wilson


def goodness_of_fit(counts: Sequence[int], chances: Sequence[float]) -> float | None:
    """The p-value of a chi-squared test, or `None` if there is too little to test."""
    from scipy.special import chdtrc

    cells = [[0.0, 0.0]]
    for chance, count in sorted(zip(chances, counts, strict=True)):
        if cells[-1][0] >= 5:  # The test needs about five in a cell, so rare ones are joined.
            cells.append([0.0, 0.0])
        cells[-1][0] += chance * sum(counts)
        cells[-1][1] += count
    if len(cells) < 2 or cells[-1][0] < 5:
        return None
    return float(chdtrc(len(cells) - 1, sum((seen - due) ** 2 / due for due, seen in cells)))
