"""95% intervals."""

import math
from dataclasses import dataclass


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

    def interval(self, bounds: tuple[int, int], per: int = 1) -> tuple[float, float]:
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
