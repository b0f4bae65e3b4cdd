"""The graph of a player's winnings, as lines in a square of 1,000 by 1,000."""

import math
from typing import NamedTuple

import numpy as np

from cardtable.tracker.players import Detail

_POINTS = 600
_SIDE = 1000


class Curve(NamedTuple):
    name: str
    colour: str
    end: float
    points: str


class Graph(NamedTuple):
    """A tick is a value, and how far along its axis it stands in percent."""

    lines: list[Curve]
    money_ticks: list[tuple[float, float]]
    hand_ticks: list[tuple[float, float]]


def graph_of(detail: Detail) -> Graph:
    """In the order of play, which is not that of every file. The colours are the trackers' own."""
    order = np.argsort(detail.times, kind="stable")
    nets, lucks, showdowns = (
        np.array(each, float)[order] for each in (detail.nets, detail.lucks, detail.showdowns)
    )
    gains = {
        ("Net", "#1f8a4c"): nets,
        ("All-in adjusted", "#d98e04"): nets - lucks,
        ("At showdown", "#2f6fc0"): nets * showdowns,
        ("Without showdown", "#c8372d"): nets * (1 - showdowns),
    }
    hands = np.unique(np.linspace(0, len(nets), _POINTS).round().astype(int))
    totals = {key: np.append(0, each.cumsum())[hands] for key, each in gains.items()}
    low, high = min(map(np.min, totals.values())), max(map(np.max, totals.values()))
    margin = (high - low) / 20 or 1
    low, high = low - margin, high + margin
    lines = []
    for (name, colour), total in totals.items():
        xs, ys = _SIDE * hands / len(nets), _SIDE * (high - total) / (high - low)
        points = " ".join(f"{x:.1f},{y:.0f}" for x, y in zip(xs, ys, strict=True))
        lines.append(Curve(name, colour, float(total[-1]), points))
    return Graph(lines, _ticks(low, high, 0.01, 7), _ticks(0, len(nets), 1, 5))


def _ticks(low: float, high: float, least_step: float, most: int) -> list[tuple[float, float]]:
    rough = max((high - low) / most, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    values = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [(value, round(100 * (value - low) / (high - low), 2)) for value in values]
