"""Independent trials of two-card ranges: how their hands are dealt, and in what batches.

Players with any two cards are dealt last, from the deck, since whatever the others hold leaves
them equally many hands. At a crowded table a deal of the ranges can cost as much as a hundred
showdowns. Unless a number of trials is asked for, each is then run out on many boards, and the
trials are limited.
"""

import threading
from math import comb
from typing import Protocol

import numpy as np

from cardtable.poker.hands.lookup import lookup, u64
from cardtable.poker.odds import combos
from cardtable.poker.odds.calculation import MOST_TRIALS
from cardtable.poker.odds.of_ranges.picking import Picking
from cardtable.poker.odds.of_ranges.trials import setting_for, show_down
from cardtable.poker.odds.question import EquityQuestion, Showdowns
from cardtable.support.kernels.arrays import Bits, Shorts
from cardtable.support.kernels.generator import state_from
from cardtable.support.seeds import derive

_BATCH = 100_000
_TRIES_AT_A_TIME = 30_000

_CROWD = 7  # Players, if their ranges mostly collide.
_CROWDED_BATCHES = 150
_MOST_BOARDS = {5: 32, 2: 16, 1: 8, 0: 1}  # By the cards to come.

# Seconds on one core. They are constants, so that the answer is the same on every machine.
_CROWDED_SECONDS = 0.6
_LARGEST_TABLE_SHARE = 0.5  # Of those seconds.
_A_PICK = 4e-9
_A_TRACKED_PICK = {14: 60e-9, 20: 160e-9}  # By the number of cards tracked.
_A_PLAYER_ON_A_BOARD = 7e-9
_TOO_SLOW_A_DEAL = 50e-6  # Then the largest table is worth making.


class _Dealing(Protocol):
    def deal(self, state: Bits, deals: Shorts, tries: int) -> tuple[Bits, int]: ...


class Sampler:
    def __init__(self, question: EquityQuestion, in_a_hurry: bool) -> None:
        self._question, self._tables = question, lookup(question.variant)
        self.stopped = threading.Event()
        sure = [hands[0] for hands in question.hands if len(hands) == 1]
        gone = question.gone | combos.MASKS[sure].sum()
        self._deck = np.flatnonzero(combos.CARD_MASKS & gone == 0).astype(np.uint8)
        self._ranged = [p for p in question.fewest_first if not self._holds_anything(p)]
        seats = self._ranged + [p for p in range(question.players) if p not in self._ranged]
        self._setting = setting_for(question, seats)
        self.batch, self.most_trials, self.boards = _BATCH, MOST_TRIALS, 1
        self._dealing = self._choose_dealing(in_a_hurry) if self._ranged else None
        self.sample(0, range(1))  # Compiled here, where Ctrl-C can reach it.

    def sample(self, seed: int, trials: range) -> Showdowns:
        deals, dealt = np.zeros((len(trials), len(self._ranged)), np.uint16), 0
        state = state_from(derive(seed, "equity", trials.start))
        while self._dealing and dealt < len(deals) and not self.stopped.is_set():
            state, count = self._dealing.deal(u64(state), deals[dealt:], _TRIES_AT_A_TIME)
            dealt += count
        if self.stopped.is_set():
            return Showdowns.empty(self._question.players)
        if self.boards > 1:
            deals = deals.repeat(self.boards, axis=0)
        return show_down(self._tables, self._setting, self._deck, deals, u64(state))

    def _holds_anything(self, player: int) -> bool:
        weights = self._question.weights[player, self._question.hands[player]]
        return len(weights) == comb(len(self._deck), 2) and weights.min() == weights.max()

    def _choose_dealing(self, in_a_hurry: bool) -> _Dealing:
        dealing: _Dealing = Picking(self._question, self._ranged)
        success = self._success(dealing, 20_000)
        if in_a_hurry and self._question.players >= _CROWD and success < 0.25:
            return self._for_a_crowd(dealing, success)
        if success > 0.02:
            return dealing
        from cardtable.poker.odds.of_ranges.tracking import TRACKED, Tracking

        for count in TRACKED:
            dealing = Tracking(self._question, self._ranged, count)
            if (success := self._success(dealing, 2_000)) > 0.3:
                break
        self.batch = max(100, int(success * _BATCH / 5))
        return dealing

    def _for_a_crowd(self, dealing: _Dealing, success: float) -> _Dealing:
        """The quickest way to deal, and as many trials as it gives in the time allowed."""
        seconds = len(self._ranged) * _A_PICK / max(success, 1e-6)
        allowed = _CROWDED_SECONDS
        for count, a_pick in _A_TRACKED_PICK.items():
            if success > 0.02 or (count == 20 and seconds < _TOO_SLOW_A_DEAL):
                break
            from cardtable.poker.odds.of_ranges.tracking import Tracking

            tracking = Tracking(self._question, self._ranged, count)
            allowed *= 1 - _LARGEST_TABLE_SHARE * (count == 20)
            tracked = len(self._ranged) * a_pick / max(self._success(tracking, 10_000), 1e-5)
            if tracked < seconds:
                dealing, seconds = tracking, tracked
        a_board = self._question.players * _A_PLAYER_ON_A_BOARD
        # The boards are most of a trial's variance, and are given about as long as its deal.
        self.boards = min(_MOST_BOARDS[self._question.to_come], max(4, round(seconds / a_board)))
        trials = allowed / (seconds + self.boards * a_board)
        self.batch = max(10, round(trials / _CROWDED_BATCHES))
        self.most_trials = self.batch * _CROWDED_BATCHES
        return dealing

    def _success(self, dealing: _Dealing, tries: int) -> float:
        deals = np.zeros((tries, len(self._ranged)), np.uint16)
        return dealing.deal(u64(0), deals, tries)[1] / tries
