"""Solving again from a point, for a rare line, a size that the tree lacks, or a river not kept.

The ranges at the point are taken as given, which Brown and Sandholm (2017) call unsafe subgame
solving. After an action that is hardly ever taken there is no range to take. Then the player
must take it with a few hands, and chooses them while the other learns to answer. A hand that stays
out keeps what the solution gave it, as in the gadget of Burch, Johanson and Bowling (2014).
"""

import logging
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from cardtable.cards import spell
from cardtable.poker.odds.combos import COUNT, MASKS, RENAMED, RENAMED_CARDS
from cardtable.poker.odds.question import mask_of
from cardtable.poker.solver.solution.attempt import Attempt
from cardtable.poker.solver.solution.cursor import Cursor
from cardtable.poker.solver.spots.spot import Spot, as_weights, can_meet
from cardtable.poker.solver.traversal.cfr import Solver, unblocked
from cardtable.poker.solver.tree.lines import ANY_CARD
from cardtable.support.kernels.arrays import Floats

ASSUMED_SHARE = 0.05  # Of the player's hands.

_TRACE = 1e-9  # The weight of a hand that does not come here, so that it still gets a strategy.
_CHOOSING = 64  # Iterations.
_SLOW = 2**24  # Bytes of a tree that is worth a word before it is solved.


def is_possible(point: Cursor) -> bool:
    """Could the first ranges hold two hands on this board?"""
    return can_meet(_held(point))


@dataclass(frozen=True)
class SolvingAgain:
    accuracy: float
    workers: int | None

    def from_ranges(self, point: Cursor, added: int = 0) -> Cursor:
        """`added` is one more total that may be bet or raised to there."""
        attempt = self._attempt(replace(_spot_at(point, point.weights), added=added))
        if not is_possible(point):  # There is a tree to walk, but no hand to walk it with.
            return Cursor.at_root(attempt.unsolved())
        attempt.run()
        return Cursor.at_root(attempt.solved())

    def with_assumed_range(self, before: Cursor, action: int) -> Cursor:
        player, point = before.position.player, before.play(action)
        attempt = self._attempt(_spot_at(point, before.weights))
        attempt.put_locks_on()
        own = before.holdings[player]
        # The action's price is the same for every hand, so it changes nobody's place in the queue.
        taking = _choose_hands(attempt.solver, player, own.ev, point.pot_worth)
        weights = np.array(attempt.spot.weights)
        weights[player] *= taking
        attempt.reweigh(_floored(weights, _held(point)))
        attempt.reach(attempt.accuracy)
        return Cursor.at_root(attempt.solved())

    def _attempt(self, spot: Spot) -> Attempt:
        # A river takes a moment, so it may as well be exact.
        accuracy = min(self.accuracy, 0.002) if len(spot.cards) == 5 else self.accuracy
        attempt = Attempt.at(spot, accuracy, self.workers)
        if attempt.solver.memory() > _SLOW:
            logging.getLogger("cardtable").info("Solving again on %s...", spot.board)
        return attempt


def _spot_at(point: Cursor, weights: Floats) -> Spot:
    spot, held = point.solved.spot, _held(point)
    board = sorted(map(int, point.board))
    # Rounding leaves hands that differ only in suit a little apart, which would hide that.
    alike = [n for n in point.solved.symmetries if sorted(RENAMED_CARDS[n, board]) == board]
    weights = weights[:, RENAMED[alike]].max(axis=1)
    weights = np.where(weights.any(axis=1, keepdims=True), weights, held)
    if not can_meet(weights, 1e-4):
        weights = held
    widest_first = sorted(spot.locks, key=lambda lock: -lock.line.count(ANY_CARD))
    locks = {ahead.line: ahead for lock in widest_first if (ahead := lock.after(point.line))}
    return replace(
        spot,
        board=spell(point.board),
        weights=as_weights(_floored(weights, held)),
        locks=tuple(locks.values()),
        start=point.position,
        added=0,
    )


def _held(point: Cursor) -> Floats:
    is_open = MASKS & mask_of(point.board) == 0
    return np.asarray((np.array(point.solved.spot.weights) > 0) & is_open, float)


def _floored(weights: Floats, held: Floats) -> Floats:
    return np.asarray(np.maximum(weights, _TRACE * weights.max(axis=1, keepdims=True)) * held)


def _choose_hands(solver: Solver, player: int, elsewhere: Floats, pot: float) -> Floats:
    """By combination, how often it comes here. Each turn moves it toward what then pays best."""
    ranges, hands = solver.weights, solver.hands((), player)
    met = unblocked(ranges[1 - player])
    chances = ranges[player] * met / (ranges[player] @ met)
    taking, mean, last = np.full(COUNT, ASSUMED_SHARE), np.zeros(COUNT), np.zeros(COUNT)
    for done in range(_CHOOSING):
        weights = ranges.copy()
        weights[player] *= taking / ASSUMED_SHARE
        solver.reweigh(weights)
        mean += (taking - mean) * (1 - (done / (done + 1)) ** 5)  # As the strategies are averaged.
        gains = np.zeros(COUNT)
        gains[hands] = solver.learn()[player] / np.maximum(met[hands], 1e-4 * met.max())
        gains = ((gains - elsewhere) / pot)[RENAMED[list(solver.renamings)]].min(axis=0)
        step = 4 * ASSUMED_SHARE * (2 * gains - last if done else gains)
        taking, last = _within_share(taking + step, chances), gains
    return mean


def _within_share(wishes: Floats, chances: Floats) -> Floats:
    """The nearest chances that take just the assumed share of the hands."""
    low, high = -wishes.max(), 1 - wishes.min()
    for _ in range(40):
        middle = (low + high) / 2
        is_short = chances @ np.clip(wishes + middle, 0, 1) < ASSUMED_SHARE
        low, high = (middle, high) if is_short else (low, middle)
    return np.asarray(np.clip(wishes + high, 0, 1))
