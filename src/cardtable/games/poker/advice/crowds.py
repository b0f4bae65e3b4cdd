"""Three or more players after the flop, for whom there is no solver.

The rivals are taken as one player, who holds the best of their hands. That player must defend the
pot alone, so a bluff is never counted on to work more often than an equilibrium lets it.

A rival who is all in takes no part in that betting, and must still be beaten for the main pot.
"""

from collections.abc import Sequence

import numpy as np

from cardtable.games.poker.advice.outlooks import outlooks_on
from cardtable.games.poker.rules.actions import Action
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import called_pot, raise_size, rivals, seat_to_act
from cardtable.poker.hands.lookup import card_sums
from cardtable.poker.odds.combos import COUNT, MASKS
from cardtable.poker.solver.shares import equities_against
from cardtable.support.kernels.arrays import Floats

_FOR_VALUE = 0.4  # The best so many of the hands at the table bet. Half as many raise.
_SLOW_PLAY = 0.5
_HANDS = 96  # That stand for the range of one who is all in.


def waiting_all_in(view: PokerView) -> list[int]:
    """The rivals who are all in, while another can still bet."""
    found = [seat for seat in rivals(view) if not view.stacks[seat]]
    return found if len(found) < len(rivals(view)) else []


def locked_pot(view: PokerView) -> int:
    """What those rivals play for, once the seat has called."""
    if not (waiting := waiting_all_in(view)):
        return 0
    paid = list(view.blinds)
    for acted in view.history:
        paid[acted.seat] += acted.chips
    level = max(paid[seat] for seat in waiting)
    owed = min(max(level - paid[seat_to_act(view)], 0), view.to_call)
    return view.pot + owed - sum(max(each - level, 0) for each in paid)


def beating(view: PokerView, weights: Floats) -> Floats:
    """By combination: its equity against a range."""
    own = np.flatnonzero(MASKS & card_sums(view.board).mask == 0).astype(np.uint16)
    thin, equity = outlooks_on(view.board).thinned(weights, _HANDS), np.zeros(COUNT)
    equity[own] = equities_against([int(card) for card in view.board], own, thin)
    return equity


def best_of(view: PokerView, ranges: Floats, seats: Sequence[int]) -> Floats:
    """By combination: the chance that it is the best of those seats' hands."""
    if len(own := ranges[list(seats)]) == 1:
        return np.asarray(own[0])
    weaker = np.array([1 - _places(view, weights) for weights in own]) + 1e-9
    chances = own / own.sum(axis=1, keepdims=True)
    return np.asarray((chances / weaker).sum(axis=0) * weaker.prod(axis=0))


def balanced_likelihoods(view: PokerView, weights: Floats, action: Action) -> Floats:
    """By combination. Bluffs and calls are as frequent as make the other side indifferent.

    It also serves for a bet between two players that their solution hardly ever makes.
    """
    places, others = _places(view, weights), len(rivals(view))

    def best(share: float) -> Floats:
        return np.asarray(1 / (1 + (places / share) ** 4))

    betting = _FOR_VALUE / others / (1 + bool(view.to_call))
    if action.kind == "raise":
        size = raise_size(view, action.amount)
        value = best(betting / max(size, 1))
        return np.minimum(value + size / (1 + size) * np.average(value, weights=weights), 1)
    staying = 1 - _SLOW_PLAY * best(betting)
    if view.to_call:  # Together they fold as often as a bluff needs.
        folding = view.to_call / max(called_pot(view) - view.to_call, view.to_call + 1)
        staying *= best(max(1 - folding ** (1 / others), 2 * betting))
    return staying


def _places(view: PokerView, weights: Floats) -> Floats:
    """By combination: the share of the range that is better."""
    outlooks = outlooks_on(view.board)
    _, levels = np.unique(-outlooks.strength - outlooks.nuts / 4, return_inverse=True)
    alike = np.bincount(levels, weights)
    return np.asarray(((alike.cumsum() - alike / 2) / alike.sum())[levels])
