"""A game as numbers, for learning machines."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

Mark = tuple[str, int, float]  # A part of the observation, a place in it, and what to add there.


class Encoding(ABC):
    """Every number is from 0 to 1, and seats are counted clockwise from the observer."""

    simultaneous: ClassVar[bool] = False
    parts: Mapping[str, int]  # The size of each, in order.
    actions = 52

    @abstractmethod
    def marks(self, view: Any) -> Iterator[Mark]: ...

    def numbered(self, view: Any, choices: Any) -> dict[int, Any]:
        """The legal actions by their numbers. A card's is `int(card)`."""
        return {int(card): card for card in choices}


def place_of(seat: int, view: Any) -> int:
    return int((seat - view.seat) % view.players)
