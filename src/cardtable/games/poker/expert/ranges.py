"""The hands that the betting suggests. A range is a weight for each of the 1,326 combinations."""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardtable.cards import Card
from cardtable.games.poker.expert.habits import BOARD_SIZES, Habits, Moment
from cardtable.games.poker.expert.showdowns import Dealt, Holdings, deal_showdowns, rate_hands
from cardtable.games.poker.expert.starting import standings
from cardtable.poker.lookup import card_sums, lookup
from cardtable.poker.showdown.combos import CELL, COUNT, HIGH, LOW, MASKS, NUMBER
from cardtable.poker.starting_hands import CHART
from cardtable.support.arrays import Floats, Ints
from cardtable.support.generator import state_from

_RUNOUTS = 24
_SLOW_PLAY = 0.25  # How often a hand good enough to raise does not.
_COMBOS = Holdings(lookup().keys[HIGH] + lookup().keys[LOW], MASKS)


class _Strengths(NamedTuple):
    by_hand: Floats  # As it stands and as it may become.
    best_first: Ints


class LikelyHands:
    """What one opponent may hold, narrowed by each of its actions."""

    def __init__(self, habits: Habits, seen: Sequence[Card]) -> None:
        self.habits = habits
        self.weights = (MASKS & card_sums(seen).mask == 0).astype(float)

    def narrow(self, moment: Moment, board: tuple[Card, ...]) -> None:
        places = self.places(board[: BOARD_SIZES[moment.street]])
        if moment.kind == "raise":
            # A bet beyond the pot comes from fewer hands.
            self.weights *= self.raises(places, moment.situation, max(moment.size, 1) ** -0.5)
        else:
            stays = self.stays(places, moment.situation, moment.price)
            self.weights *= stays * (1 - (1 - _SLOW_PLAY) * self.raises(places, moment.situation))
        self.weights /= self.weights.max()

    def narrow_to_shove(self, moment: Moment, ordinary: float) -> None:
        """A short stack has no smaller raise to make, so its all-in is no sign of a rare hand."""
        self.weights *= _best(self.places(()), self.habits.raising(moment.situation, ordinary))
        self.weights /= self.weights.max()

    def places(self, board: tuple[Card, ...]) -> Floats:
        """For each hand, the share of this range that is better."""
        strengths, order = _ranked(board)
        weights = self.weights[order]
        places = np.empty(COUNT)
        places[order] = (weights.cumsum() - weights / 2) / weights.sum()
        # A hand that is strong on any reckoning is played as one, even in a range of monsters.
        return np.minimum(places, 4 * (1 - strengths))

    def raises(self, places: Floats, situation: str, rarity: float = 1.0) -> Floats:
        often, bluffing = self.habits.raising(situation) * rarity, self.habits.bluffing
        return (1 - bluffing) * _best(places, often) + bluffing * often

    def stays(self, places: Floats, situation: str, price: float) -> Floats:
        folding = self.habits.folding(situation, price)
        return 1 - 0.98 * _best(1 - places, folding) if folding else np.ones(len(places))


def strength(hand: Sequence[Card], board: tuple[Card, ...]) -> float:
    """From 0 to 1: about the share of all hands that this one is ahead of."""
    return float(_ranked(board).by_hand[_number(hand)])


def showdowns(
    hand: Sequence[Card],
    board: tuple[Card, ...],
    ranges: Sequence[LikelyHands],
    count: int,
    rng: random.Random,
) -> tuple[Ints, Ints]:
    """By opponent and deal: its hand, and -1, 0 or 1 as it loses to `hand`, ties or wins."""
    totals = np.cumsum([np.arange(COUNT) == _number(hand), *(r.weights for r in ranges)], axis=1)
    dealt = Dealt(*np.empty((2, len(totals), count), np.int64))
    state, more = state_from(rng.getrandbits(64)), 5 - len(board)
    deal_showdowns(state, lookup(), _COMBOS, card_sums(board), more, totals / totals[:, -1:], dealt)
    return dealt.hands[1:], np.sign(dealt.values[1:] - dealt.values[0])


def _best(places: Floats, share: float) -> Floats:
    """Near 1 for the best `share` of a range and near 0 for the rest, with a soft edge."""
    edge = 0.004 + 0.25 * share * (1 - share)
    return 0.5 + 0.5 * np.tanh((share - places) / (2 * edge))


@lru_cache(maxsize=64)
def _ranked(board: tuple[Card, ...]) -> _Strengths:
    if board:
        now, later = np.zeros((2, COUNT))
        sums, more = card_sums(board), 5 - len(board)
        rate_hands(sums.mask, lookup(), _COMBOS, sums, 0, 1, now)
        rate_hands(sums.mask, lookup(), _COMBOS, sums, more, _RUNOUTS if more else 1, later)
        strengths = 0.4 * np.sqrt(now) + 0.6 * np.sqrt(later)
    else:
        strengths = 1 - np.array([standings()[name] for name in CHART])[CELL]
    return _Strengths(strengths, np.argsort(-strengths, kind="stable"))


def _number(hand: Sequence[Card]) -> int:
    return int(NUMBER[int(hand[0]), int(hand[1])])
