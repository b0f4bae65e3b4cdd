"""What an action says of a player's hand, even one that a solution never takes."""

import numpy as np

from cardtable.support.kernels.arrays import Floats

NEAR = 0.04  # Of the pot: a loss that is still small.
RARE = 0.02  # The replies to a rarer action say little, since hardly a hand takes it.

_ASSUMED = 0.12  # The share of their hands with which a player takes an action that nobody should.
_STRAYING = 0.04  # The share of those who take a usual action that do so by mistake.


def likelihoods(
    mix: Floats, evs: Floats, chances: Floats, action: int, pot: float, risk: float = 0
) -> Floats:
    """By hand: the chance that a person takes the action. `mix` and `evs` are by action and hand.

    People also take it with hands that should not, and most with those that it costs least. But a
    raise that nobody should make costs the worst hands least, so one that puts so much at `risk` is
    put on the best hands, and on fewer the larger it is.
    """
    often = float(mix[action] @ chances)
    rarity = max(0, 1 - often / RARE)
    if risk and rarity:
        astray = _STRAYING * often + rarity * np.clip(pot / risk / 2, _ASSUMED / 2, _ASSUMED)
        order, better = np.argsort(-evs[action]), np.zeros(len(chances))
        better[order] = chances[order].cumsum()
        near = 1 / (1 + (better / astray) ** 6)
    else:
        astray, loss = _STRAYING * often + rarity * _ASSUMED, evs.max(axis=0) - evs[action]
        order = np.argsort(loss)
        last = min(int(np.searchsorted(chances[order].cumsum(), astray)), len(order) - 1)
        beyond = np.maximum(loss - loss[order[last]], 0) / (NEAR * (max(pot, risk) or 1))
        near = 1 / (1 + beyond**2) ** 2
    near *= 1 - mix[action]
    return np.asarray(mix[action] + near * min(astray / max(float(near @ chances), 1e-30), 1))
