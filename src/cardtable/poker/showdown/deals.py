"""Every deal of the ranges, a batch at a time. Of deals that differ only in suits, one is kept."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from cardtable.poker.showdown import combos
from cardtable.poker.showdown.question import Question
from cardtable.poker.showdown.runouts import tally_deals
from cardtable.support.compiled import inlined, kernel

_TRIES_IN_A_BATCH = 5_000_000


def jobs(question: Question, batch: int) -> Iterator[tuple[Any, int]]:
    """Each job, with the number of deals that it stands for."""
    order = np.array(question.fewest_first)
    sizes = np.array([len(question.hands[player]) for player in order])
    hands = np.zeros((question.players, sizes.max()), np.uint16)
    for level, player in enumerate(order):
        hands[level, : sizes[level]] = question.hands[player]
    tried, level = np.zeros(question.players, np.int64), 0
    while level >= 0:
        deals, alike = np.empty((batch, question.players), np.uint16), np.empty(batch, np.int64)
        given = order, hands, sizes, combos.MASKS, question.symmetries
        level, count = _next_deals(*given, tried, level, deals, alike)
        deals, alike = deals[:count], alike[:count]
        weights = question.weights[np.arange(question.players), deals].prod(axis=1) * alike
        yield partial(tally_deals, question, deals, weights), int(alike.sum())


@inlined
def _how_many_alike(deal: Any, symmetries: Any) -> int:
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
def _next_deals(
    order: Any,
    hands: Any,
    sizes: Any,
    masks: Any,
    symmetries: Any,
    tried: Any,
    level: int,
    deals: Any,
    alike: Any,
) -> tuple[int, int]:
    """Go on with a depth-first search, whose whole state is `tried` and `level`."""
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
