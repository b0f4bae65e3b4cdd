"""A game of tricks in progress. `game.py` has the rules in words."""

import copy
import random
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Self

from msgspec import Struct

from cardtable.cards import Card, Suit
from cardtable.engine.choices import CardChoices, Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt, Event
from cardtable.engine.rules import Result, State
from cardtable.kit.tricks import Played, TrickWon, sample_trick_hands, winning_place


class Spares(Event, frozen=True, tag="spares"):
    cards: tuple[Card, ...]


class Trump(Event, frozen=True, tag="trump"):
    suit: Suit


class NewTrick(Event, frozen=True, tag="trick"):
    leader: int


class TricksView(Struct, frozen=True, gc=False):
    seat: int | None
    players: int
    hand: tuple[Card, ...]
    trick: tuple[Card, ...]
    leader: int
    played: tuple[Card, ...]
    history: tuple[Played, ...]
    spares: tuple[Card, ...]
    trump: Suit | None
    tricks_won: tuple[int, ...]


class TricksState(State[TricksView, Card]):
    def __init__(self, players: int, trumps: Sequence[Suit], dealer: Dealer) -> None:
        """The trump is drawn from `trumps`, which may hold all suits, one or none."""
        self._players = players
        self._trumps = trumps
        self._dealer = dealer
        self._hands: list[list[list[Card]]] = []  # By seat, then by suit, low to high.
        self._spares: tuple[Card, ...] = ()
        self._trump: Suit | None = None
        self._leader = self._turn = 0
        self._trick: tuple[Card, ...] = ()
        self._played: tuple[Card, ...] = ()
        self._history: tuple[Played, ...] = ()
        self._tricks_won = (0,) * players
        self._tricks_left = 52 // players

    @classmethod
    def sampled(cls, view: TricksView, rng: random.Random) -> Self:
        players, size = view.players, 52 // view.players
        hands = sample_trick_hands(view, view.history, rng, size=size, seen=view.spares)
        state = cls(players, (), Dealer.shuffled((), rng))
        state._hands = [_by_suit(hand) for hand in hands]
        state._spares, state._trump = view.spares, view.trump
        state._leader, state._turn = view.leader, (view.leader + len(view.trick)) % players
        state._trick, state._played, state._history = view.trick, view.played, view.history
        state._tricks_won, state._tricks_left = view.tricks_won, size - sum(view.tricks_won)
        return state

    def asks(self) -> dict[int, Choices[Card]]:
        if not (self._hands and self._tricks_left):
            return {}
        suits = self._hands[self._turn]
        following = self._trick and suits[self._trick[0].suit]
        return {self._turn: CardChoices(following or suits[0] + suits[1] + suits[2] + suits[3])}

    def step(self, answers: Mapping[int, Card]) -> list[Event]:
        if not self._hands:
            return self._deal()
        seat = self._turn
        card = answers[seat]
        self._hands[seat][card.suit].remove(card)
        played = Played(seat, card)
        self._history += (played,)
        self._trick += (card,)
        self._turn = (seat + 1) % self._players
        return [played, *self._close_trick()] if self._turn == self._leader else [played]

    def view(self, seat: int | None) -> TricksView:
        hand: tuple[Card, ...] = ()
        if seat is not None and self._hands:
            clubs, diamonds, hearts, spades = self._hands[seat]
            hand = (*clubs, *diamonds, *hearts, *spades)
        return TricksView(
            seat,
            self._players,
            hand,
            self._trick,
            self._leader,
            self._played,
            self._history,
            self._spares,
            self._trump,
            self._tricks_won,
        )

    def result(self) -> Result | None:
        if self._tricks_left:
            return None
        most = max(self._tricks_won)
        winners = [seat for seat, won in enumerate(self._tricks_won) if won == most]
        return Result(self._tricks_won, tuple(winners))

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._dealer = self._dealer.copy()
        twin._hands = [[list(suit) for suit in hand] for hand in self._hands]
        return twin

    def _deal(self) -> list[Event]:
        players, dealer = self._players, self._dealer
        cards = dealer.deal(self._tricks_left * players)
        self._spares = dealer.deal(52 % players)
        self._leader = self._turn = dealer.pick(players)
        if self._trumps:
            self._trump = self._trumps[dealer.pick(4) if len(self._trumps) > 1 else 0]

        events: list[Event] = []
        for seat in range(players):
            dealt = cards[seat::players]
            self._hands.append(_by_suit(dealt))
            events.append(Dealt(seat, dealt, audience=(seat,)))
        if self._spares:
            events.append(Spares(self._spares))
        if self._trump:
            events.append(Trump(self._trump))
        return [*events, NewTrick(self._leader)]

    def _close_trick(self) -> list[Event]:
        trick, self._trick = self._trick, ()
        winner = (self._leader + winning_place(trick, self._trump)) % self._players
        tricks_won = list(self._tricks_won)
        tricks_won[winner] += 1
        self._tricks_won = tuple(tricks_won)
        self._played += trick
        self._leader = self._turn = winner
        self._tricks_left -= 1
        won = TrickWon(winner, trick)
        return [won, NewTrick(winner)] if self._tricks_left else [won]


def _by_suit(cards: Iterable[Card]) -> list[list[Card]]:
    suits: list[list[Card]] = [[], [], [], []]
    for card in sorted(cards, key=attrgetter("rank")):
        suits[card.suit].append(card)
    return suits
