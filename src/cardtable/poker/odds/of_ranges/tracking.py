"""Dealing ranges that collide so often that starting again each time would never finish.

The most contested cards are tracked. For each player and each set of tracked cards already dealt,
a table holds the total weight of the ways for the later players to share the rest. Choosing hands
in proportion to that never collides on a tracked card. A collision on any other card still starts
the deal again, so each deal keeps exactly its due chance.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cardtable.poker.odds.combos import HIGH, LOW, MASKS
from cardtable.poker.odds.question import EquityQuestion
from cardtable.support.kernels.arrays import Bits, BitsArray, Floats, Ints, Shorts
from cardtable.support.kernels.compiled import inlined, kernel
from cardtable.support.kernels.generator import next_bits, u64

TRACKED = (12, 16, 20)  # Tried in turn. The last takes 8 MB a player.
_MOST_GROUPS = 1 + 20 + 190


class _Groups(NamedTuple):
    """Each player's hands, grouped by the tracked cards that they hold. All are by player first."""

    sizes: Ints
    bits: BitsArray  # By group: its tracked cards.
    chances: Floats  # By group.
    starts: Ints  # By group: its first place in `hands`.
    hands: Shorts
    running: Floats  # Beside each hand, its group's chances so far, up to 1.


class Tracking:
    def __init__(self, question: EquityQuestion, players: Sequence[int], count: int) -> None:
        chances = question.weights[players] / question.weights[players].sum(axis=1, keepdims=True)
        holds = np.array([np.bincount(HIGH, p, 52) + np.bincount(LOW, p, 52) for p in chances])
        contest = (holds[1:] * holds.cumsum(axis=0)[:-1]).sum(axis=0)
        cards = np.argsort(-contest, kind="stable")[: min(count, np.count_nonzero(contest))]
        card_bits = np.zeros(52, np.uint64)
        card_bits[cards] = 1 << np.arange(len(cards))
        self.is_complete = len(cards) == np.count_nonzero(contest)
        self.bits = card_bits[HIGH] | card_bits[LOW]

        shape = len(players), _MOST_GROUPS + 1
        self._groups = groups = _Groups(
            sizes=np.zeros(len(players), np.int64),
            bits=np.zeros(shape, np.uint64),
            chances=np.zeros(shape),
            starts=np.zeros(shape, np.int64),
            hands=np.zeros(chances.shape, np.uint16),
            running=np.zeros(chances.shape),
        )
        self.completions = np.ones((len(players) + 1, 2 ** len(cards)))
        for level in reversed(range(len(players))):
            self._group(level, question.hands[players[level]], chances[level])
            own = level, slice(groups.sizes[level])
            later, completions = self.completions[level + 1], self.completions[level]
            _complete(groups.bits[own], groups.chances[own], later, completions)

    def deal(self, state: Bits, deals: Shorts, tries: int) -> tuple[Bits, int]:
        """Fill rows of `deals`. Returns the generator's state, and how many were filled."""
        return _deal(state, deals, tries, self._groups, self.completions, MASKS)

    def _group(self, level: int, hands: Shorts, chances: Floats) -> None:
        groups, bits = self._groups, self.bits[hands]
        for group, held in enumerate(np.unique(bits)):
            members, start = hands[bits == held], groups.starts[level, group]
            stop = groups.starts[level, group + 1] = start + len(members)
            total = chances[members].sum()
            groups.sizes[level] += 1
            groups.bits[level, group], groups.chances[level, group] = held, total
            groups.hands[level, start:stop] = members
            groups.running[level, start:stop] = chances[members].cumsum() / total


@kernel
def _complete(group_bits: BitsArray, chances: Floats, later: Floats, completions: Floats) -> None:
    completions[:] = 0
    for group in range(len(group_bits)):
        bits, used = group_bits[group], u64(0)
        while used < u64(len(completions)):  # Through the sets that hold none of `bits`.
            completions[used] += chances[group] * later[used | bits]
            used = (used | bits) + u64(1) & ~bits


@inlined
def _fraction(state: Bits) -> tuple[Bits, float]:
    state, bits = next_bits(state)
    return state, np.int64(bits >> u64(11)) * 2.0**-53


@kernel
def _deal(
    state: Bits, deals: Shorts, tries: int, groups: _Groups, completions: Floats, masks: BitsArray
) -> tuple[Bits, int]:
    sizes, group_bits, chances, starts, hands, running = groups
    count = 0
    while tries and count < len(deals):
        tries -= 1
        used = tracked = u64(0)
        for level in range(len(sizes)):
            state, rest = _fraction(state)
            rest *= completions[level, tracked]
            chosen = 0
            for group in range(sizes[level]):
                bits = group_bits[level, group]
                ways = 0.0 if bits & tracked else completions[level + 1, tracked | bits]
                if ways:
                    chosen = group
                    rest -= chances[level, group] * ways
                    if rest < 0:
                        break
            state, rest = _fraction(state)
            place = starts[level, chosen]
            while place + 1 < starts[level, chosen + 1] and running[level, place] <= rest:
                place += 1
            hand = deals[count, level] = hands[level, place]
            if masks[hand] & used:
                break
            used |= masks[hand]
            tracked |= group_bits[level, chosen]
        else:
            count += 1
    return state, count
