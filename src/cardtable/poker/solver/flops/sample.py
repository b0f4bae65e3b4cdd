"""The 1,755 flops that differ by more than their suits, and samples that stand for them all.

A sample is picked by kernel herding (Chen, Welling and Smola, 2010): each next flop is the one
that best makes up for what the sample so far lacks. All of it is in whole numbers, so it is the
same everywhere, and a larger sample holds every smaller one.
"""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np

from cardtable.cards import CARDS, Card
from cardtable.poker.odds.combos import RENAMED_CARDS
from cardtable.poker.solver.flops.textures import straights_on
from cardtable.support.kernels.arrays import Ints

ALL_FLOPS = 1755

_OWN = 16

Flop = tuple[Card, ...]


@cache
def every_flop() -> dict[Flop, int]:
    """With how many of the 22,100 each stands for. The highest come first."""
    dealt = np.array(list(combinations(range(52), 3)))
    renamed = np.sort(RENAMED_CARDS.astype(np.int32)[:, dealt]) @ np.array([1, 52, 52**2], np.int32)
    codes, counts = np.unique(renamed.max(axis=0), return_counts=True)
    return {
        (CARDS[code // 52**2], CARDS[code // 52 % 52], CARDS[code % 52]): count
        for code, count in zip(codes[::-1].tolist(), counts[::-1].tolist(), strict=True)
    }


def sample_of(size: int) -> dict[Flop, int]:
    """So many flops, each with its weight."""
    if size == ALL_FLOPS:
        return dict(every_flop())
    flops, counts = list(every_flop()), np.array(list(every_flop().values()))
    traits = _traits(flops)
    # Each flop also has a trait of its own, so that every one has its turn in the end.
    own, usual = (traits**2).sum(axis=1) + _OWN, traits @ (counts @ traits) + _OWN * counts
    so_far, picked, total = np.zeros_like(own), Counter[int](), counts.sum()
    while len(picked) < size:
        # Least is best: this is the distance of the sample's mean traits from those of all flops.
        distance = total * (2 * so_far + own) - 2 * (picked.total() + 1) * usual
        picked[choice := int(distance.argmin())] += 1
        so_far += traits @ traits[choice]
        so_far[choice] += _OWN
    return {flops[number]: picked[number] for number in sorted(picked)}


def _traits(flops: list[Flop]) -> Ints:
    """By flop and trait. Flops with much in common here tend to play alike."""
    rows = []
    for flop in flops:
        ranks = [int(card.rank) for card in flop]
        suits, kinds = len({card.suit for card in flop}), len(set(ranks))
        row = Counter[object]({("suits", suits): 6, ("ranks", kinds): 6})
        row["suits and ranks", suits, kinds] = 2
        row["straights", min(straights_on(flop), 2)] = 4
        row["top", ranks[0]] = 3
        row["top and suits", ranks[0] // 3, suits] = 2
        row["top two", ranks[0], ranks[1]] = 1
        row.update({("has", rank): 4 for rank in ranks})
        row.update({("both", *two): 3 for two in combinations(sorted(set(ranks)), 2)})
        row.update({("pair", ranks[1]): 2} if kinds < 3 else {})
        row.update({(place, low): 1 for place, rank in enumerate(ranks) for low in range(rank)})
        rows.append(row)
    names = list(dict.fromkeys(name for row in rows for name in row))
    return np.array([[row[name] for name in names] for row in rows])
