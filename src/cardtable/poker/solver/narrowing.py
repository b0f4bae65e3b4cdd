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
    often, loss, assumed = float(mix[action] @ chances), evs.max(axis=0) - evs[action], _ASSUMED
    if risk and often < RARE:
        loss, assumed = -evs[action], float(np.clip(pot / risk / 2, _ASSUMED / 3, _ASSUMED))
    astray = _STRAYING * often + assumed * max(0, 1 - often / RARE)
    order = np.argsort(loss)
    last = min(int(np.searchsorted(chances[order].cumsum(), astray)), len(order) - 1)
    beyond = np.maximum(loss - loss[order[last]], 0) / (NEAR * (max(pot, risk) or 1))
    near = (1 - mix[action]) / (1 + beyond**2) ** 2
    return np.asarray(mix[action] + near * min(astray / max(float(near @ chances), 1e-30), 1))
