"""A game of My Ship Sails in progress. `game.py` has the rules in words."""

import copy
import random
from collections.abc import Mapping
from typing import Self

from msgspec import Struct

from cardtable.cards import CARDS, Card, Suit
from cardtable.engine.choices import CardChoices, Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt, Event, Shown
from cardtable.engine.rules import Result, State
from cardtable.errors import InputError
from cardtable.search.hands import sample_hands

HAND_SIZE = 7


class Passed(Event, frozen=True, tag="action"):
    seat: int
    action: Card
    round: int  # From 1.
    to: int


class Received(Event, frozen=True, tag="receive"):
    card: Card
    slot: int


class ShipView(Struct, frozen=True):
    seat: int | None
    players: int
    hand: tuple[Card, ...]
    history: tuple[Passed, ...]
    round: int  # The one being chosen for, from 1.


class ShipState(State[ShipView, Card]):
    def __init__(self, players: int, max_rounds: int, dealer: Dealer) -> None:
        self._players = players
        self._max_rounds = max_rounds
        self._dealer = dealer
        self._hands: tuple[tuple[Card, ...], ...] = ()
        self._history: tuple[Passed, ...] = ()
        self._round = 1
        self._result: Result | None = None

    @classmethod
    def sampled(cls, view: ShipView, max_rounds: int, rng: random.Random) -> Self:
        known = known_hands(view)
        barred = [_barred_suits(view, seat, cards) for seat, cards in enumerate(known)]
        seen = {card for hand in known for card in hand}
        unseen = [card for card in CARDS if card not in seen]
        for _ in range(10_000):
            kept = sample_hands(unseen, [HAND_SIZE - len(hand) for hand in known], rng)
            suits = [{card.suit for card in cards} for cards in kept]
            if not any(len(own) == 1 and own <= no for own, no in zip(suits, barred, strict=True)):
                break
        else:
            raise InputError("that is no view of a game in progress")
        state = cls(view.players, max_rounds, Dealer.shuffled((), rng))
        state._hands = tuple([(*shown, *own) for shown, own in zip(known, kept, strict=True)])
        state._history, state._round = view.history, view.round
        return state

    def asks(self) -> dict[int, Choices[Card]]:
        return {} if self._result else dict(enumerate(map(CardChoices, self._hands)))

    def step(self, answers: Mapping[int, Card]) -> list[Event]:
        events = self._pass(answers) if self._hands else self._deal()
        scores = tuple([int(len({card.suit for card in hand}) == 1) for hand in self._hands])
        if any(scores):
            self._result = Result(scores, tuple(seat for seat, won in enumerate(scores) if won))
        elif self._round > self._max_rounds:
            self._result = Result(scores, (), "stalled")
        if self._result:
            events += [Shown(seat, hand) for seat, hand in enumerate(self._hands)]
        return events

    def view(self, seat: int | None) -> ShipView:
        hand = self._hands[seat] if self._hands and seat is not None else ()
        return ShipView(seat, self._players, hand, self._history, self._round)

    def result(self) -> Result | None:
        return self._result

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._dealer = self._dealer.copy()
        return twin

    def _deal(self) -> list[Event]:
        cards = self._dealer.deal(HAND_SIZE * self._players)
        self._hands = tuple(cards[seat :: self._players] for seat in range(self._players))
        return [Dealt(seat, hand, audience=(seat,)) for seat, hand in enumerate(self._hands)]

    def _pass(self, given: Mapping[int, Card]) -> list[Event]:
        players = self._players
        passes = [Passed(s, given[s], self._round, (s + 1) % players) for s in range(players)]
        hands, receipts = [], []
        for seat, hand in enumerate(self._hands):
            slot, card = hand.index(given[seat]), passes[seat - 1].action
            hands.append((*hand[:slot], card, *hand[slot + 1 :]))
            receipts.append(Received(card, slot, audience=(seat,)))
        self._hands = tuple(hands)
        self._history += tuple(passes)
        self._round += 1
        return [*passes, *receipts]


def known_hands(view: ShipView) -> list[list[Card]]:
    """By seat: the cards received and not passed on, and the whole of the viewer's hand."""
    known: list[list[Card]] = [[] for _ in range(view.players)]
    for passed in view.history:
        if passed.action in known[passed.seat]:
            known[passed.seat].remove(passed.action)
        known[passed.to].append(passed.action)
    if view.seat is not None:
        known[view.seat] = list(view.hand)
    return known


def _barred_suits(view: ShipView, seat: int, known: list[Card]) -> set[Suit]:
    """The suits that a seat's unknown cards cannot all be, or it would have won by now."""
    counts = [sum(card.suit is suit for card in known) for suit in Suit]
    barred = {suit for suit in Suit if counts[suit] == len(known)}
    given = view.history[seat :: view.players]
    received = view.history[(seat - 1) % view.players :: view.players]
    for out, came in zip(reversed(given), reversed(received), strict=True):  # Undo each round.
        counts[came.action.suit] -= 1
        counts[out.action.suit] += 1
        if counts[out.action.suit] == len(known):
            barred.add(out.action.suit)
    return barred
