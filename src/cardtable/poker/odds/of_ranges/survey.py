"""Before the work begins: is there a deal at all, and about how many are there?"""

from dataclasses import dataclass
from math import prod

import numpy as np

from cardtable.errors import InputError
from cardtable.poker.odds.combos import MASKS
from cardtable.poker.odds.question import EquityQuestion

_PROBES = 100


@dataclass(frozen=True)
class Survey:
    deals: float
    tries: float  # By a search for them all.


def survey(question: EquityQuestion) -> Survey:
    """Knuth's estimate of a search tree, from random paths down it. It is the same every time."""
    if prod(map(len, question.hands)) == 1:
        return Survey(1, question.players)
    rng = np.random.default_rng(0)
    used, paths, tries = np.zeros(_PROBES, np.uint64), np.ones(_PROBES), 0.0
    for player in question.fewest_first:
        masks = MASKS[question.hands[player]]
        tries += paths.mean() * len(masks)
        is_free = used[:, None] & masks == 0
        paths *= is_free.sum(axis=1)
        used |= masks[(is_free * rng.random(is_free.shape, np.float32)).argmax(axis=1)]
    if not paths.any() and not _has_a_deal(question):
        raise InputError("no deal is possible: these ranges need the same cards too often")
    return Survey(max(1, paths.mean()), tries)


def _has_a_deal(question: EquityQuestion) -> bool:
    from cardtable.poker.odds.of_ranges.tracking import TRACKED, Tracking

    players = question.fewest_first
    for count in TRACKED:
        tracking = Tracking(question, players, count)
        if not tracking.completions[0, 0]:
            return False
        if tracking.is_complete:
            return True
    dead_ends: set[int] = set()

    def search(level: int, used: int, tracked: int) -> bool:
        if level == len(players):
            return True
        if used not in dead_ends and tracking.completions[level, tracked]:
            hands = question.hands[players[level]]
            for hand in hands[MASKS[hands] & np.uint64(used) == 0]:
                if search(level + 1, used | int(MASKS[hand]), tracked | int(tracking.bits[hand])):
                    return True
            dead_ends.add(used)
        return False

    return search(0, 0, 0)
