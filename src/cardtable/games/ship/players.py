"""Ship players that speak in slots."""

from collections.abc import Sequence
from functools import cached_property

from cardtable.cards import Card, Suit
from cardtable.engine.events import Dealt, Event
from cardtable.engine.player import Player
from cardtable.errors import IllegalMoveError, InputError, quoted, whole_number
from cardtable.games.ship.prompt import ask_for_slot
from cardtable.games.ship.rules import HAND_SIZE, Passed, Received, ShipView


class ShipPlayer(Player[ShipView, Sequence[Card]]):
    """Asks the person at the keyboard. A bot overrides `choose_discard`, and needs nothing else.

    `hand` holds the seven cards in slot order. `discards` is the table's list of passes so far.
    """

    _written_for = "ship"
    __seat = __slot = 0
    __held: Sequence[Card] = ()
    discards: Sequence[Passed] = ()

    @cached_property
    def hand(self) -> list[Card]:
        return []

    def choose_discard(self) -> int:
        """The slot of the card to pass, from 0 to 6."""
        return ask_for_slot(self.__seat, self.hand, print, input, {})

    def replenish(self, card: Card) -> None:
        """Called with the card received, which takes the slot of the card given."""
        self.hand[self.__slot] = card

    def choose(self, view: ShipView, choices: Sequence[Card]) -> Card:
        self.__seat, self.__held = view.seat or 0, view.hand
        self.hand, self.discards = list(view.hand), view.history
        answer = self.choose_discard()
        try:
            slot = whole_number("slot", answer, 0, HAND_SIZE - 1)
        except InputError:
            raise IllegalMoveError(f"chose {quoted(answer)}, not a slot from 0 to 6") from None
        # A bot that has sorted its hand means a place in the sorted hand.
        return self.hand[slot] if len(self.hand) == HAND_SIZE else view.hand[slot]

    def observe(self, event: Event) -> None:
        match event:
            case Dealt(cards=cards):
                self.__held, self.hand, self.discards = cards, list(cards), ()
            case Received(card, slot):
                self.__slot = slot
                self.__held = (*self.__held[:slot], card, *self.__held[slot + 1 :])
                self.hand = list(self.__held)
                self.replenish(card)
                self.hand = list(self.__held)


class AutoPlayer(ShipPlayer):
    """Gives away the first card of the suit that it holds fewest of."""

    def choose_discard(self) -> int:
        suits = [card.suit for card in self.hand]
        held = [suit for suit in _SPADES_FIRST if suit in suits]
        return suits.index(min(held, key=suits.count))


_SPADES_FIRST = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
