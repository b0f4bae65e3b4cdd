"""A tricks bot written as callbacks."""

import inspect
from collections.abc import Sequence
from functools import cached_property

from cardtable.cards import Card, Suit
from cardtable.engine.events import Dealt, Event, Start
from cardtable.engine.player import Player
from cardtable.games.tricks.rules import NewTrick, Spares, TricksView, Trump
from cardtable.kit.tricks import Played


class TrickPlayer(Player[TricksView, Sequence[Card]]):
    """A passive player, told of everything in turn. A "round" is one trick.

    Override `lead_round` and `play_card`, and any notification that you want. `self.hand` is
    kept right whatever a subclass does, and nothing needs a call to `super()`.
    """

    _written_for = "tricks"
    __held: Sequence[Card] = ()
    name = ""

    def __init__(self, name: str = "") -> None:
        self.name = name

    @cached_property
    def hand(self) -> list[Card]:
        """The cards held, in the order dealt."""
        return []

    def new_game(self, players: int) -> None:
        """Called first in each game."""

    def receive_card(self, card: Card) -> None:
        """Called for each card dealt to this player."""

    def notify_of_spare(self, card: Card) -> None:
        """Called for each spare, after the deal."""

    def notify_of_trump(self, suit: Suit) -> None:
        """Called after the spares, only in a game with trumps."""

    def new_round(self) -> None:
        """Called before each trick."""

    def lead_round(self) -> Card:
        """Choose a card to lead."""
        raise NotImplementedError(f"{type(self).__name__} must define lead_round()")

    def play_card(self, suit: Suit) -> Card:
        """Choose a card to follow with; `suit` is the suit led."""
        raise NotImplementedError(f"{type(self).__name__} must define play_card(suit)")

    def notify_of_played_card(self, card: Card) -> None:
        """Called for every card played, this player's own included."""

    def who_are_you(self) -> str:
        """The name to show."""
        return self.name

    def choose(self, view: TricksView, choices: Sequence[Card]) -> Card:
        return self.play_card(view.trick[0].suit) if view.trick else self.lead_round()

    def observe(self, event: Event) -> None:
        match event:
            case Played(action=card):
                self.__hold([held for held in self.__held if held is not card])
                self.notify_of_played_card(card)
            case NewTrick():
                self.new_round()
            case Start(players=players):
                self.__hold([])
                self.new_game(players)
            case Dealt(cards=cards):
                for count, card in enumerate(cards, 1):
                    self.__hold(cards[:count])
                    self.receive_card(card)
            case Spares(cards):
                for card in cards:
                    self.notify_of_spare(card)
            case Trump(suit):
                self.notify_of_trump(suit)
        self.__hold(self.__held)

    def __hold(self, cards: Sequence[Card]) -> None:
        """Make `self.hand` hold these cards, in the order that the subclass may have given it."""
        self.__held = cards
        if self.hand != cards:
            kept = [card for card in self.hand or () if card in cards]
            self.hand = list(dict.fromkeys([*kept, *cards]))

    def _construct(self, name: str) -> None:
        self.name = name
        constructor = type(self).__init__
        if len(inspect.signature(constructor).parameters) > 1:
            constructor(self, name)
        else:
            constructor(self)

    def _own_name(self) -> str | None:
        return self.who_are_you()
