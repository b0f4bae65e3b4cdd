"""A game as numbers, for learning machines."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import ClassVar, Generic

from cardtable.cards import Card
from cardtable.engine.choices import Choices
from cardtable.engine.generics import ActionT, View, ViewT

Feature = tuple[str, int, float]  # A part of the observation, a place in it, and what to add there.


class Encoding(ABC, Generic[ViewT, ActionT]):
    """Every number is from 0 to 1, and seats are counted clockwise from the observer."""

    simultaneous: ClassVar[bool] = False
    parts: Mapping[str, int]  # The size of each, in order.
    actions = 52  # With jokers, 54.

    @abstractmethod
    def features(self, view: ViewT) -> Iterator[Feature]: ...

    def numbered(self, view: ViewT, choices: Choices[ActionT]) -> dict[int, ActionT]:
        """The legal actions by their numbers. A card's is `int(card)`."""
        return {int(card): card for card in choices if isinstance(card, Card)}


def place_of(seat: int, view: View) -> int:
    return (seat - (view.seat or 0)) % view.players
