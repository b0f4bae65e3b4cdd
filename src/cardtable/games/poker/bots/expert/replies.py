"""Which of a player's hands raise, and which stay in, given how often the player does each."""

from typing import NamedTuple

import numpy as np

from cardtable.games.poker.bots.expert.habits import Frequencies
from cardtable.support.kernels.arrays import Floats, Ints

_SLOW_PLAY = 0.25  # How often a hand good enough to raise does not.


class LikelyReply(NamedTuple):
    """Chances by hand. A hand that raises also stays."""

    stays: Floats
    raises: Floats

    def chances_of(self, kind: str) -> Floats:
        """Never quite 0, since people do all kinds of things."""
        if kind == "raise":
            return self.raises + 1e-4
        return self.stays - (1 - _SLOW_PLAY) * self.raises + 1e-4


def places_in(weights: Floats, best_first: Ints) -> Floats:
    """For each hand, the share of a range that is better."""
    ordered, places = weights[best_first], np.empty(len(weights))
    places[best_first] = (ordered.cumsum() - ordered / 2) / ordered.sum()
    return places


def reply_by(places: Floats, often: Frequencies, bluffing: float) -> LikelyReply:
    raises = (1 - bluffing) * best(places, often.raising) + bluffing * often.raising
    return LikelyReply(np.maximum(best(places, 1 - often.folding), raises), raises)


def best(places: Floats, share: float) -> Floats:
    """Near 1 for the best `share` of a range and near 0 for the rest, with a soft edge."""
    if not 0 < share < 1:
        return np.full(places.shape, share)
    edge = 0.001 + 0.4 * share * (1 - share)
    return 0.5 + 0.5 * np.tanh((share - places) / edge)
