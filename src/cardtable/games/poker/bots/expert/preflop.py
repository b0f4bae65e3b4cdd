"""A decision before the flop, weighed over every class of hand that each opponent may hold."""

from functools import cache, partial

import numpy as np

from cardtable.games.poker.bots.expert.prospects import brought_to, has_a_say, pots_won
from cardtable.games.poker.bots.expert.starting import (
    StartingRanges,
    playability,
    realised,
    usual_total,
)
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import (
    Moment,
    acts_after,
    all_in,
    called_total,
    reach,
    rivals,
    seat_to_act,
    turn_of,
)
from cardtable.poker.odds.combos import CELL, number_of
from cardtable.poker.solver.preflop.classes import matchups
from cardtable.support.kernels.arrays import Flags, Floats


class Preflop:
    """Arrays are by rival, and then by which of them stay in."""

    def __init__(self, view: PokerView, ranges: StartingRanges, is_fixed_limit: bool) -> None:
        self._view, self._ranges, self._is_fixed_limit = view, ranges, is_fixed_limit
        self._me, self._rivals = seat_to_act(view), rivals(view)
        self._class = int(CELL[number_of(view.hand)])

    def chips_by(self, total: int) -> float:
        """Beside folding, of bringing the bet to `total`, by a check, a call or a raise."""
        view, ranges, added = self._view, self._ranges, total - self._view.bets[self._me]
        table, before = brought_to(view, total), ranges.weights[self._me].copy()
        ranges.follow(Moment(view, table.history[-1]))
        turns = [turn_of(table, seat) for seat in self._rivals]
        answers: list[Floats] = list(np.array([*map(self._answers, turns)]).T)
        calls, call_equity, raises, raise_equity = answers
        ranges.weights[self._me] = before

        stays, calling = _subsets(len(turns)), np.minimum(calls / (1 - raises + 1e-12), 1)[:, None]
        chances = np.where(stays, calling, 1 - calling).prod(axis=0)
        chips, unraised = 0.0, 1.0
        for row, turn in enumerate(turns):
            if raises[row]:  # Then the hand calls or gives up, whichever does better.
                higher = total + view.big_blind if self._is_fixed_limit else usual_total(turn)
                higher = min(max(higher, total), reach(view, self._me))
                is_raiser = np.arange(len(turns)) == row
                still = is_raiser | [not view.stacks[seat] for seat in self._rivals]
                equities = np.asarray(np.where(is_raiser, raise_equity, call_equity))
                called = float(self._chips(higher, still[:, None], equities)[0])
                chips += unraised * raises[row] * max(called, -added)
                unraised *= 1 - raises[row]
        return float(chips + unraised * chances @ self._chips(total, stays, call_equity))

    def _answers(self, turn: PokerView) -> list[float]:
        """The chance of a call and the hand's equity then, and the same for a raise."""
        chance = matchups().met[self._class]
        equity = matchups().shares[self._class] / chance
        held = chance * self._ranges.weights[seat_to_act(turn)]
        stays, raises = self._ranges.reply(turn) if has_a_say(turn) else (1.0, 0.0)
        answers = []
        for part in held * (stays - raises), held * raises:
            answers += [part.sum() / held.sum(), (part + 1e-12 * held) @ equity]
            answers[-1] /= (part + 1e-12 * held).sum()
        return answers

    def _chips(self, total: int, stays: Flags, equity: Floats) -> Floats:
        view, count = self._view, np.maximum(stays.sum(axis=0), 1)
        won = pots_won(view, total, stays, partial(_share, equity))
        most = (stays * [[reach(view, seat)] for seat in self._rivals]).max(axis=0)
        pot = view.pot + (count + 1) * total - view.bets[self._me] - called_total(view)
        depth = (np.minimum(most, all_in(view)) - total) / np.maximum(pot, 1)
        later = stays[[acts_after(view, seat, self._me) for seat in self._rivals]]
        is_last = np.asarray(~later.any(axis=0))
        if self._is_fixed_limit:
            depth = np.minimum(depth, 2)
        kept = realised(equity @ stays / count, playability()[self._class], is_last, depth)
        return won * kept - (total - view.bets[self._me])


def _share(equity: Floats, stays: Flags) -> Floats:
    """Against several, the odds against the hand add up, which is close to the true figure."""
    return np.asarray(1 / (1 + (1 / equity - 1) @ stays))


@cache
def _subsets(count: int) -> Flags:
    """The empty one comes first."""
    return np.asarray(np.arange(2**count) >> np.arange(count)[:, None] & 1 == 1)
