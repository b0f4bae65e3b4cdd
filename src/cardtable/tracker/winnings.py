"""A player's winnings, as a graph and a chart need them."""

import math

import numpy as np
from msgspec import Struct

from cardtable.display.hand_chart import Figure, HandChart
from cardtable.tracker.detail import Detail
from cardtable.tracker.players import TOURNAMENT_BLINDS, PlayerStats

POINTS = 600


class Winnings(Struct, frozen=True):
    """The totals after each of these numbers of `hands`, in the order of play."""

    name: str
    money: str
    hands: list[int]
    net: list[float]
    all_in_adjusted: list[float]
    at_showdown: list[float]
    without_showdown: list[float]


def winnings_of(player: PlayerStats, points: int = POINTS) -> Winnings:
    detail = player.detail or Detail(player.seats)
    detail.in_big_blinds = player.money == TOURNAMENT_BLINDS
    nets, lucks, showdowns = detail.in_order()
    hands = np.unique(np.linspace(0, len(nets), min(points, len(nets) + 1)).round().astype(int))
    net, luck, shown = (
        np.append(0, np.add.reduceat(each, hands[:-1]).cumsum())
        for each in (nets, lucks, nets * showdowns)
    )
    totals = np.array([net, net - luck, shown, net - shown])
    return Winnings(player.name, player.money, hands.tolist(), *totals.round(4).tolist())


def winnings_chart(player: PlayerStats) -> HandChart:
    """The big blinds won with each starting hand, in all."""
    tallies = player.split("hand")
    won = {name: tally.bb_per_100 * tally.hands / 100 for name, tally in tallies.items()}
    most = max(map(abs, won.values()), default=0) or 1
    cells = {}
    for name, blinds in won.items():
        # By the root, or one large pot would leave all the rest pale.
        level = 0.5 + math.copysign(math.sqrt(abs(blinds) / most), blinds) / 2
        text = f"{blinds:z.0f}" if abs(blinds) < 999.5 else f"{blinds / 1000:.0f}k"
        cells[name] = Figure(text, level)
    return HandChart(cells)
