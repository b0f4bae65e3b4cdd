"""Everyone passes a card to the left, unseen. Then the highest card takes each trick.

This is a game in one file, which does nothing for the browser's sake.
"""

import copy
from dataclasses import dataclass

from msgspec import Struct

from cardtable.display.scene import Counter, Scene, Zone
from cardtable.engine.choices import CardChoices
from cardtable.engine.events import Dealt, Event
from cardtable.engine.rules import Result, State
from cardtable.kit.game import Game


class Played(Event, frozen=True, tag="action"):
    seat: int
    action: object


class View(Struct, frozen=True):
    seat: int | None
    hand: tuple
    trick: dict
    won: tuple


class SwapState(State):
    def __init__(self, game, dealer):
        self.game, self.dealer, self.seats = game, dealer, range(game.players)
        self.hands, self.trick, self.won = [], {}, [0] * game.players
        self.has_passed = False

    def asks(self):
        seats = [len(self.trick)] if self.has_passed else self.seats
        return {seat: CardChoices(self.hands[seat]) for seat in seats}

    def step(self, answers):
        if not self.hands:
            self.hands = [list(self.dealer.deal(3)) for _ in self.seats]
            return [Dealt(s, tuple(self.hands[s]), audience=(s,)) for s in self.seats]
        for seat, card in answers.items():
            self.hands[seat].remove(card)
        if not self.has_passed:
            self.has_passed = True
            for seat, card in answers.items():
                self.hands[(seat + 1) % len(self.seats)].append(card)
            return []
        self.trick |= answers
        if len(self.trick) == len(self.seats):
            self.won[max(self.trick, key=self.trick.get)] += 1
            self.trick = {}
        return [Played(seat, card) for seat, card in answers.items()]

    def view(self, seat):
        hand = () if seat is None else tuple(self.hands[seat])
        return View(seat, hand, dict(self.trick), tuple(self.won))

    def result(self):
        if sum(self.won) < self.game.tricks:
            return None
        return Result(tuple(self.won), tuple(s for s in self.seats if self.won[s] == max(self.won)))

    def copy(self):
        return copy.deepcopy(self)


@dataclass(frozen=True, kw_only=True)
class Swap(Game):
    """Pass a card, then play high."""

    name = "swap"
    score_unit = "tricks"

    players: int = 3
    tricks: int = 3

    def start(self, dealer):
        return SwapState(self, dealer)

    def score_range(self):
        return 0, self.tricks

    def scene(self, view):
        zones = [Zone("played", (card,), seat) for seat, card in view.trick.items()]
        counters = [Counter("tricks", won, seat) for seat, won in enumerate(view.won)]
        return Scene("Swap", (*zones, Zone("hand", view.hand, view.seat)), tuple(counters))

    def sentence(self, event, names):
        return f"{names[event.seat]} plays {event.action}." if isinstance(event, Played) else None
