"""An equilibrium of any small game for two, by discounted counterfactual regret minimisation."""

import logging
import math
import pprint
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import cast

import numpy as np

from cardtable.engine.rules import Rules
from cardtable.errors import InputError, real_number
from cardtable.search.mixed import MixedPlayer
from cardtable.search.sequences import GameTree
from cardtable.support.discounts import MOST_ITERATIONS, discounts
from cardtable.support.kernels.arrays import Floats
from cardtable.support.workers import uninterrupted

USUAL_ACCURACY = 0.001

_BOT = '''\
"""An equilibrium of {game}, which can be exploited for {exploitability:.3g} a game."""

from cardtable import MixedPlayer


class Solved(MixedPlayer):
    strategy = {strategy}
'''


@dataclass(frozen=True)
class Equilibrium:
    """`value` is seat 0's mean score. `strategy` has each move's chance, by `information_set`."""

    value: float
    exploitability: float
    iterations: int
    strategy: dict[str, dict[str, float]] = field(repr=False)

    @property
    def player(self) -> type[MixedPlayer]:
        """A bot that plays it, from either seat."""
        return cast(
            "type[MixedPlayer]", type("Solved", (MixedPlayer,), {"strategy": self.strategy})
        )

    def as_a_file(self, game: Rules) -> str:
        strategy = pprint.pformat(self.strategy, width=200, sort_dicts=False)
        name = "".join(char for char in game.name if char.isalnum() or char in " -_")
        return _BOT.format(game=name, exploitability=self.exploitability, strategy=strategy)


def solve_game(game: Rules, *, accuracy: float = USUAL_ACCURACY) -> Equilibrium:
    """Solve until the two best responses gain a mean score of `accuracy` or less."""
    learner = Learner(GameTree(game), accuracy)
    learner.run()
    return learner.equilibrium()


class Learner:
    """It can be interrupted, and still has what was learnt so far."""

    def __init__(self, tree: GameTree, accuracy: float) -> None:
        if real_number("the accuracy", accuracy) <= 0:
            raise InputError(f"the accuracy must be above 0, not {accuracy:g}")
        self._tree, self._accuracy, self.iterations = tree, accuracy, 0
        self._regrets, self._sums = ([np.zeros(s.count) for s in tree.seats] for _ in range(2))
        if not tree.is_constant_sum:
            _notice("the two scores do not always add up alike, so each seat plays for its lead")

    def run(self, progress: Callable[[int, float], None] = lambda *_: None) -> None:
        """`progress` is told the iterations so far, and the exploitability."""
        exploitability = math.inf
        while exploitability > self._accuracy and self.iterations < MOST_ITERATIONS:
            with uninterrupted():
                for _ in range(10):
                    self._learn()
            exploitability = self._tree.exploitability(self._reaches())
            progress(self.iterations, exploitability)
        if exploitability > self._accuracy:
            _notice(f"the accuracy was not reached in {MOST_ITERATIONS:,} iterations")

    def equilibrium(self) -> Equilibrium:
        strategy = {}
        for seat, sums in zip(self._tree.seats, self._sums, strict=True):
            chances = seat.in_proportion(sums).tolist()
            for key, decision in seat.decisions.items():
                own = chances[decision.first : decision.first + len(decision.choices)]
                strategy[key] = dict(zip(map(str, decision.choices), own, strict=True))
        tree, reaches = self._tree, self._reaches()
        return Equilibrium(
            tree.value(reaches), tree.exploitability(reaches), self.iterations, strategy
        )

    def _learn(self) -> None:
        keep, seats = discounts(self.iterations), self._tree.seats
        for seat, regrets in enumerate(self._regrets):
            other = 1 - seat
            reach = seats[other].reach(self._present_strategy(other))
            self._sums[other] = self._sums[other] * keep.sums + reach
            more = seats[seat].regrets(self._present_strategy(seat), self._tree.leads(seat, reach))
            regrets *= np.where(regrets > 0, keep.gains, keep.losses)
            regrets += more
        self.iterations += 1

    def _present_strategy(self, seat: int) -> Floats:
        return self._tree.seats[seat].in_proportion(np.maximum(self._regrets[seat], 0))

    def _reaches(self) -> list[Floats]:
        pairs = zip(self._tree.seats, self._sums, strict=True)
        return [seat.reach(seat.in_proportion(sums)) for seat, sums in pairs]


def _notice(text: str) -> None:
    logging.getLogger("cardtable").warning("notice: %s", text)
