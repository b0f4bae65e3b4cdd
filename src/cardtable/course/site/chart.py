"""A rating over time, as the points of a small picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.course.keeping.bouts import PastRating

_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 330, 14, 124


@dataclass(frozen=True)
class RatingChart:
    line: str
    band: str
    starts: list[tuple[float, float, int]]  # Where each version begins, with its number.
    least: float
    most: float


def rating_chart(past: Sequence[PastRating]) -> RatingChart | None:
    if len(past) < 2:
        return None
    least, most = min(each.low for each in past), max(each.high for each in past)
    first, last = past[0].time, past[-1].time

    def at(each: PastRating, rating: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * (each.time - first) / max(last - first, 1e-3)
        y = _BOTTOM - (_BOTTOM - _TOP) * (rating - least) / max(most - least, 1)
        return round(x, 1), round(y, 1)

    line = [at(each, each.rating) for each in past]
    band = [at(each, each.high) for each in past] + [at(each, each.low) for each in past[::-1]]
    starts = [
        (*line[n], each.version)
        for n, each in enumerate(past)
        if not n or each.version != past[n - 1].version
    ]
    line_text, band_text = (" ".join(f"{x},{y}" for x, y in points) for points in (line, band))
    return RatingChart(line_text, band_text, starts, least, most)
