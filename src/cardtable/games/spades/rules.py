"""A game of Spades in progress. `game.py` has the rules in words."""

import copy
import random
from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct

from cardtable.cards import Card, Suit
from cardtable.engine.choices import CardChoices, Choices, NumberChoices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt, Event
from cardtable.engine.rules import Result, State
from cardtable.games.spades.scoring import score_deal
from cardtable.kit.tricks import (
    Played,
    TrickWon,
    follow_suit,
    sample_trick_hands,
    sort_hand,
    trick_winner,
)

SEATS, TRICKS = 4, 13
TEAMS = (0, 2), (1, 3)

Move = int | Card  # A bid, or a card.


class BidChoices(NumberChoices):
    __slots__ = ()

    def read(self, answer: object) -> int:
        is_nil = isinstance(answer, str) and answer.strip().lower() == "nil"
        return 0 if is_nil else super().read(answer)

    def fallback(self) -> int:
        return 1  # A nil that the referee plays would cost the partner too much.


class SpadesBid(Event, frozen=True, tag="bid"):
    seat: int
    action: int


class DealScored(Event, frozen=True, tag="score"):
    """Both go by team."""

    points: tuple[int, ...]
    scores: tuple[int, ...]


class SpadesView(Struct, frozen=True, gc=False):
    """`scores` and `bags` go by team, which is the seat modulo 2. `history` is this deal's."""

    seat: int | None
    players: int
    hand: tuple[Card, ...]
    deal: int  # From 1.
    first: int  # Who bids and leads first in this deal.
    turn: int
    bids: tuple[int | None, ...]
    trick: tuple[Played, ...]
    history: tuple[SpadesBid | Played, ...]
    tricks_won: tuple[int, ...]
    are_spades_broken: bool
    scores: tuple[int, ...]
    bags: tuple[int, ...]


class SpadesState(State[SpadesView, Move]):
    def __init__(self, target: int, most_deals: int, dealer: Dealer) -> None:
        self._target, self._most_deals, self._dealer = target, most_deals, dealer
        self._hands: list[tuple[Card, ...]] = [()] * SEATS
        self._deal = self._first = self._turn = 0
        self._bids: tuple[int | None, ...] = (None,) * SEATS
        self._trick: tuple[Played, ...] = ()
        self._history: tuple[SpadesBid | Played, ...] = ()
        self._won = (0,) * SEATS
        self._are_spades_broken = False
        self._scores: tuple[int, ...] = (0, 0)
        self._bags: tuple[int, ...] = (0, 0)

    @classmethod
    def sampled(cls, target: int, most_deals: int, view: SpadesView, rng: random.Random) -> Self:
        state = cls(target, most_deals, Dealer.shuffled((), rng))
        if view.deal:
            state._hands = sample_trick_hands(view, plays_in(view), rng, size=TRICKS)
        state._deal, state._first, state._turn = view.deal, view.first, view.turn
        state._bids, state._trick, state._history = view.bids, view.trick, view.history
        state._won, state._are_spades_broken = view.tricks_won, view.are_spades_broken
        state._scores, state._bags = view.scores, view.bags
        return state

    def asks(self) -> dict[int, Choices]:
        hand: Sequence[Card] = self._hands[self._turn]
        if not hand:
            return {}
        if self._bids[self._turn] is None:
            return {self._turn: BidChoices(range(TRICKS + 1))}
        if not (self._trick or self._are_spades_broken):
            hand = [card for card in hand if card.suit is not Suit.SPADES] or hand
        return {self._turn: CardChoices(follow_suit(hand, self._trick))}

    def step(self, answers: Mapping[int, Move]) -> list[Event]:
        if not answers:
            return self._deal_again()
        seat = self._turn
        self._turn = (seat + 1) % SEATS
        move = answers[seat]
        return self._play(seat, move) if isinstance(move, Card) else [self._bid(seat, move)]

    def view(self, seat: int | None) -> SpadesView:
        return SpadesView(
            seat,
            SEATS,
            () if seat is None else self._hands[seat],
            self._deal,
            self._first,
            self._turn,
            self._bids,
            self._trick,
            self._history,
            self._won,
            self._are_spades_broken,
            self._scores,
            self._bags,
        )

    def result(self) -> Result | None:
        if self._hands[self._turn] or not self._deal:
            return None
        low, high = sorted(self._scores)
        is_decided = high >= self._target or low <= -self._target
        if not is_decided and self._deal < self._most_deals:
            return None
        scores = self._scores * 2
        winners = tuple(seat for seat in range(SEATS) if scores[seat] == high)
        return Result(scores, winners, "finished" if is_decided else "last deal")

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._dealer, twin._hands = self._dealer.copy(), list(self._hands)
        return twin

    def _deal_again(self) -> list[Event]:
        self._dealer.shuffle()
        cards = self._dealer.deal(SEATS * TRICKS)
        self._hands = [sort_hand(cards[seat::SEATS]) for seat in range(SEATS)]
        self._first = (self._first + 1) % SEATS if self._deal else self._dealer.pick(SEATS)
        self._deal, self._turn = self._deal + 1, self._first
        self._bids, self._won = (None,) * SEATS, (0,) * SEATS
        self._history, self._are_spades_broken = (), False
        return [Dealt(seat, hand, audience=(seat,)) for seat, hand in enumerate(self._hands)]

    def _bid(self, seat: int, tricks: int) -> Event:
        self._bids = (*self._bids[:seat], tricks, *self._bids[seat + 1 :])
        self._history += (bid := SpadesBid(seat, tricks),)
        return bid

    def _play(self, seat: int, card: Card) -> list[Event]:
        hand, played = self._hands[seat], Played(seat, card)
        place = hand.index(card)
        self._hands[seat] = hand[:place] + hand[place + 1 :]
        if card.suit is Suit.SPADES and self._trick and self._trick[0].action.suit is not card.suit:
            self._are_spades_broken = True
        self._history += (played,)
        self._trick += (played,)
        if len(self._trick) < SEATS:
            return [played]
        trick, self._trick = self._trick, ()
        self._turn = winner = trick_winner(trick, Suit.SPADES)
        self._won = (*self._won[:winner], self._won[winner] + 1, *self._won[winner + 1 :])
        events: list[Event] = [played, TrickWon(winner, tuple([each.action for each in trick]))]
        return events if self._hands[winner] else [*events, self._score()]

    def _score(self) -> Event:
        bids = [bid or 0 for bid in self._bids]
        by_team = [
            score_deal(bids[team::2], self._won[team::2], self._bags[team]) for team in (0, 1)
        ]
        points, self._bags = zip(*by_team, strict=True)
        self._scores = (self._scores[0] + points[0], self._scores[1] + points[1])
        return DealScored(points, self._scores)


def plays_in(view: SpadesView) -> list[Played]:
    return [entry for entry in view.history if isinstance(entry, Played)]
