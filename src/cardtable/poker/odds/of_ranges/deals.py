"""Every deal of the ranges, a batch at a time. Of deals that differ only in suits, one is kept."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from cardtable.poker.odds import combos
from cardtable.poker.odds.calculation import EquityJob
from cardtable.poker.odds.of_ranges.runouts import tally_deals
from cardtable.poker.odds.question import EquityQuestion, Showdowns
from cardtable.support.kernels.arrays import BitsArray, Ints, Shorts
from cardtable.support.kernels.compiled import inlined, kernel

_TRIES_IN_A_BATCH = 5_000_000


class _Search(NamedTuple):
    """Each level of the search gives one player a hand."""

    order: Ints  # By level: the player.
    hands: Shorts  # By level: its combinations.
    sizes: Ints  # By level: their number.
    tried: Ints  # By level: how many of them have been tried.
    masks: BitsArray  # By combination.
    symmetries: Shorts


def jobs(question: EquityQuestion, batch: int) -> Iterator[EquityJob[Showdowns]]:
    """Each job, with the number of deals that it stands for."""
    order = np.array(question.fewest_first)
    sizes = np.array([len(question.hands[player]) for player in order])
    hands = np.zeros((question.players, sizes.max()), np.uint16)
    for level, player in enumerate(order):
        hands[level, : sizes[level]] = question.hands[player]
    tried, level = np.zeros(question.players, np.int64), 0
    search = _Search(order, hands, sizes, tried, combos.MASKS, question.symmetries)
    while level >= 0:
        deals, alike = np.empty((batch, question.players), np.uint16), np.empty(batch, np.int64)
        level, count = _next_deals(search, level, deals, alike)
        deals, alike = deals[:count], alike[:count]
        weights = question.weights[np.arange(question.players), deals].prod(axis=1) * alike
        yield EquityJob(partial(tally_deals, question, deals, weights), int(alike.sum()))


@inlined
def _how_many_alike(deal: Shorts, symmetries: Shorts) -> int:
    """The number of deals that this one stands for: none, unless it is the least of them."""
    unchanged = 0
    for renaming in range(len(symmetries)):
        difference = 0
        for hand in deal:
            difference = int(np.int64(symmetries[renaming, hand]) - np.int64(hand))
            if difference:
                break
        if difference < 0:
            return 0
        unchanged += difference == 0
    return len(symmetries) // unchanged


@kernel
def _next_deals(search: _Search, level: int, deals: Shorts, alike: Ints) -> tuple[int, int]:
    """Go on with a depth-first search, whose whole state is `tried` and `level`."""
    order, hands, sizes, tried, masks, symmetries = search
    deal, used = np.zeros(len(order), np.uint16), np.zeros(len(order) + 1, np.uint64)
    for above in range(level):
        deal[order[above]] = hands[above, tried[above] - 1]
        used[above + 1] = used[above] | masks[deal[order[above]]]
    count = 0
    for _ in range(_TRIES_IN_A_BATCH):
        if level < 0 or count == len(deals):
            break
        if tried[level] == sizes[level]:
            tried[level] = 0
            level -= 1
            continue
        hand = deal[order[level]] = hands[level, tried[level]]
        tried[level] += 1
        if masks[hand] & used[level]:
            continue
        if level + 1 < len(order):
            used[level + 1] = used[level] | masks[hand]
            level += 1
        else:
            for player in range(len(deal)):
                deals[count, player] = deal[player]
            alike[count] = _how_many_alike(deal, symmetries)
            count += alike[count] > 0
    return level, count
