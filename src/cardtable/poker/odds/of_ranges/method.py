"""The equity of two-card ranges: choosing an exact method, and reading off the answer."""

from collections.abc import Callable, Iterator
from functools import partial
from math import comb

import numpy as np

from cardtable.poker.hands.categories import Category
from cardtable.poker.hands.variants import HOLDEM
from cardtable.poker.odds.calculation import Calculation, EquityJob, TrialSource
from cardtable.poker.odds.of_ranges.survey import survey
from cardtable.poker.odds.question import EquityQuestion, Showdowns, pot_shares
from cardtable.poker.odds.results import Effort, PlayerEquity
from cardtable.poker.ranges.starting_hands import CHART
from cardtable.support.kernels.arrays import Floats

# Seconds on one core. They are constants, so that the choice is the same on every machine.
_A_SWEPT_HAND = 30e-9
_A_TRY = 4e-9
_A_PLAYER_IN_A_DEAL = {5: 200e-6, 2: 0.5e-6, 1: 0.1e-6, 0: 0.05e-6}  # By the cards to come.

_FEWEST_BATCHES = 20  # To judge the error by.

_Jobs = tuple[Iterator[EquityJob[Showdowns]], float]


class RangeCalculation(Calculation[Showdowns]):
    def __init__(self, question: EquityQuestion, effort: Effort) -> None:
        self._question, self._survey = question, survey(question)
        self._sums, self._shares = Showdowns.empty(question.players), pot_shares(question.players)
        self._batches: list[Floats] = []  # Their equities, if a trial has several boards.
        seconds, self._method = min(self._exact_methods(), key=lambda method: method[0])
        super().__init__(effort, question.players, seconds)

    def _exact_methods(self) -> Iterator[tuple[float, Callable[[], _Jobs]]]:
        question = self._question
        if question.players == 2 and question.variant is HOLDEM and not question.gone:
            yield 0, self._look_up
            return
        if question.players == 2:
            hands = np.count_nonzero(question.weights.any(axis=0))
            yield self._runouts() * (hands + 40) * _A_SWEPT_HAND, self._sweep
        deals = max(1, self._survey.deals / len(question.symmetries))
        yield deals * self._a_deal() + self._survey.tries * _A_TRY, self._each_deal

    def _runouts(self) -> int:
        return comb(52 - int(self._question.gone).bit_count(), self._question.to_come)

    def _a_deal(self) -> float:
        players, to_come = self._question.players, self._question.to_come
        ranks = len(self._question.variant.deck) // 4
        runouts = comb(ranks + to_come - 1, to_come) / comb(12 + to_come, to_come)
        return float(players * _A_PLAYER_IN_A_DEAL[to_come] * runouts + 2**players * _A_TRY)

    def _look_up(self) -> _Jobs:
        from cardtable.poker.odds.of_ranges.preflop import look_up

        return iter([EquityJob(partial(look_up, self._question), 1)]), 1

    def _sweep(self) -> _Jobs:
        from cardtable.poker.odds.of_ranges import sweep

        return sweep.jobs(self._question), self._runouts()

    def _each_deal(self) -> _Jobs:
        from cardtable.poker.odds.of_ranges import deals

        return deals.jobs(self._question, max(1, int(0.03 / self._a_deal()))), self._survey.deals

    def _jobs(self) -> _Jobs:
        return self._method()

    def _sampler(self) -> TrialSource[Showdowns]:
        from cardtable.poker.odds.of_ranges.sampling import Sampler

        sampler = Sampler(self._question, in_a_hurry=not self._wanted)
        self.boards = sampler.boards
        return sampler

    def _add(self, sums: Showdowns) -> None:
        self._sums.add(sums)
        if self.boards > 1:
            self._batches.append(self._shares @ sums.winners / sums.winners.sum())

    def _variances(self) -> Floats:
        if self.boards == 1:
            chances = self._sums.winners / self.trials
            return np.asarray((self._shares - (self._shares @ chances)[:, None]) ** 2 @ chances)
        # The boards of a trial share its hands, but whole batches, of one size, are independent.
        if len(self._batches) < _FEWEST_BATCHES:
            return np.full(self._players, 0.25)  # No share can vary more.
        batch = self.trials / len(self._batches)
        return np.asarray(np.var(self._batches, axis=0, ddof=1) * batch)

    def _equities(self, errors: Floats) -> list[PlayerEquity]:
        question, sums = self._question, self._sums
        chances = sums.winners / sums.winners.sum()
        kinds = list(Category) if question.board else []
        if kinds and question.variant is not HOLDEM:
            kinds.insert(Category.FLUSH, kinds.pop(Category.FULL_HOUSE))
        players = []
        for player, share in enumerate(self._shares):
            ends = sums.categories[player] / sums.winners.sum()
            players.append(
                PlayerEquity(
                    range=str(question.ranges[player]),
                    equity=min(1.0, float(share @ chances)),
                    win=float(chances[1 << player]),
                    tie=min(1.0, float(chances[(share > 0) & (share < 1)].sum())),
                    stderr=float(errors[player]),
                    categories={kind.name.lower(): float(ends[kind]) for kind in kinds},
                )
            )
        return players

    def _grid(self) -> dict[str, float]:
        cells = zip(CHART, self._sums.grid.tolist(), strict=True)
        return {name: won / played for name, (won, played) in cells if played}
