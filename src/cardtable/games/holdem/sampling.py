"""A hand as it might be: other cards are stacked in a deck, and the betting is played again."""

import random

from cardtable.cards import CARDS
from cardtable.engine.dealer import SeededDealer
from cardtable.errors import InputError
from cardtable.games.holdem.events import HoldemView
from cardtable.games.holdem.rules import HoldemState
from cardtable.games.holdem.stakes import Stakes


def sampled(stakes: Stakes, view: HoldemView, rng: random.Random) -> HoldemState:
    known = [view.hand if seat == view.seat else view.shown[seat] for seat in stakes.order]
    seen = {*view.board, *(card for hand in known for card in hand)}
    unseen = iter(rng.sample([card for card in CARDS if card not in seen], 2 * len(known)))
    hands = [hand or (next(unseen), next(unseen)) for hand in known]
    top = [*(card for cards in zip(*hands, strict=True) for card in cards), *view.board]

    state = HoldemState(stakes, SeededDealer(rng.getrandbits(128), top=top))
    state.step({})
    for acted in view.history:
        while not (state.asks() or state.result()):
            state.step({})
        if len(asks := state.asks()) != 1 or acted.action not in asks.get(acted.seat, ()):
            break
        state.step({acted.seat: acted.action})
    while not (state.asks() or state.result() or state.view(None).street == view.street):
        state.step({})
    if state.result() or state.view(view.seat) != view:
        raise InputError("that is no view of a hand in progress with these options: use self.game")
    return state
