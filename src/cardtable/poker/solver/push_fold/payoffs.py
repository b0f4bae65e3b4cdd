"""What a hand of push or fold pays each seat: chips, or prize money and bounties.

These are plain loops, since NumPy's whole-array functions take Numba twenty seconds to compile.
"""

from typing import NamedTuple

import numpy as np

from cardtable.support.kernels.arrays import Floats, Ints
from cardtable.support.kernels.compiled import inlined, kernel


class PushFoldTable(NamedTuple):
    """By seat, in the order of acting. Without `prizes` the players count big blinds."""

    stacks: Floats
    posted: Floats
    prizes: Floats
    bounties: Floats


@kernel
def payoffs(table: PushFoldTable, strengths: Ints) -> Floats:
    """A seat that folded has the strength 0. All others are all in."""
    players = len(strengths)
    paid, stacks, money = np.zeros(players), np.zeros(players), np.zeros(players)
    for seat in range(players):
        paid[seat] = table.stacks[seat] if strengths[seat] else table.posted[seat]
        stacks[seat] = table.stacks[seat] - paid[seat]
    floor = 0.0
    for _ in range(players):
        level = _least_above(paid, floor)  # Once all are shared out, it adds nothing.
        best, winners, payers = _contest(strengths, paid, level)
        for seat in range(players):
            if paid[seat] >= level and strengths[seat] == best:  # If all folded, it goes back.
                stacks[seat] += (level - floor) * payers / winners
        floor = level
    for out in range(players):
        if stacks[out] == 0:  # The winners of its last pot share its bounty.
            best, winners, _ = _contest(strengths, paid, paid[out])
            for seat in range(players):
                if paid[seat] >= paid[out] and strengths[seat] == best:
                    money[seat] += table.bounties[out] / winners
    if len(table.prizes):
        _add_prizes(table, stacks, money)
    else:
        for seat in range(players):
            money[seat] += stacks[seat]
    return money


@inlined
def _least_above(paid: Floats, floor: float) -> float:
    """The `floor` if there is none."""
    least = floor
    for chips in paid:
        if chips > floor and (least == floor or chips < least):
            least = chips
    return least


@inlined
def _contest(strengths: Ints, paid: Floats, level: float) -> tuple[int, int, int]:
    """Of those who have paid so much: the best strength, how many have it, and their number."""
    best = winners = payers = 0
    for seat in range(len(paid)):
        if paid[seat] >= level:
            if strengths[seat] > best:
                best, winners = strengths[seat], 0
            winners += strengths[seat] == best
            payers += 1
    return best, winners, payers


@inlined
def _add_prizes(table: PushFoldTable, stacks: Floats, money: Floats) -> None:
    """As `icm` gives them. Of those who go out together, the one who had more finishes higher."""
    players, prizes, left = len(stacks), table.prizes, 0
    for chips in stacks:
        left += chips > 0
    chances = np.zeros(1 << players)  # That just these seats have taken the places so far.
    chances[0] = 1
    for placed in range(len(chances)):
        if not chances[placed]:
            continue
        place, chips = 0, 0.0
        for seat in range(players):
            place += placed >> seat & 1
            chips += 0 if placed >> seat & 1 else stacks[seat]
        for seat in range(players if place < min(left, len(prizes)) else 0):
            if not placed >> seat & 1:
                chance = chances[placed] * stacks[seat] / chips
                chances[placed | 1 << seat] += chance
                money[seat] += chance * prizes[place]
    for seat in range(players):
        if stacks[seat] == 0:
            first, alike = left, 0
            for other in range(players):
                first += stacks[other] == 0 and table.stacks[other] > table.stacks[seat]
                alike += stacks[other] == 0 and table.stacks[other] == table.stacks[seat]
            for place in range(first, min(first + alike, len(prizes))):
                money[seat] += prizes[place] / alike
