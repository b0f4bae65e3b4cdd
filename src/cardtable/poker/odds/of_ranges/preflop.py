"""Two players before the flop: every matchup is in a table, made by `scripts/preflop_table.py`."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from cardtable.poker.odds.combos import CELL, COUNT, MASKS, RENAMED
from cardtable.poker.odds.question import EquityQuestion, Showdowns
from cardtable.poker.ranges.starting_hands import DATA
from cardtable.support.kernels.arrays import Flags

BOARDS = 1_712_304

# For each combination, the renaming that makes it the first of its class.
_TO_FIRST = RENAMED.argmin(axis=0)


def matchups() -> tuple[NDArray[np.int32], Flags]:
    """By the first hand of each cell and any second hand: the matchup, and if it is turned round.

    A matchup is `first * COUNT + second`, the least under renaming suits and swapping players.
    """
    firsts = np.array([np.flatnonzero(cell == CELL)[0] for cell in range(169)])
    ahead = np.full((169, COUNT), COUNT * COUNT, np.int32)
    behind = ahead.copy()
    for renamed in RENAMED.astype(np.int32):
        np.minimum(ahead, renamed[firsts, None] * COUNT + renamed, out=ahead)
        np.minimum(behind, renamed[firsts, None] + renamed * COUNT, out=behind)
    possible = MASKS[firsts, None] & MASKS == 0
    return np.where(possible, np.minimum(ahead, behind), -1), behind < ahead


@cache
def boards_by_matchup() -> NDArray[np.int32]:
    """Boards won, lost and tied, by the first hand of each cell and any second hand."""
    won, tied = np.load(DATA / "preflop.npy").astype(np.int32)
    numbers, turned = matchups()
    possible = numbers >= 0
    is_matchup = np.zeros(COUNT * COUNT, bool)
    is_matchup[numbers[possible]] = True
    place = np.cumsum(is_matchup, dtype=np.int32)[numbers] - 1
    won, tied = won[place], tied[place]
    lost = BOARDS - won - tied
    boards = np.array([np.where(turned, lost, won), np.where(turned, won, lost), tied])
    return np.where(possible, boards, 0)


def look_up(question: EquityQuestion) -> Showdowns:
    tally, (firsts, seconds) = Showdowns.empty(2), question.hands
    cells, renamed = CELL[firsts], RENAMED[:, seconds][_TO_FIRST[firsts]]
    places = cells.astype(np.int32)[:, None] * COUNT + renamed
    sums = [
        (boards.take(places) * question.weights[1, seconds]).sum(axis=1)
        for boards in boards_by_matchup()
    ]
    won, lost, tied = np.array(sums) * question.weights[0, firsts]
    tally.winners[1:] = won.sum(), lost.sum(), tied.sum()
    np.add.at(tally.grid, cells, np.column_stack([won + tied / 2, won + lost + tied]))
    return tally
