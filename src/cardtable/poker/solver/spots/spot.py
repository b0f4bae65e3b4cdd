"""A spot: two ranges, a board, the betting that is allowed, and what it pays."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from cardtable.cards import Card, parse_cards, spell
from cardtable.poker.odds.combos import MASKS, RENAMED_CARDS
from cardtable.poker.odds.question import mask_of
from cardtable.poker.solver.spots.locks import NodeLock, weights_of
from cardtable.poker.solver.traversal.boards import symmetries_of
from cardtable.poker.solver.traversal.cfr import Solver, unblocked
from cardtable.poker.solver.tree.betting import FLOP, BetState, BetTree
from cardtable.poker.solver.tree.lines import ANY_CARD, Line
from cardtable.poker.solver.tree.payouts import SpotPayouts
from cardtable.poker.solver.tree.sizes import SizeRules, read_sizes
from cardtable.support.kernels.arrays import Floats

Weights = tuple[tuple[float, ...], tuple[float, ...]]


class Spot(Struct, frozen=True):
    """A saved solution holds these fields. Amounts are in chips, of which `per_unit` make one unit.

    A spot that is solved again begins at a later `start`, and keeps the first pot and stack.
    """

    ranges: tuple[str, str]
    board: str
    pot: int
    stack: int
    bets: str
    raises: str
    rake: float
    rake_cap: float | None
    weights: Weights  # By combination, up to 1.
    leads: str = ""
    raise_cap: int | None = None
    all_in_under: float = 0.0
    merge: float = 0.0
    per_unit: int = 1
    least_bet: int = 1
    stacks: tuple[int, ...] = ()
    prizes: tuple[float, ...] = ()
    locks: tuple[NodeLock, ...] = ()
    start: BetState | None = None
    added: int = 0  # One more total that may be bet or raised to at the start.

    @property
    def cards(self) -> tuple[Card, ...]:
        return parse_cards(self.board)

    @property
    def root(self) -> BetState:
        return self.start or BetState(max(len(self.cards) - 2, FLOP), least_raise=self.least_bet)

    @property
    def payouts(self) -> SpotPayouts:
        cap = math.inf if self.rake_cap is None else self.rake_cap
        return SpotPayouts(self.pot, self.per_unit, self.rake, cap, self.stacks, self.prizes)

    @property
    def betting(self) -> BetTree:
        texts = (self.bets, "bet"), (self.raises, "raise"), (self.leads, "lead")
        bets, raises, leads = (read_sizes(text, noun) for text, noun in texts)
        limits, root = (self.raise_cap, self.all_in_under, self.merge), self.root
        rules = SizeRules(self.pot, self.stack, self.per_unit, bets, raises, leads, *limits)

        def totals(at: BetState) -> list[int]:
            return (
                [*rules.totals(at), self.added] if self.added and at == root else rules.totals(at)
            )

        return BetTree(self.pot, self.stack, totals, self.least_bet)

    @property
    def line(self) -> Line:
        """With no step yet."""
        return Line(self.betting, self.per_unit, self.root, self.cards)

    def on_board(self, cards: Sequence[Card]) -> Self:
        """Without the hands that these cards block."""
        weights = np.array(self.weights) * (MASKS & mask_of(cards) == 0)
        return replace(self, board=spell(cards), weights=as_weights(relative(weights)))

    def solver(self, accuracy: float, workers: int = 1) -> Solver:
        board, weights = [int(card) for card in self.cards], relative(np.array(self.weights))
        branches = self.betting.streets(self.root)
        return Solver(board, weights, branches, self.payouts, accuracy, workers, self._symmetries())

    def _symmetries(self) -> list[int]:
        """A lock tells suits apart too, by its hands and by the cards of its line."""
        hands = [weights_of(text) for lock in self.locks for text in lock.hands.values()]
        steps = {step for lock in self.locks for step in lock.line if step != ANY_CARD}
        named = [int(Card.parse(step)) for step in steps if len(step) == 2]
        alike = symmetries_of([*map(int, self.cards)], np.array([*self.weights, *hands]))
        return [number for number in alike if RENAMED_CARDS[number, named].tolist() == named]


def as_weights(by_player: Floats) -> Weights:
    first, second = by_player.tolist()
    return tuple(first), tuple(second)


def relative(weights: Floats) -> Floats:
    """Each player's, beside their likeliest hand."""
    most = weights.max(axis=1, keepdims=True)
    return np.asarray(weights / np.where(most > 0, most, 1))


def can_meet(weights: Floats, least: float = 1e-12) -> bool:
    """Do more than so few of the pairs of hands, one from each range, share no card?"""
    first, second = weights
    return bool(first @ unblocked(second) > least * first.sum() * second.sum())
