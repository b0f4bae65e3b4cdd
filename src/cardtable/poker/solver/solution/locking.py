"""From a spot's locks to the mix of every hand at every locked decision.

A lock by share names no hands. They are ranked once, by what each action is worth to them while
that point is still free, and those that lose least by the change move first. The ranges that get
there shift as the rest is solved again, so the line through that ranking is drawn afresh.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardtable.cards import CARDS
from cardtable.poker.odds.combos import CARD_MASKS, COUNT, MASKS
from cardtable.poker.solver.shares import shares
from cardtable.poker.solver.solution.solved import solved_board
from cardtable.poker.solver.spots.locks import NodeLock, weights_of
from cardtable.poker.solver.spots.spot import Spot
from cardtable.poker.solver.traversal.cfr import BoardCards, Solver, unblocked
from cardtable.poker.solver.traversal.locked import LockedMix
from cardtable.poker.solver.tree.betting import next_starts
from cardtable.poker.solver.tree.lines import ANY_CARD, action_name
from cardtable.support.kernels.arrays import Floats

_BLUR = 0.005  # Of the pot. Hands whose losses differ by less move together.
_SELDOM = 1e-3  # The least part that any action is taken to have in a hand's mix.
_SURE = 40.0  # A lead in score at which the other side's chance is nothing.
_ROUNDS = 200


class _Taken(NamedTuple):
    cards: BoardCards
    node: int
    action: int


@dataclass
class LockedPoint:
    """A lock on one board."""

    lock: NodeLock
    cards: BoardCards
    node: int
    path: tuple[_Taken, ...]
    actions: Sequence[str]
    scores: Floats | None = None  # By action and combination, once the hands are ranked.

    @property
    def is_ready(self) -> bool:
        return not self.lock.shares or self.scores is not None

    def rank_hands(self, solver: Solver) -> None:
        branch = solver.branches[len(self.cards)][self.node]
        player, pot = branch.position.player, solver.payouts.pot_worth(branch.position.paid)
        board = solved_board(solver, self.cards)
        own, values = board[player], board[player].values[branch.children] / pot
        if not np.isfinite(values).any():  # Nobody comes here, so go by the hands' strength.
            equity = shares([*solver.board, *self.cards], own.hands, board[1 - player].hands)
            values = np.outer(range(len(values)), equity.sum(axis=1) / max(equity.shape[1], 1))
        self.scores = np.zeros((len(self.actions), COUNT))
        habit = np.log(own.mixes[branch.children] + _SELDOM)
        self.scores[:, own.hands] = np.nan_to_num(values) / _BLUR + habit

    def mix(self, solver: Solver) -> LockedMix:
        """For the ranges that the solver's strategies now bring here."""
        hands, none = self.lock.hands, np.zeros(COUNT)
        fixed = np.array([weights_of(hands[a]) if a in hands else none for a in self.actions])
        fixed /= np.maximum(fixed.sum(axis=0), 1)
        free = np.array([self.lock.is_free(action) for action in self.actions])
        if self.scores is None:
            return LockedMix(fixed, free)
        player = solver.branches[len(self.cards)][self.node].position.player
        held = solver.hands(self.cards, player)
        left, moved = 1 - fixed[:, held].sum(axis=0), [*map(self.actions.index, self.lock.shares)]
        scores, wanted = self.scores[moved][:, held], [*self.lock.shares.values()]
        mass = self._chances(solver, player)[held] * left
        if free.any():
            scores = np.vstack([scores, np.logaddexp.reduce(self.scores[free][:, held])])
            wanted.append(max(mass.sum() - sum(wanted), 0))
        if mass.sum() > 0:
            parts = shared_out(scores, mass, np.array(wanted) * mass.sum() / sum(wanted))
            fixed[np.array(moved)[:, None], held] = parts[: len(moved)] * left
        return LockedMix(fixed, free)

    def _chances(self, solver: Solver, player: int) -> Floats:
        """Of each hand being the one that is held here."""
        dealt = CARD_MASKS[list(self.cards)].sum()
        weights = solver.weights * (MASKS & dealt == 0)
        reach = weights.copy()
        for cards, node, action in self.path:
            actor = solver.branches[len(cards)][node].position.player
            reach[actor] *= solver.strategy(cards, node)[action]
        # Where a player never comes, their whole range stands in.
        reach = np.where(reach.sum(axis=1, keepdims=True) > 0, reach, weights)
        chances = reach[player] * unblocked(reach[1 - player])
        if not chances.any():
            chances = weights[player]
        return np.asarray(chances / (chances.sum() or 1))


def locked_points(spot: Spot, solver: Solver) -> list[LockedPoint]:
    """Those with shorter lines come first. A lock that names a card counts before `any`."""
    points: dict[tuple[BoardCards, int], LockedPoint] = {}
    for lock in sorted(spot.locks, key=lambda each: -each.line.count(ANY_CARD)):
        points |= {(p.cards, p.node): p for p in _points_of(lock, solver, spot.per_unit)}
    return sorted(points.values(), key=lambda point: len(point.lock.line))


def shared_out(scores: Floats, mass: Floats, wanted: Floats) -> Floats:
    """Each hand's part in each row, so that the rows get the `wanted` amounts of the hands' `mass`.

    Every row has a price that is added to its scores, and hands go where that is highest. Setting
    the prices one after another is Sinkhorn's method for the cheapest way to move a mass.
    """
    priced = scores.copy()
    for _ in range(_ROUNDS if len(scores) > 1 else 0):
        for row in range(len(scores)):
            lead = priced[row] - np.logaddexp.reduce(np.delete(priced, row, axis=0))
            priced[row] += _price(lead, mass, wanted[row])
            if len(scores) == 2:
                break
        if np.abs(_parts(priced) @ mass - wanted).max() < 1e-4 * mass.sum():
            break
    return _parts(priced)


def _parts(priced: Floats) -> Floats:
    return np.asarray(np.exp(priced - np.logaddexp.reduce(priced)))


def _price(lead: Floats, mass: Floats, wanted: float) -> float:
    low, high = -lead.max() - _SURE, -lead.min() + _SURE
    if not 1e-9 < wanted / mass.sum() < 1 - 1e-9:
        return float(low if wanted < mass.sum() / 2 else high)
    while high - low > 1e-5:
        middle = (low + high) / 2
        taken = mass @ (1 + np.tanh((lead + middle) / 2)) / 2
        low, high = (middle, high) if taken < wanted else (low, middle)
    return float(low)


def _points_of(lock: NodeLock, solver: Solver, per_unit: int) -> Iterator[LockedPoint]:
    """The betting is the same on every board, so it is walked once."""
    level, node, path, named = 0, 0, [], []

    def actions() -> list[str]:
        branches = solver.branches[level]
        return [action_name(branches[child], per_unit) for child in branches[node].children]

    for step in lock.line:
        if names := actions():
            path.append((level, node, names.index(step)))
            node = solver.branches[level][node].children[names.index(step)]
        else:
            named.append(step)
            level, node = level + 1, next_starts(solver.branches[level])[node]
    for board in solver.dealings[level].cards:
        cards = board[len(solver.board) :]
        if all(name in (ANY_CARD, str(CARDS[c])) for name, c in zip(named, cards, strict=True)):
            taken = tuple(_Taken(cards[:street], *rest) for street, *rest in path)
            yield LockedPoint(lock, cards, node, taken, actions())
