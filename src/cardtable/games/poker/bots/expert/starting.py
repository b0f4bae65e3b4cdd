"""How players play before the flop. A range here is a weight for each of the 169 classes."""

import math
from collections.abc import Mapping
from functools import cache

import numpy as np

from cardtable.games.poker.bots.expert.habits import USUAL_BLUFFING, Frequencies, Habits
from cardtable.games.poker.bots.expert.replies import LikelyReply, best, places_in, reply_by
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.moments import (
    Moment,
    acts_after,
    all_in,
    called_pot,
    called_total,
    raise_size,
    raisers,
    rivals,
    seat_to_act,
)
from cardtable.poker.odds.combos import CELL, COUNT
from cardtable.poker.ranges.starting_hands import CHART, LETTERS, best_first
from cardtable.poker.solver.preflop.classes import equities
from cardtable.support.kernels.arrays import Flags, Floats, Ints

# The share of all hands that an ordinary player opens, by the number who have yet to speak.
_OPENING = (0.3, 0.48, 0.43, 0.28, 0.22, 0.18, 0.15, 0.13, 0.12, 0.11)
_HEADS_UP = 0.85  # The small blind has the button.
# The same for going all in with ten big blinds: about what equilibrium charts give.
_SHOVING = (0.45, 0.58, 0.36, 0.28, 0.22, 0.18, 0.16, 0.14, 0.13, 0.12)
_LIMPING = 0.05
_RERAISING = 0.27  # A raise is raised again by this many hands, beside those that made it.
_ALWAYS = 0.02  # But always by about the queens or better, and ace-king suited.
_LIGHT = 0.25  # The part of those raises that is made with lesser hands.
_COLD = 0.02  # A first raise is raised by this many more.
_MIDDLING = 0.35  # The share of the pot that a middling hand makes when its raise is called.
_SQUEEZE = 0.017  # A call needs this much more of the pot for each player yet to speak.

# What is added to the part of its equity that a hand keeps, when the stacks are deep. They are set
# so that the expert opens, calls and raises again about as often as published charts do.
_FIRST, _LAST = -0.14, 0.15
_OFFSUIT, _SUITED, _PAIR = -0.16, 0.12, 0.11
_CONNECTED = (0.09, 0.06, 0.03)  # By the gap between the ranks.
_BROADWAY = 0.03
_LEVERAGE = 1.5  # For each point of equity above an even share.
_MONSTER = 7.0  # Hands that are far ahead win whole stacks.

_SHARES = np.bincount(CELL) / COUNT


class StartingRanges:
    """By seat: the chance that each class of hand would have played as the seat has."""

    def __init__(self, players: int, habits: Mapping[int, Habits]) -> None:
        self.weights, self._habits = np.ones((players, len(CHART))), habits

    def follow(self, moment: Moment) -> None:
        view, action = moment.view, moment.acted.action
        if action.kind != "fold":
            reply = self.reply(view, action.amount, has_limped=action.kind == "call")
            self.weights[moment.acted.seat] *= reply.chances_of(action.kind)

    def ordinary(self, view: PokerView) -> Frequencies:
        return self._ordinary(view, usual_total(view))[0]

    def reply(self, view: PokerView, total: int = 0, has_limped: bool = False) -> LikelyReply:
        """A raise is taken to be to `total`, or else of the usual size."""
        seat, is_raised = seat_to_act(view), bool(raisers(view))
        ordinary, order = self._ordinary(view, total or usual_total(view))
        often = self._habits[seat].frequencies(view, ordinary)
        if has_limped and not is_raised:  # Whoever limps at all does it with many hands.
            often = often._replace(folding=min(often.folding, 0.5))
        places = places_in(self.weights[seat] * _SHARES, order)
        bluffing = max(self._habits[seat].bluffing - USUAL_BLUFFING, 0) / (1 - USUAL_BLUFFING)
        stays, raises = reply_by(places, often, bluffing)
        if is_raised and (total or usual_total(view)) < all_in(view):
            wider = min(3 * often.raising, 1 - often.folding)
            raises += _LIGHT * (best(places, wider) * often.raising / max(wider, 1e-9) - raises)
        return LikelyReply(np.maximum(stays, raises), raises)

    def _ordinary(self, view: PokerView, total: int) -> tuple[Frequencies, Ints]:
        """With the classes in the order in which they would go on."""
        own, raised_by = self.weights[seat_to_act(view)] * _SHARES, raisers(view)
        if not raised_by:
            opening = _opening(view, total)
            folding = max(1 - opening - _LIMPING, 0) if view.to_call else 0
            return Frequencies(opening, folding), best_to_start()
        raiser, pot = self.weights[raised_by[-1]], called_pot(view)
        depth = (all_in(view) - called_total(view)) / pot
        depth *= view.stacks[raised_by[-1]] > 0
        equity = equities(raiser)
        is_last = acts_after(view, seat_to_act(view), raised_by[-1])
        share = equity * realised(equity, playability(), is_last, depth)
        needed = view.to_call / pot + _SQUEEZE * _yet_to_speak(view)
        folding = own @ (0.5 + 0.5 * np.tanh((needed - share) / 0.02)) / own.sum()
        if any(acted.seat == view.seat for acted in view.history if acted.action.amount):
            folding = min(folding, _most_folding(view, raised_by[-1]))
        raising = 0.0
        if all_in(view) > called_total(view):
            hands = _RERAISING * (raiser @ _SHARES) * _rarity(view, total)
            raising = min(max(hands + _COLD * (len(raised_by) == 1), _ALWAYS) / own.sum(), 0.5)
            folding = min(folding, 1 - 1.3 * raising)
        return Frequencies(raising, folding), np.argsort(-share, kind="stable")


