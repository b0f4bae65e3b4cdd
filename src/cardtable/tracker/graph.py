"""The graph of a player's winnings: as running totals, and as lines in a square of side 1,000."""

import math
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from cardtable.tracker.columns import Array
from cardtable.tracker.detail import Detail
from cardtable.tracker.players import TOURNAMENT_BLINDS, PlayerStats

_POINTS = 600
_SIDE = 1000
_LINES = {  # The colours are the trackers' own.
    "Net": "#1f8a4c",
    "All-in adjusted": "#d98e04",
    "At showdown": "#2f6fc0",
    "Without showdown": "#c8372d",
}


class Winnings(Struct, frozen=True):
    """The totals after each of these numbers of `hands`, in the order of play."""

    name: str
    money: str
    hands: list[int]
    net: list[float]
    all_in_adjusted: list[float]
    at_showdown: list[float]
    without_showdown: list[float]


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


def winnings_of(player: PlayerStats, points: int) -> Winnings:
    detail = Detail(player.seats)
    detail.in_big_blinds = player.money == TOURNAMENT_BLINDS
    hands, totals = _running_totals(detail, points)
    return Winnings(player.name, player.money, hands.tolist(), *totals.round(4).tolist())


def graph_of(detail: Detail) -> Graph:
    hands, totals = _running_totals(detail, _POINTS)
    margin = (totals.max() - totals.min()) / 20 or 1
    low, high = totals.min() - margin, totals.max() + margin
    lines = []
    for (name, colour), total in zip(_LINES.items(), totals, strict=True):
        xs, ys = _SIDE * hands / hands[-1], _SIDE * (high - total) / (high - low)
        points = " ".join(f"{x:.1f},{y:.0f}" for x, y in zip(xs, ys, strict=True))
        lines.append(Curve(name, colour, float(total[-1]), points))
    return Graph(lines, _ticks(low, high, 0.01, 7), _ticks(0, int(hands[-1]), 1, 5))


def _running_totals(detail: Detail, points: int) -> tuple[Array, Array]:
    nets, lucks, showdowns = detail.in_order()
    hands = np.unique(np.linspace(0, len(nets), min(points, len(nets) + 1)).round().astype(int))
    net, luck, shown = (
        np.append(0, np.add.reduceat(each, hands[:-1]).cumsum())
        for each in (nets, lucks, nets * showdowns)
    )
    return hands, np.array([net, net - luck, shown, net - shown])


def _ticks(low: float, high: float, least_step: float, most: int) -> list[tuple[float, float]]:
    rough = max((high - low) / most, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
    values = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [(value, round(100 * (value - low) / (high - low), 2)) for value in values]
