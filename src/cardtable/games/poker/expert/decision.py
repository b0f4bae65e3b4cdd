"""What calling and raising are worth in chips, beside folding now."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from cardtable.games.poker.events import PokerView
from cardtable.games.poker.expert.habits import Habits, Ledger
from cardtable.games.poker.expert.ranges import LikelyHands, showdowns
from cardtable.games.poker.expert.starting import short_shove_share
from cardtable.support.arrays import Flags, Floats, Ints

_RERAISE = 0.8  # Of the pot: what an opponent is expected to raise by.
_POSITION = 0.07  # Acting last adds this part to a hand's share, and acting first takes it off.
_LEVERAGE = 0.6  # How much later bets add to the share of a favourite, and take from an outsider.
_CAUTION = 0.04  # The ranges are guesses, so each chip raised must earn this much.


@dataclass(frozen=True)
class Prospect:
    """`equity` is against the `callers`, if any, and `folds` is the chance that there are none."""

    chips: float
    equity: float
    callers: float
    folds: float


class Decision:
    """One decision. Every action is tried in the same deals from the opponents' ranges.

    Arrays are by opponent, then by deal.
    """

    def __init__(
        self,
        view: PokerView,
        habits: Mapping[int, Habits],
        is_fixed_limit: bool,
        samples: int,
        rng: random.Random,
    ) -> None:
        self._view, self._is_fixed_limit = view, is_fixed_limit
        self._me = view.seat or 0
        self._rivals = [s for s in range(view.players) if s != self._me and not view.folded[s]]
        ranges = {seat: LikelyHands(habits[seat], view.hand + view.board) for seat in self._rivals}
        self._ledger = Ledger()
        for place, moment in enumerate(self._ledger.replay(view)):
            if moment.seat not in ranges:
                continue
            if share := short_shove_share(view, place):
                ranges[moment.seat].narrow_to_shove(moment, share)
            else:
                ranges[moment.seat].narrow(moment, view.board)
        self._ranges = [*ranges.values()]
        hands, self._results = showdowns(view.hand, view.board, self._ranges, samples, rng)
        self._places = [r.places(view.board)[h] for r, h in zip(self._ranges, hands, strict=True)]
        self._lots = np.random.default_rng(rng.getrandbits(64)).random((2, *hands.shape))
        self._bets = np.array([[view.bets[seat]] for seat in self._rivals], float)
        self._reach = self._bets + [[view.stacks[seat]] for seat in self._rivals]
        self._all_in = view.bets[self._me] + view.stacks[self._me]

    def equity(self) -> float:
        return float(_share(self._results, np.ones_like(self._results, bool)).mean())

    def prospect(self, total: int) -> Prospect:
        """Of bringing the bet on this street to `total`, by a check, a call or a raise."""
        view = self._view
        added = total - view.bets[self._me]
        stays, raises = self._replies(total)
        chips = self._chips(total, stays, np.ones(stays.shape[1], bool))
        raised = np.asarray(raises.any(axis=0))
        if raised.any():  # Then the hand calls or gives up, whichever does better on the whole.
            pot = view.pot + added + float(np.minimum(total, self._reach).max() - self._bets.max())
            step = max(total - max(view.bets), view.big_blind)
            higher = min(total + (step if self._is_fixed_limit else _RERAISE * pot), self._all_in)
            still = stays & (raises | (self._lots[0] < self._staying(price=0.3)))
            chips[raised] = max(self._chips(higher, still, raised)[raised].mean(), -added)
        called = stays.any(axis=0)
        equity = _share(self._results, stays)[called].mean() if called.any() else self.equity()
        risk = min(total, float(self._reach.max())) - view.bets[self._me] - view.to_call
        worth = float(chips.mean()) - _CAUTION * max(risk, 0)
        callers = float(stays.sum()) / max(int(called.sum()), 1)
        return Prospect(worth, float(equity), callers, 1 - float(called.mean()))

    def _replies(self, total: int) -> tuple[Flags, Flags]:
        """Who stays in, and who of those raises."""
        view = self._view
        is_raise = total > max(view.bets)
        spoken = {acted.seat for acted in view.history if acted.street == view.street}
        pot = view.pot + total - view.bets[self._me]
        stays, raises = np.ones_like(self._results, bool), np.zeros_like(self._results, bool)
        for row, (seat, held) in enumerate(zip(self._rivals, self._ranges, strict=True)):
            level = max(total, *view.bets)
            owed = min(level - view.bets[seat], view.stacks[seat])
            if not view.stacks[seat] or (seat in spoken and not owed):
                continue
            situation = self._ledger.situation(seat, view.street, is_raise)
            places, unmatched = self._places[row], max(total - view.bets[seat] - owed, 0)
            price = owed / max(pot - unmatched + owed, 1)
            stays[row] = self._lots[0, row] < held.stays(places, situation, price)
            if owed < view.stacks[seat] and total < self._all_in:
                raises[row] = stays[row] & (self._lots[1, row] < held.raises(places, situation))
        return stays, raises

    def _staying(self, price: float) -> Floats:
        """The chance of each hand calling a raise by another opponent."""
        street = self._view.street
        chances = [
            held.stays(places, self._ledger.situation(seat, street, raised=True), price)
            for seat, held, places in zip(self._rivals, self._ranges, self._places, strict=True)
        ]
        return np.where(self._reach > self._bets, chances, 1.0)

    def _chips(self, total: float, stays: Flags, deals: Flags) -> Floats:
        """By deal: the chips won if the betting stops at `total`, with side pots."""
        view, mine = self._view, self._view.bets[self._me]
        paid = np.minimum(np.where(stays, self._reach, self._bets), total)
        won, floor = np.zeros(stays.shape[1]), 0.0
        dead = view.pot - sum(view.bets)
        lost = [bet for seat, bet in enumerate(view.bets) if view.folded[seat]]
        for level in sorted({*np.minimum(self._reach, total).ravel().tolist(), total}):
            layer = dead + level - floor + (np.clip(paid, floor, level) - floor).sum(axis=0)
            layer += sum(min(max(bet, floor), level) - floor for bet in lost)
            won += layer * _share(self._results, stays & (self._reach >= level))
            dead, floor = 0, level
        called = stays.any(axis=0)
        if (called & deals).any():
            won[called] *= self._realised(total, stays[:, called & deals], called & deals)
        return won - (total - mine)

    def _realised(self, total: float, stays: Flags, deals: Flags) -> float:
        """How much of its equity the hand keeps through the betting on later streets."""
        view = self._view
        behind = min(self._all_in, float(self._reach.max())) - total
        if view.street == "river" or behind <= 0:
            return 1.0
        rivals = float(stays.sum(axis=0).mean())
        against_one: float = float(_share(self._results[:, deals], stays).mean()) ** (1 / rivals)
        order = [(seat - view.button - 1) % view.players for seat in (self._me, *self._rivals)]
        is_last = float((~stays[np.array(order[1:]) > order[0]].any(axis=0)).mean())
        depth = min(1.0, behind / max(view.pot + 2 * (total - view.bets[self._me]), 1))
        depth *= (0.7 if view.street == "turn" else 1) * (0.5 if self._is_fixed_limit else 1)
        return 1 + depth * (_LEVERAGE * (against_one - 0.6) + _POSITION * (2 * is_last - 1))


def _share(results: Ints, stays: Flags) -> Floats:
    """By deal: the hand's share of a pot that those who stay contest."""
    is_beaten = (stays & (results > 0)).any(axis=0)
    return np.asarray(~is_beaten / (1 + (stays & (results == 0)).sum(axis=0)))
