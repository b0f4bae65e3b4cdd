"""The hands that the betting suggests. A range is a weight for each of the 1,326 combinations."""

import random
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cardtable.cards import Card
from cardtable.games.poker.bots.expert.habits import Frequencies, Habits, situation
from cardtable.games.poker.bots.expert.replies import LikelyReply, places_in, reply_by
from cardtable.games.poker.bots.expert.showdowns import (
    Holdings,
    Imagined,
    deal_showdowns,
    rate_hands,
)
from cardtable.games.poker.bots.expert.starting import StartingRanges, standings
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import (
    Moment,
    all_in,
    called_pot,
    called_total,
    on_this_street,
    raise_size,
    rivals,
    seat_to_act,
)
from cardtable.poker.hands.lookup import card_sums, lookup
from cardtable.poker.odds.combos import CELL, COUNT, HIGH, LOW, MASKS, number_of
from cardtable.support.kernels.arrays import Floats, Ints
from cardtable.support.kernels.generator import state_from

# By situation: how often an ordinary player raises, and its odds of folding beside the odds that
# would make a bluff break even.
_ORDINARY = {
    "no bet": (0.38, 0.0),
    "bet into": (0.1, 0.9),
    "bet into again": (0.08, 0.75),
    "raised back": (0.12, 0.5),
}
_CONTINUING, _LEADING = 0.55, 0.12  # Bets by the last street's raiser, and bets before it speaks.

_RUNOUTS = 24
_COMBOS = Holdings(lookup().keys[HIGH] + lookup().keys[LOW], MASKS)


class _Strengths(NamedTuple):
    by_hand: Floats  # As it stands and as it may become.
    best_first: Ints


class Ranges:
    """What each seat may hold, as the others see it, after the actions that it has followed."""

    def __init__(self, players: int, habits: Mapping[int, Habits]) -> None:
        self.starting, self._habits = StartingRanges(players, habits), habits
        self._since_the_flop = np.ones((players, COUNT))

    def follow(self, moment: Moment) -> None:
        view, action = moment.view, moment.acted.action
        if not view.board:
            self.starting.follow(moment)
        elif action.kind != "fold":
            # A bet beyond the pot comes from fewer hands.
            rarity = max(raise_size(view, action.amount), 1) ** -0.5
            chances = self.reply(view, rarity=rarity).chances_of(action.kind)
            self._since_the_flop[moment.acted.seat] *= chances / chances.max()

    def weights(self, seat: int, board: Sequence[Card]) -> Floats:
        weights = self.starting.weights[seat, CELL] * self._since_the_flop[seat]
        return np.asarray(weights * (MASKS & card_sums(board).mask == 0))

    def ordinary(self, view: PokerView) -> Frequencies:
        if not view.board:
            return self.starting.ordinary(view)
        raising, odds = _ORDINARY[situation(view)]
        raised_by = [acted.seat for acted in view.history if acted.action.kind == "raise"]
        if not view.to_call and raised_by:
            waiting = {*rivals(view)} - {acted.seat for acted in on_this_street(view)}
            is_raiser, is_before = raised_by[-1] == view.seat, raised_by[-1] in waiting
            raising = _CONTINUING if is_raiser else _LEADING if is_before else raising
        crowd = len(rivals(view)) ** 0.5
        # The odds stop growing at about twice the pot: whoever calls that would call more.
        price = min(view.to_call / max(called_pot(view), 1), 0.4)
        odds *= crowd * price / (1 - 2 * price)
        return Frequencies(raising / crowd * (all_in(view) > called_total(view)), odds / (1 + odds))

    def reply(
        self, view: PokerView, hands: Ints | slice = slice(None), rarity: float = 1
    ) -> LikelyReply:
        """Once there is a board."""
        habits, (strengths, order) = self._habits[seat_to_act(view)], _ranked(view.board)
        places = places_in(self.weights(seat_to_act(view), view.board), order)
        # A hand that is strong on any reckoning is played as one, even in a range of monsters.
        places = np.minimum(places, 4 * (1 - strengths))[hands]
        raising, folding = habits.frequencies(view, self.ordinary(view))
        return reply_by(places, Frequencies(raising * rarity, folding), habits.bluffing)


def strength(hand: Sequence[Card], board: tuple[Card, ...]) -> float:
    """From 0 to 1: about the share of all hands that this one is ahead of."""
    return float(_ranked(board).by_hand[number_of(hand)])


def showdowns(
    hand: Sequence[Card],
    board: tuple[Card, ...],
    ranges: Sequence[Floats],
    count: int,
    rng: random.Random,
) -> tuple[Ints, Ints]:
    """By opponent and deal: its hand, and -1, 0 or 1 as it loses to `hand`, ties or wins."""
    totals = np.cumsum([np.arange(COUNT) == number_of(hand), *ranges], axis=1)
    dealt = Imagined(*np.empty((2, len(totals), count), np.int64))
    state, more = state_from(rng.getrandbits(64)), 5 - len(board)
    deal_showdowns(state, lookup(), _COMBOS, card_sums(board), more, totals / totals[:, -1:], dealt)
    return dealt.hands[1:], np.sign(dealt.values[1:] - dealt.values[0])


@lru_cache(maxsize=64)
def _ranked(board: tuple[Card, ...]) -> _Strengths:
    if board:
        now, later = np.zeros((2, COUNT))
        sums, more = card_sums(board), 5 - len(board)
        rate_hands(sums.mask, lookup(), _COMBOS, sums, 0, 1, now)
        rate_hands(sums.mask, lookup(), _COMBOS, sums, more, _RUNOUTS if more else 1, later)
        strengths = 0.4 * np.sqrt(now) + 0.6 * np.sqrt(later)
    else:
        strengths = 1 - standings()[CELL]
    return _Strengths(strengths, np.argsort(-strengths, kind="stable"))
