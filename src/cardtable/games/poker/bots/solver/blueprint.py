"""Following a hand through the blueprint, before the flop and on it.

A real bet lies between two that the blueprint knows, and counts as some of each, by the
pseudo-harmonic mapping of Ganzfried and Sandholm (2013). So a hand is at several nodes at once.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from cardtable.games.poker.bots.solver.buckets import buckets
from cardtable.games.poker.bots.solver.mixes import Mix, purified, within_stacks
from cardtable.games.poker.bots.solver.tree import BIG_BLIND, DEPTHS, branches_for, rows_for
from cardtable.games.poker.rules.actions import CALL, CHECK, FOLD, Action
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import Moment, all_in, called_pot, called_total, raise_size
from cardtable.poker.odds.combos import COUNT
from cardtable.poker.solver.tree.betting import STREETS
from cardtable.support.kernels.arrays import Bytes, Floats

FILE = Path(__file__).parents[2] / "data" / "blueprint.npz"

# By street: what the smallest bet that the blueprint knows asks a player to call, beside the pot.
_LEAST_ODDS = (0.42, 0.24)

_buckets = lru_cache(maxsize=16)(buckets)


class Blueprint:
    """For one hand, with stacks of so many `big_blinds`."""

    def __init__(self, big_blinds: float) -> None:
        self._depth = min(DEPTHS, key=lambda depth: abs(math.log(depth / big_blinds)))
        self._branches = branches_for(self._depth)
        self._nodes = {0: 1.0}  # Each with its share.

    def mix(self, view: PokerView) -> Mix:
        """It is empty if the hand has gone where the blueprint cannot follow."""
        mix: Mix = defaultdict(lambda: np.zeros(COUNT))
        for node, share in self._open_nodes(view).items():
            for child, chances in self._chances(node, view).items():
                mix[self._real_action(node, child, view)] += share * chances
        return purified(mix)

    def follow(self, moment: Moment) -> Floats | None:
        """Returns the chance of the action by combination, or `None` once the hand is lost."""
        view, action = moment.view, within_stacks(moment.view, moment.acted.action)
        chances, nodes = np.zeros(COUNT), {}
        for node, share in self._open_nodes(view).items():
            by_child = self._chances(node, view)
            for child, part, counts in self._children_like(action, node, view, by_child):
                chances += share * counts * by_child[child]
                nodes[child] = share * part
        self._nodes = nodes
        return chances if nodes else None

    def _open_nodes(self, view: PokerView) -> dict[int, float]:
        nodes = {
            node: share
            for node, share in self._nodes.items()
            if self._branches[node].children
            and STREETS[self._branches[node].position.street] == view.street
        }
        return {node: share / sum(nodes.values()) for node, share in nodes.items()}

    def _chances(self, node: int, view: PokerView) -> dict[int, Floats]:
        """By child and combination."""
        at, children = self._branches[node].position, self._branches[node].children
        by_hand = _buckets(tuple(map(int, view.board)))
        rows = _table(self._depth, at.street)[rows_for(self._depth)[node], by_hand]
        chances = rows / rows.sum(axis=0)
        if at.raises and view.to_call:
            # A bet that is smaller than any that the blueprint knows earns fewer folds.
            known = at.to_call / sum(at.paid)
            real = view.to_call / max(called_pot(view) - view.to_call, 1)
            stays = chances[0] * max(0.0, 1 - real / known) * (real < _LEAST_ODDS[at.street])
            chances[:2] += [-stays, stays]
        return dict(zip(children, chances, strict=True))

    def _real_action(self, node: int, child: int, view: PokerView) -> Action:
        branch = self._branches[child]
        if branch.kind == "fold":
            return FOLD if view.to_call else CHECK
        if max(branch.position.paid) == self._depth * BIG_BLIND:  # Nothing comes after it.
            return within_stacks(view, Action("raise", all_in(view)))
        if not branch.total:
            return CALL if view.to_call else CHECK
        added = max(round(self._size(node, child) * called_pot(view)), view.to_call, view.big_blind)
        return within_stacks(view, Action("raise", called_total(view) + added))

    def _size(self, node: int, child: int) -> float:
        at = self._branches[node].position
        return (self._branches[child].total - at.bet) / (2 * max(at.paid))

    def _children_like(
        self, action: Action, node: int, view: PokerView, chances: dict[int, Floats]
    ) -> Iterator[tuple[int, float, float]]:
        """Each with its part of the hand's way on, and how much of its chance counts."""
        if same := [child for child in chances if self._real_action(node, child, view) == action]:
            often = {child: chances[child].mean() + 1e-9 for child in same}
            yield from ((child, often[child] / sum(often.values()), 1.0) for child in same)
        elif action.kind == "raise":
            sizes = {c: self._size(node, c) for c in chances if self._branches[c].total}
            for child, part in _between(sizes, raise_size(view, action.amount)).items():
                yield child, part, part


def _between(sizes: dict[int, float], size: float) -> dict[int, float]:
    """The keys of the known sizes on either side of a real one, each with its part."""
    for (lower, low), (higher, high) in pairwise(sizes.items()):
        if low < size < high:
            part = (high - size) * (1 + low) / ((high - low) * (1 + size))
            return {lower: part, higher: 1 - part}
    return {min(sizes, key=lambda key: abs(sizes[key] - size)): 1.0} if sizes else {}


@cache
def _table(depth: int, street: int) -> Bytes:
    with np.load(FILE) as tables:
        return np.asarray(tables[f"{depth} {street}"])
