"""A solved spot as a chart, and in words."""

import math
from collections.abc import Iterator

import numpy as np

from cardtable.display.figures import percent
from cardtable.display.hand_chart import HandChart, Mix
from cardtable.poker.odds.combos import CELL
from cardtable.poker.ranges.starting_hands import CHART, classes
from cardtable.poker.solver.solution.again import ASSUMED_SHARE
from cardtable.poker.solver.solution.cursor import Cursor
from cardtable.poker.solver.solution.points import Solution

_FAINT = 0.002  # Beside the likeliest hand. A rarer one is drawn as if it never came.


def chart_of(point: Cursor) -> HandChart:
    """The mix of each class of hand, for the player to act."""
    own, cells = point.holdings[point.position.player], {}
    likely = (own.weight > _FAINT * own.weight.max()) & (own.chance > 0)
    for cell in np.unique(CELL[likely]):
        hands = likely & (cell == CELL)
        shares = np.average(point.mix[:, hands], axis=1, weights=own.chance[hands])
        weight = own.weight[hands].sum() / own.weight.max() / len(classes()[CHART[cell]])
        cells[CHART[cell]] = Mix(shares.tolist(), float(weight))
    return HandChart(cells, point.actions)


def caveats(point: Solution) -> Iterator[str]:
    """What a reader must know of how the figures at a point were found."""
    if not point.cursor.is_reached:
        yield "No deal comes here: a range has no hand left beside this board and the other range."
        return
    if point.range_assumed:
        yield (
            "This line has an action that the solution hardly ever takes. It was solved again as "
            f"if that were taken with the {percent(ASSUMED_SHARE, 0)} of hands that it costs least."
        )
    elif point.solved_again:
        steps = point.line[: len(point.line) - len(point.cursor.line)]
        origin = f"after {', '.join(steps)}" if steps else "at the start"
        yield f"This was solved again, from the ranges {origin}."
    if point.line and point.is_rough:
        yield "This point is rougher than the whole. A smaller accuracy would sharpen it."


def decimals_for(point: Solution) -> int:
    """So that the last shows about a thousandth of the first pot."""
    return max(0, round(3 - math.log10(point.spot.payouts.pot_worth((0, 0)))))
