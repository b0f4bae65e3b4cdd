"""The cards of one hand: who holds what, the board, and the discards."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from cardtable.cards import Card
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt, Event, Shown
from cardtable.games.poker.rules.actions import Discard
from cardtable.games.poker.rules.events import Board, DealtUp, Discarded
from cardtable.poker.hands.variants import Street, Variant

T = TypeVar("T")
Cards = tuple[Card, ...]
Place = int | None  # A seat for its hidden cards, `face_up(seat)`, or `BOARD`.
BOARD = None
_NO_CARDS: Iterator[Card | None] = iter(())


def face_up(seat: int) -> Place:
    return ~seat


def holder(place: Place) -> int | None:
    """The seat whose place it is, up or down."""
    return place if place is None or place >= 0 else ~place


class HistoryDealer(Dealer):
    """Gives each place the cards that a history says it got, and then unknown ones."""

    order: list[Card | None]

    def __init__(self, cards: Mapping[Place, Iterable[Card | None]]) -> None:
        super().__init__([])
        self.places: list[Place] = []  # Of the cards dealt so far.
        self._cards = {place: iter(own) for place, own in cards.items()}

    def deal_to(self, places: Sequence[Place]) -> tuple[Card | None, ...]:
        self.places += places
        self.order += [next(self._cards.get(place, _NO_CARDS), None) for place in places]
        return self.deal_unseen(len(places))


class Hands:
    """Cards that a record leaves unknown are simply missing. Nothing here changes in place."""

    def __init__(self, variant: Variant, players: int) -> None:
        self._variant = variant
        nothing: tuple[Cards, ...] = ((),) * players
        self.hidden = self.up = self.shown = self.discards = nothing
        self.board: Cards = ()
        self.earlier_boards: tuple[Cards, ...] = ()
        self.at_showdown = variant.hand_size + variant.board_size
        self._sizes = (0,) * players  # Of the hidden hands.
        self._discard_pile: tuple[Card | None, ...] = ()

    def deal(self, street: Street, seats: Sequence[int], dealer: Dealer, run: int) -> list[Event]:
        events: list[Event] = []
        shared, own = street.board, street.down + street.up
        if own and own * len(seats) > dealer.cards_left:
            shared += own
        elif own:
            events += self._deal_down(seats, street.down, dealer) if street.down else ()
            events += self._deal_up(seats, street.up, dealer) if street.up else ()
        if shared:
            cards = tuple(filter(None, dealer.deal_to([BOARD] * shared)))
            self.board += cards
            events.append(Board(street.name, cards, run))
        return events

    def with_unknown(self, seat: int) -> Sequence[Card | None]:
        return [*self.hidden[seat], *[None] * (self._sizes[seat] - len(self.hidden[seat]))]

    def discard(self, seat: int, thrown: Discard, draws: bool, dealer: Dealer) -> list[Event]:
        """A player's own discards are never among the cards that are shuffled for their draw."""
        if not thrown.amount:
            return []
        kept = tuple([card for card in self.hidden[seat] if card not in thrown.cards])
        events: list[Event] = [Discarded(seat, thrown.cards, audience=(seat,))]
        if draws:
            drawn = dealer.deal_to([seat] * min(thrown.amount, dealer.cards_left))
            if len(drawn) < thrown.amount:
                dealer.shuffle_unseen(self._discard_pile)
                self._discard_pile = ()
                drawn += dealer.deal_to([seat] * (thrown.amount - len(drawn)))
            kept = self._arranged(kept + _known(drawn))
            events.append(Dealt(seat, _known(drawn), audience=(seat,)))
        else:
            self._sizes = _with(self._sizes, seat, self._sizes[seat] - thrown.amount)
        self.hidden = _with(self.hidden, seat, kept)
        self.discards = _with(self.discards, seat, self.discards[seat] + thrown.cards)
        self._discard_pile += (*thrown.cards, *[None] * (thrown.amount - len(thrown.cards)))
        return events

    def show(self, seats: Sequence[int]) -> list[Event]:
        shown = list(self.shown)
        events: list[Event] = []
        for seat in seats:
            if shown[seat] != self.hidden[seat]:
                shown[seat] = self.hidden[seat]
                events.append(Shown(seat, shown[seat]))
        self.shown = tuple(shown)
        return events

    def run_again(self, shared: int) -> None:
        """Start another board from its first `shared` cards."""
        self.earlier_boards += (self.board,)
        self.board = self.board[:shared]

    def fill_in(self, cards_left: int, discarded: Sequence[int], rng: random.Random) -> list[Card]:
        """Make up the unknown cards, and return the deck. `discarded` counts by seat."""
        in_play = (*self.hidden, *self.up, self.board, *self.earlier_boards)
        placed = {*self._discard_pile, *(card for cards in in_play for card in cards)}
        reshuffled = [card for cards in self.discards for card in cards if card not in placed]
        unseen = [
            card for card in self._variant.deck if card not in placed and card not in reshuffled
        ]
        rng.shuffle(unseen)
        pool = iter(unseen + reshuffled)  # Last, since only some players can have drawn them.
        self.hidden = tuple(
            self._arranged((*cards, *islice(pool, size - len(cards))))
            for cards, size in zip(self.hidden, self._sizes, strict=True)
        )
        rest = list(pool)
        rng.shuffle(rest)
        thrown = iter(rest[cards_left:])
        self._discard_pile = (*_known(self._discard_pile), *rest[cards_left:])
        self.discards = tuple(
            (*cards, *islice(thrown, count - len(cards)))
            for cards, count in zip(self.discards, discarded, strict=True)
        )
        return rest[:cards_left]

    def _deal_down(self, seats: Sequence[int], count: int, dealer: Dealer) -> list[Event]:
        cards, players = dealer.deal_to([*seats] * count), len(seats)
        hidden, sizes = list(self.hidden), list(self._sizes)
        events: list[Event] = []
        for place, seat in enumerate(seats):
            new = tuple(filter(None, cards[place::players]))
            hidden[seat] += new
            sizes[seat] += count
            events.append(Dealt(seat, new, audience=(seat,)))
        self.hidden = tuple(map(self._arranged, hidden) if self._variant.has_draws else hidden)
        self._sizes = tuple(sizes)
        return events

    def _deal_up(self, seats: Sequence[int], count: int, dealer: Dealer) -> list[Event]:
        cards = dealer.deal_to([face_up(seat) for seat in seats] * count)
        new = {seat: _known(cards[place :: len(seats)]) for place, seat in enumerate(seats)}
        self.up = tuple([up + new.get(seat, ()) for seat, up in enumerate(self.up)])
        return [DealtUp(seat, cards) for seat, cards in new.items()]

    def _arranged(self, cards: Cards) -> Cards:
        """A hand that is drawn to is kept sorted, so that showing it tells nothing of the draws."""
        return tuple(sorted(cards, reverse=True)) if self._variant.has_draws else cards


def _known(cards: Sequence[Card | None]) -> Cards:
    return tuple(filter(None, cards))


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
