"""Heads-up hold'em in which the small blind goes all in or folds."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from cardtable.errors import InputError, real_number
from cardtable.poker.odds.combos import CELL, COUNT
from cardtable.poker.odds.of_ranges.preflop import BOARDS, boards_by_matchup
from cardtable.poker.ranges.starting_hands import CHART
from cardtable.support.discounts import discounts
from cardtable.support.kernels.arrays import Floats

DEEPEST = 1000  # Big blinds.

_ITERATIONS = 2000
_SIZES = np.bincount(CELL)  # Of the classes.


@dataclass(frozen=True)
class PushFoldHand:
    """How often a class of hand does each, and how many big blinds that makes beside folding."""

    hand: str
    push: float
    call: float
    push_gain: float
    call_gain: float


@dataclass(frozen=True)
class PushFold:
    """`push` and `call` are shares of all hands. `value` is the small blind's, in big blinds."""

    push: float
    call: float
    value: float
    exploitability: float
    hands: list[PushFoldHand]


class Matchups(NamedTuple):
    """By the classes of two players."""

    chance: Floats
    equity: Floats  # The first's.


@cache
def matchups() -> Matchups:
    won, lost, tied = boards_by_matchup() @ np.eye(len(CHART))[CELL]
    boards = won + lost + tied
    return Matchups(_SIZES[:, None] * boards / (BOARDS * COUNT * 1225), (won + tied / 2) / boards)


def push_or_fold(stack: float, ante: float) -> PushFold:
    stack, ante = real_number("the stack", stack), real_number("the ante", ante)
    if ante < 0:
        raise InputError(f"the ante cannot be below 0, as {ante:g} is")
    if not 1 + ante < stack <= DEEPEST:
        raise InputError(
            f"the stack is in big blinds, more than the big blind and the ante and at most "
            f"{DEEPEST:,}: not {stack:g}"
        )
    return solved_for(stack, 0.5 + ante, 1 + ante)


@lru_cache(maxsize=256)
def solved_for(stack: float, small: float, big: float, iterations: int = _ITERATIONS) -> PushFold:
    """`small` and `big` are what the two players lose by folding."""
    chance, equity = matchups()
    dealt = chance.sum(axis=1)
    called = chance * (stack * (2 * equity - 1) - big)  # The pusher's, beside taking the blind.

    def gains(player: int, other: Floats) -> Floats:
        """Of going all in, beside folding, times the chance of being asked."""
        return -(other @ called) if player else dealt * (big + small) + called @ other

    regrets, sums = np.zeros((2, 2, len(CHART))), np.zeros((2, len(CHART)))  # Folding comes first.
    plays, weight = np.full((2, len(CHART)), 0.5), 0.0
    for done in range(iterations):
        keep = discounts(done)
        for player, own in enumerate(regrets):
            gain = gains(player, plays[1 - player])
            own *= np.where(own > 0, keep.gains, keep.losses)
            own += [-plays[player] * gain, (1 - plays[player]) * gain]
            wishes = np.maximum(own, 0) + 1e-200
            plays[player] = wishes[1] / wishes.sum(axis=0)
        sums, weight = sums * keep.sums + plays, weight * keep.sums + 1

    push, call = plays = sums / weight
    both = np.array([gains(0, call), gains(1, push)])
    figures = np.vstack([plays.round(4), both / [dealt, push @ chance]]).T.tolist()
    return PushFold(
        push=float(push @ dealt),
        call=float(call @ dealt),
        value=float(push @ both[0] - small),
        exploitability=float((np.maximum(both, 0) - plays * both).sum() / 2),
        hands=[PushFoldHand(name, *own) for name, own in zip(CHART, figures, strict=True)],
    )
