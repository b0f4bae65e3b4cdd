"""Local best response (Lisý and Bowling, 2017): a floor for how much a bot can be exploited.

It knows the bot's strategy, and so its range. It folds, calls, bets the pot or goes all in,
whichever is worth most if the rest of the hand is checked down.
"""

import numpy as np
from msgspec.structs import replace

from cardtable import Player
from cardtable.cards import CARDS
from cardtable.games.poker.advice.outlooks import outlooks_on
from cardtable.games.poker.advice.terms import House
from cardtable.games.poker.bots.expert.starting import standings
from cardtable.games.poker.bots.solver import strategy
from cardtable.games.poker.rules.actions import FOLD, Action
from cardtable.games.poker.rules.events import Acted
from cardtable.games.poker.rules.moments import (
    after,
    all_in,
    called_pot,
    called_total,
    moments,
    turn_of,
)
from cardtable.poker.hands.lookup import card_sums
from cardtable.poker.odds.combos import CELL, COUNT, HIGH, LOW, MASKS, number_of
from cardtable.poker.solver.preflop.classes import matchups
from cardtable.poker.solver.shares import shares

_ASKED = 40  # Hands, of a bot that can be asked about only one at a time.


def told_strategy(bot, view, weights):
    actions, mix, *_ = strategy(view, House.of(bot.game.stakes))
    return dict(zip(actions, mix, strict=True))


def sampled_strategy(bot, view, weights):
    """The range is cut into equal parts by strength, and each plays as its middle hand does."""
    strength = outlooks_on(view.board).strength if view.board else -standings()[CELL]
    order = np.argsort(strength, kind="stable")
    order = order[weights[order] > 0]
    parts = (_ASKED * (weights[order].cumsum() - weights[order] / 2) / weights.sum()).astype(int)
    nothing = ((),) * view.players
    whole = replace(view, hand=_cards(order[0]), shown=nothing, up=nothing)
    choices, mix = bot.game.sample_state(whole, bot.rng).asks(), {}
    for part in np.unique(parts):
        hands = order[parts == part]
        action = bot.choose(replace(view, hand=_cards(hands[len(hands) // 2])), choices[view.seat])
        mix.setdefault(action, np.zeros(COUNT))[hands] = 1
    # The real hand may have played otherwise than the one that stood for it.
    return {action: chances + 0.02 * (weights > 0) for action, chances in mix.items()}


class LocalBestResponse(Player):
    """With fewer than `from_cards` on the board it only checks or calls, which often wins more."""

    def __init__(self, bot, strategy_of, from_cards):
        self._bot, self._strategy_of, self._from_cards = bot, strategy_of, from_cards

    def choose(self, view, choices):
        if not any(acted.seat == view.seat for acted in view.history):
            self._range, self._followed = np.ones(COUNT), 0
        for then, acted in moments(view)[self._followed :]:
            self._range *= MASKS & card_sums(then.board).mask == 0
            if acted.seat != view.seat:
                chances = self._strategy_of(self._bot, then, self._range).get(acted.action, 1)
                self._range *= chances
        self._followed = len(view.history)
        if len(view.board) < self._from_cards:
            return "call"
        self._range *= MASKS & card_sums(view.board).mask == 0
        weights = self._range * (MASKS & card_sums(view.hand).mask == 0)
        equity, pot = _equities(view), called_pot(view)
        worth = {choices[1]: np.average(equity, weights=weights) * pot - view.to_call}
        if view.to_call:
            worth[FOLD] = 0
        for total in {min(called_total(view) + pot, all_in(view)), all_in(view)}:
            if total in choices.amounts:
                chips, raised = total - view.bets[view.seat], Action("raise", total)
                is_all_in, opens = chips == view.stacks[view.seat], not any(view.bets)
                table = after(view, Acted(view.seat, raised, view.street, chips, is_all_in, opens))
                mix = self._strategy_of(self._bot, turn_of(table, 1 - view.seat), self._range)
                folds = np.minimum(mix.get(FOLD, 0), 1)
                called = equity * (pot + 2 * (total - called_total(view))) - chips
                worth[raised] = np.average(folds * view.pot + (1 - folds) * called, weights=weights)
        return max(worth, key=worth.get)


def _equities(view):
    """Against each combination."""
    hand, equity = number_of(view.hand), np.zeros(COUNT)
    if not view.board:
        return (matchups().shares / matchups().met)[CELL[hand], CELL]
    others = np.flatnonzero(MASKS & card_sums(view.board).mask == 0)
    equity[others] = shares([int(card) for card in view.board], np.array([hand]), others)[0]
    return equity


def _cards(hand):
    return CARDS[HIGH[hand]], CARDS[LOW[hand]]
