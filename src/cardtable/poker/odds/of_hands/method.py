"""The equity of whole or partly known hands in Omaha and stud: its cost, and its answer."""

from collections.abc import Iterator
from math import comb

import numpy as np

from cardtable.poker.hands.categories import Category
from cardtable.poker.odds.calculation import Calculation, EquityJob, TrialSource
from cardtable.poker.odds.of_hands.filling import NO_LOW, Filler, PotShares
from cardtable.poker.odds.of_hands.unknowns import HandsQuestion
from cardtable.poker.odds.results import Effort, HiLoEquity, PlayerEquity
from cardtable.support.kernels.arrays import Floats

# Seconds on one core. They are constants, so that the choice is the same on every machine.
_A_DEAL = 10e-9
_A_HAND = 4e-9  # In each half of the pot.
_TWO_OMAHA_CARDS = 1.5e-9

# By the second and third index of `PotShares.shared`.
_HIGH_WAYS, _LOW_WAYS = np.indices(PotShares.empty(1).shared.shape[1:])
_HAS_HIGH, _HAS_LOW = _HIGH_WAYS > 0, (_LOW_WAYS > 0) & (_LOW_WAYS != NO_LOW)
_SHARES = _HAS_HIGH / np.maximum(_HIGH_WAYS, 1) * np.where(_LOW_WAYS == NO_LOW, 1, 0.5)
_SHARES += _HAS_LOW / np.maximum(_LOW_WAYS, 1) / 2


class HandCalculation(Calculation[PotShares]):
    def __init__(self, question: HandsQuestion, effort: Effort) -> None:
        variant = question.variant
        pairs = comb(variant.hand_size, 2) if variant.board_size else 0
        hands = question.players * len(variant.rankings)
        seconds = question.deals * (_A_DEAL + hands * (_A_HAND + pairs * _TWO_OMAHA_CARDS))
        super().__init__(effort, question.players, seconds)
        self._question, self._sums = question, PotShares.empty(question.players)
        is_preflop = variant.board_size and not question.known[-1]
        self._has_categories = not (is_preflop or variant.rankings[0].is_low)

    def _jobs(self) -> tuple[Iterator[EquityJob[PotShares]], float]:
        return Filler(self._question, self._has_categories).jobs(), self._question.deals

    def _sampler(self) -> TrialSource[PotShares]:
        filler = Filler(self._question, self._has_categories)
        filler.sample(0, range(1))  # Compiled here, where Ctrl-C can reach it.
        return filler

    def _add(self, sums: PotShares) -> None:
        for total, more in zip(self._sums, sums, strict=True):
            total += more

    def _variances(self) -> Floats:
        chances = self._sums.shared / self.trials
        means = (chances * _SHARES).sum(axis=(1, 2), keepdims=True)
        return np.asarray((chances * (_SHARES - means) ** 2).sum(axis=(1, 2)))

    def _equities(self, errors: Floats) -> list[PlayerEquity]:
        return [self._equity(player, float(error)) for player, error in enumerate(errors)]

    def _equity(self, player: int, error: float) -> PlayerEquity:
        counts, ends = self._sums.shared[player], self._sums.categories[player]
        total = int(counts.sum())
        equity, win, tie, high, low = (
            float((counts * worth).sum() / total)
            for worth in (_SHARES, _SHARES == 1, (_SHARES > 0) & (_SHARES < 1), _HAS_HIGH, _HAS_LOW)
        )
        kinds = Category if self._has_categories else ()
        categories = {kind.name.lower(): int(ends[kind]) / total for kind in kinds}
        answer = self._question.hands[player].text, equity, win, tie, error, categories
        if len(self._question.variant.rankings) == 1:
            return PlayerEquity(*answer)
        return HiLoEquity(*answer, scoop=win, high=high, low=low)
