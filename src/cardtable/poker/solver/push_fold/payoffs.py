"""What a hand of push or fold pays each seat: chips, or prize money and bounties."""

from typing import NamedTuple

import numpy as np

from cardtable.support.kernels.arrays import Floats, Ints
from cardtable.support.kernels.compiled import kernel


class PushFoldTable(NamedTuple):
    """By seat, in the order of acting. Without `prizes` the players count big blinds."""

    stacks: Floats
    posted: Floats
    prizes: Floats
    bounties: Floats


@kernel
def payoffs(table: PushFoldTable, strengths: Ints) -> Floats:
    """A seat that folded has the strength 0. All others are all in."""
    seats = range(len(strengths))
    paid = np.where(strengths > 0, table.stacks, table.posted)
    stacks, bounties, floor = table.stacks - paid, np.zeros(len(seats)), 0.0
    takes = np.zeros((len(seats), len(seats)))  # By seat: the shares of the last pot that it is in.
    for level in np.unique(paid):
        is_in = paid >= level
        best = (strengths * is_in).max()
        wins = is_in & (strengths == best)  # If all of them folded, they get it back.
        stacks += wins * (level - floor) * is_in.sum() / wins.sum()
        for seat in seats:
            if paid[seat] == level:
                takes[seat] = wins / wins.sum()
        floor = level
    for seat in seats:
        if stacks[seat] == 0:
            bounties += takes[seat] * table.bounties[seat]
    return bounties + (_prize_money(table, stacks) if len(table.prizes) else stacks)


@kernel
def _prize_money(table: PushFoldTable, stacks: Floats) -> Floats:
    """As `icm` gives it. Of those who go out together, the one who had more finishes higher."""
    players, left = len(stacks), int(np.count_nonzero(stacks))
    prizes, money = np.zeros(players), np.zeros(players)
    prizes[: len(table.prizes)] = table.prizes[:players]
    chances = np.zeros(1 << players)  # That just these seats have taken the places so far.
    chances[0] = 1
    for placed in range(len(chances)):
        if not chances[placed]:
            continue
        place, chips = 0, 0.0
        for seat in range(players):
            place += placed >> seat & 1
            chips += 0 if placed >> seat & 1 else stacks[seat]
        for seat in range(players if place < min(left, len(table.prizes)) else 0):
            if not placed >> seat & 1:
                chance = chances[placed] * stacks[seat] / chips
                chances[placed | 1 << seat] += chance
                money[seat] += chance * prizes[place]
    for seat in range(players):
        if stacks[seat] == 0:
            first = left + ((stacks == 0) & (table.stacks > table.stacks[seat])).sum()
            level = ((stacks == 0) & (table.stacks == table.stacks[seat])).sum()
            money[seat] = prizes[first : first + level].mean()
    return money
