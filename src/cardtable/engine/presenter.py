"""How a game meets people in a terminal, for games that bring their own text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from cardtable.engine.choices import Choices
from cardtable.engine.events import Event
from cardtable.engine.referee import Referee


class Console(Protocol):
    interactive: bool

    def say(self, text: str = "") -> None:
        """Write a line of the game to standard output."""

    def notice(self, text: str) -> None:
        """Write an aside to standard error."""

    def ask(self, prompt: str) -> str:
        """Read a line. At the end of input this stops the game and does not return."""

    def paint(self, text: str) -> str:
        """Text with the cards in it coloured, where there is colour."""

    def clear(self) -> None:
        """Wipe the screen and what has scrolled off it."""


@dataclass(frozen=True)
class Sitting:
    """One game in a terminal. `people` are the seats played from the keyboard."""

    console: Console
    referee: Referee
    names: Sequence[str]
    people: Sequence[int]


class Presenter(ABC):
    @abstractmethod
    def show(self, event: Event) -> None:
        """Told every event, private ones too: it must keep back what people may not know."""

    @abstractmethod
    def choose(self, seat: int, choices: Choices[Any]) -> Any:
        """Ask a person until they give a legal action."""
