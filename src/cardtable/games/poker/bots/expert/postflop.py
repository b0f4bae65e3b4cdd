"""A decision once there is a board, weighed by one round of betting."""

import random
from functools import partial

import numpy as np

from cardtable.games.poker.bots.expert.prospects import brought_to, has_a_say, pots_won
from cardtable.games.poker.bots.expert.ranges import Ranges, showdowns
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import (
    acts_after,
    all_in,
    reach,
    rivals,
    seat_to_act,
    turn_of,
)
from cardtable.support.kernels.arrays import Flags, Floats, Ints

_RERAISE = 0.8  # Of the pot: what an opponent is expected to raise by.
_STAYING = 0.5  # The share of the other callers who call that too.
_POSITION = 0.07  # Acting last adds this part to a hand's share, and acting first takes it off.
_LEVERAGE = 0.6  # How much later bets add to the share of a favourite, and take from an outsider.
_PAID_OFF = 0.8  # A very strong hand also wins a part of the stacks, however small the pot is now.


class Postflop:
    """Every action is tried in the same deals. Arrays are by rival, and then by deal."""

    def __init__(
        self, view: PokerView, ranges: Ranges, is_fixed_limit: bool, deals: int, rng: random.Random
    ) -> None:
        self._view, self._ranges, self._is_fixed_limit = view, ranges, is_fixed_limit
        self._me, self._rivals = seat_to_act(view), rivals(view)
        weights = [ranges.weights(seat, view.hand + view.board) for seat in self._rivals]
        self._hands, self._results = showdowns(view.hand, view.board, weights, deals, rng)
        self._lots = np.random.default_rng(rng.getrandbits(64)).random(self._hands.shape)

    def chips_by(self, total: int) -> float:
        """Beside folding, of bringing the bet to `total`, by a check, a call or a raise."""
        view, added = self._view, total - self._view.bets[self._me]
        stays, raises = self._replies(total)
        raised = np.asarray(raises.any(axis=0))
        chips = self._chips(total, stays, ~raised)
        if raised.any():  # Then the hand calls or gives up, whichever does better on the whole.
            pot = view.pot + added + min(total, all_in(view)) - max(view.bets)
            step = max(total - max(view.bets), view.big_blind)
            higher = total + (step if self._is_fixed_limit else _RERAISE * max(pot, view.pot))
            is_all_in = np.array([[reach(view, seat) <= total] for seat in self._rivals])
            still = stays & (raises | is_all_in | (self._lots < _STAYING))
            higher = min(higher, reach(view, self._me))
            chips[raised] = max(self._chips(higher, still, raised)[raised].mean(), -added)
        return float(chips.mean())

    def _replies(self, total: int) -> tuple[Flags, Flags]:
        """Who stays in, and who of those raises."""
        table = brought_to(self._view, total)
        stays, raises = np.ones_like(self._results, bool), np.zeros_like(self._results, bool)
        for row, seat in enumerate(self._rivals):
            if has_a_say(turn := turn_of(table, seat)):
                reply = self._ranges.reply(turn, self._hands[row])
                stays[row], raises[row] = self._lots[row] < reply
        return stays, raises

    def _chips(self, total: float, stays: Flags, deals: Flags) -> Floats:
        """By deal, though the later streets are judged by the chosen `deals` alone."""
        won = pots_won(self._view, total, stays, partial(_share, self._results))
        called = stays.any(axis=0)
        if (called & deals).any():
            kept, gained = self._later(total, stays[:, called & deals], called & deals)
            won[called] = kept * won[called] + gained
        return won - (total - self._view.bets[self._me])

    def _later(self, total: float, stays: Flags, deals: Flags) -> tuple[float, float]:
        """Through the later streets: the part of its equity that the hand keeps, and more chips."""
        view, behind = self._view, all_in(self._view) - total
        if view.street == "river" or behind <= 0:
            return 1.0, 0.0
        callers = float(stays.sum(axis=0).mean())
        against_one: float = float(_share(self._results[:, deals], stays).mean()) ** (1 / callers)
        later = stays[[acts_after(view, seat, self._me) for seat in self._rivals]]
        is_last = float((~later.any(axis=0)).mean())
        depth = min(1.0, behind / max(view.pot + 2 * (total - view.bets[self._me]), 1))
        to_come = (0.6 if view.street == "turn" else 1) * (0.5 if self._is_fixed_limit else 1)
        edge = _LEVERAGE * (against_one - 0.6) + _POSITION * (2 * is_last - 1)
        gained = _PAID_OFF * max(against_one - 0.78, 0) * min(behind, 5 * view.pot * to_come)
        return 1 + depth * to_come * edge, gained


def _share(results: Ints, stays: Flags) -> Floats:
    """By deal: the hand's share of a pot that those who stay contest."""
    is_beaten = (stays & (results > 0)).any(axis=0)
    return np.asarray(~is_beaten / (1 + (stays & (results == 0)).sum(axis=0)))
