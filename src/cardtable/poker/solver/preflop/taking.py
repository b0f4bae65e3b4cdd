"""The hands with which a person takes a play before the flop."""

import numpy as np

from cardtable.poker.solver.narrowing import ASSUMED, RARE, likelihoods
from cardtable.poker.solver.preflop.betting import FOLD, PreflopPlay, PreflopState
from cardtable.poker.solver.preflop.charts import PreflopChart
from cardtable.poker.solver.preflop.classes import CLASSES, equities
from cardtable.poker.solver.preflop.table import BLIND
from cardtable.support.kernels.arrays import Floats

_LARGE_CALL = 15 * BLIND


def taken_with(
    chart: PreflopChart, state: PreflopState, play: PreflopPlay, chances: Floats
) -> Floats:
    """By class. The `play` is one of the chart's.

    A raise that nobody should make costs the worst hands least, and so does such a call of a huge
    bet. So those are put on the strongest hands, and on fewer the more that they risk.
    """
    action = chart.plays.index(play)
    mix, risk = chart.mix[action], (play.total or state.bet) - state.bets[state.player]
    if (often := mix @ chances) >= RARE or play == FOLD or (not play.total and risk < _LARGE_CALL):
        return likelihoods(chart.mix, chart.evs, chances, action, state.pot / BLIND)
    order, stronger = np.argsort(-equities(np.ones(CLASSES) + 9 * _playable())), np.zeros(CLASSES)
    stronger[order] = chances[order].cumsum() - chances[order]
    share = np.clip(state.pot / risk / 2, ASSUMED / 2, ASSUMED) if play.total else ASSUMED / 3
    return np.asarray(mix + (1 - mix) * (1 - often / RARE) / (1 + (stronger / share) ** 6))


def _playable() -> Floats:
    """Strength is counted mostly against these, which puts ace-king above the middle pairs."""
    return np.asarray(equities(np.ones(CLASSES)) > 0.6, float)
