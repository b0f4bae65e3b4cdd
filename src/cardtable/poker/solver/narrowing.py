"""What an action says of a player's hand, even one that a solution never takes."""

import numpy as np

from cardtable.support.kernels.arrays import Floats

NEAR = 0.04  # Of the pot: a loss that is still small.
RARE = 0.02  # The replies to a rarer action say little, since hardly a hand takes it.
ASSUMED = 0.12  # The share of their hands with which a player takes an action that nobody should.

_STRAYING = 0.04  # The share of those who take a usual action that do so by mistake.
_TRAPPING = 0.3  # How often a hand that should bet more takes a rare action in its place.


def likelihoods(mix: Floats, evs: Floats, chances: Floats, action: int, pot: float) -> Floats:
    """By hand: the chance that a person takes the action. `mix` and `evs` are by action, from the
    least bet up, and by hand.

    People also take it with hands that should not: those that it costs least, and traps.
    """
    often, loss = float(mix[action] @ chances), evs.max(axis=0) - evs[action]
    rarity = max(0, 1 - often / RARE)
    astray, order = _STRAYING * often + rarity * ASSUMED, np.argsort(loss)
    last = min(int(np.searchsorted(chances[order].cumsum(), astray)), len(order) - 1)
    beyond = np.maximum(loss - loss[order[last]], 0) / (NEAR * (pot or 1))
    near = (1 - mix[action]) / (1 + beyond**2) ** 2
    near *= min(astray / max(float(near @ chances), 1e-30), 1)
    traps = max(rarity * _TRAPPING, _STRAYING * often) * mix[action + 1 :].sum(axis=0)
    return np.asarray(mix[action] + np.maximum(near, traps))