def realised(
    equity: Floats, playable: Floats | float, is_last: Flags | bool, depth: Floats | float
) -> Floats:
    """The part of its equity that a hand keeps. `depth` is the stacks behind, in pots."""
    strength = _LEVERAGE * (equity - 0.5) + _MONSTER * np.maximum(equity - 0.58, 0) ** 2
    edge = playable + _FIRST + (_LAST - _FIRST) * is_last + strength
    return np.asarray(1 + (1 - np.exp(-np.maximum(depth, 0) / 4)) * np.maximum(edge, -0.8))


def usual_total(view: PokerView) -> int:
    """Of a raise. It is larger out of position, and all in if it would take much of the stack."""
    seat, raised_by = seat_to_act(view), raisers(view)
    is_last = all(acts_after(view, seat, other) for other in raised_by[-1:] or rivals(view)[-1:])
    has_limpers = any(acted.action.kind == "call" for acted in view.history)
    sizes = (0.6 if is_last and not has_limpers else 1.0), (0.8 if is_last else 1.3), 0.65
    total = called_total(view) + round(sizes[min(len(raised_by), 2)] * called_pot(view))
    return all_in(view) if total > 0.38 * all_in(view) else total


@cache
def playability() -> Floats:
    def of(name: str) -> float:
        gap = LETTERS.index(name[1]) - LETTERS.index(name[0])
        if not gap:
            return _PAIR
        connected = _CONNECTED[gap - 1] if gap <= len(_CONNECTED) else 0
        return (_SUITED if "s" in name else _OFFSUIT) + connected + _BROADWAY * (name[1] in "KQJT")

    return np.array([of(name) for name in CHART])


@cache
def best_to_start() -> Ints:
    def place(name: str) -> float:
        """Equity against a random hand underrates the hands that make sets, flushes and runs."""
        gap = LETTERS.index(name[1]) - LETTERS.index(name[0])
        runs = {1: 0.72, 2: 0.82, 3: 0.92}.get(gap, 1.0) if name[0] not in "AKQ" else 1.0
        return best_first().index(name) * (0.55 if not gap else runs * (0.75 if "s" in name else 1))

    return np.argsort([place(name) for name in CHART], kind="stable")


def standings() -> Floats:
    """By class: the share of all hands that are better to start with."""
    return places_in(_SHARES, best_to_start())


def _opening(view: PokerView, total: int) -> float:
    if all_in(view) <= called_total(view):
        return 0.0
    left = _yet_to_speak(view)
    if total >= all_in(view):
        return min(_SHOVING[left] * math.sqrt(10 * max(*view.blinds, 1) / all_in(view)), 0.95)
    return (_HEADS_UP if view.players == 2 and left else _OPENING[left]) * _rarity(view, total)


def _most_folding(view: PokerView, raiser: int) -> float:
    """Of a player who has raised. Any more would make a raise back with a middling hand pay."""
    pot = called_pot(view)
    risked = next(acted.chips for acted in reversed(view.history) if acted.action.amount)
    risked -= view.bets[raiser] - called_total(view)
    loss = max(risked - _MIDDLING * pot, 0.05 * pot)
    return loss / (loss + pot - view.to_call - risked)


def _rarity(view: PokerView, total: int) -> float:
    """A large raise comes from fewer hands. A short stack has no smaller one to make."""
    size = max(raise_size(view, total), 0.1)
    return min(math.sqrt(4 / size), 1.4) if total >= all_in(view) else min(math.sqrt(1.5 / size), 1)


def _yet_to_speak(view: PokerView) -> int:
    spoken = {acted.seat for acted in view.history}
    return sum(seat not in spoken and view.stacks[seat] > 0 for seat in rivals(view))
