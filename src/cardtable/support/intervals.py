"""95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

Interval = tuple[float, float]

Z = 1.959963984540054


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
        """Student's interval for the mean divided by `per`, which is known to lie in `bounds`."""
        from scipy.special import stdtrit

        low, high = map(float, bounds)
        count = self.count
        if count < 2:
            return low, high
        variance = (count * self.squares - self.total**2) / (count * (count - 1))
        margin = float(stdtrit(count - 1, 0.975)) * math.sqrt(variance / count) / per
        mean = self.total / (count * per)
        return max(low, mean - margin), min(high, mean + margin)


def proportion(hits: int, count: int) -> Interval:
    """Wilson's interval, which stays honest for rare events."""
    centre = hits + Z**2 / 2
    margin = Z * math.sqrt(hits * (count - hits) / count + Z**2 / 4)
    low, high = (centre - margin) / (count + Z**2), (centre + margin) / (count + Z**2)
    return (low if hits else 0.0), (high if hits < count else 1.0)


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
