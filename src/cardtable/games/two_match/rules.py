"""A game of Two-Match in progress. `game.py` has the rules in words."""

import copy
import random
from collections.abc import Mapping
from itertools import combinations
from typing import Never, Self

from msgspec import Struct

from cardtable.cards import CARDS, Card
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event
from cardtable.engine.rules import Result, State


class Pile(Struct, frozen=True):
    cards: tuple[Card, ...]  # From the bottom.

    @property
    def top(self) -> Card:
        return self.cards[-1]

    def covered(self, card: Card) -> "Pile":
        return Pile((*self.cards, card))


class PileStarted(Event, frozen=True, tag="pile"):
    pile: int
    card: Card


class PairCovered(Event, frozen=True, tag="cover"):
    pair: tuple[Card, Card]
    cards: tuple[Card, ...]  # Only one, if the deck ran out.


class TwoMatchView(Struct, frozen=True):
    seat: int | None
    piles: tuple[Pile, ...]
    dealt: int
    players: int = 1
    hand: tuple[Card, ...] = ()
    history: tuple[()] = ()


class TwoMatchState(State[TwoMatchView, Never]):
    def __init__(self, most_piles: int, dealer: Dealer, deck_size: int = 52) -> None:
        self._most_piles = most_piles
        self._dealer = dealer
        self._deck_size = deck_size
        self._piles: list[Pile] = []
        self._dealt = 0

    @classmethod
    def sampled(cls, view: TwoMatchView, most_piles: int, rng: random.Random) -> Self:
        seen = {card for pile in view.piles for card in pile.cards}
        state = cls(most_piles, Dealer.shuffled((card for card in CARDS if card not in seen), rng))
        state._piles, state._dealt = list(view.piles), view.dealt
        return state

    def asks(self) -> dict[int, Choices[Never]]:
        return {}

    def step(self, answers: Mapping[int, Never]) -> list[Event]:
        pair = self._leftmost_pair()
        cards = self._dealer.deal(min(2 if pair else 1, self._deck_size - self._dealt))
        self._dealt += len(cards)
        if not pair:
            self._piles.append(Pile(cards))
            return [PileStarted(len(self._piles) - 1, cards[0])]
        event = PairCovered((self._piles[pair[0]].top, self._piles[pair[1]].top), cards)
        for pile, card in zip(pair, cards, strict=False):
            self._piles[pile] = self._piles[pile].covered(card)
        return [event]

    def view(self, seat: int | None) -> TwoMatchView:
        return TwoMatchView(seat, tuple(self._piles), self._dealt)

    def result(self) -> Result | None:
        if self._dealt == self._deck_size:
            return Result((self._dealt,), (0,), "won")
        if len(self._piles) == self._most_piles and not self._leftmost_pair():
            return Result((self._dealt,), (), "lost")
        return None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._dealer, twin._piles = self._dealer.copy(), list(self._piles)
        return twin

    def _leftmost_pair(self) -> tuple[int, int] | None:
        ranks = [pile.top.rank for pile in self._piles]
        pairs = combinations(range(len(ranks)), 2)
        return next(((left, right) for left, right in pairs if ranks[left] == ranks[right]), None)
