"""How a game meets people in a terminal, for games that bring their own text."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, Protocol

from cardtable.display.sentences import Displayed
from cardtable.engine.choices import Choices
from cardtable.engine.events import Event
from cardtable.engine.referee import Referee
from cardtable.search.advice import advisor_for, has_advisor
from cardtable.support.words import listed

MOST_HINTS = 4


class Quit(BaseException):
    """The person has gone. It is no `Exception`, so that it is never taken for a bot's crash."""


class Console(Protocol):
    interactive: bool

    def say(self, text: str = "") -> None:
        """Write a line of the game to standard output."""

    def notice(self, text: str) -> None:
        """Write an aside to standard error."""

    def ask(self, prompt: str) -> str:
        """Read a line, or raise `Quit` at the end of input."""

    def paint(self, text: str) -> str:
        """Text with the cards in it coloured, where there is colour."""

    def clear(self) -> None:
        """Wipe the screen and what has scrolled off it."""


class Presenter(ABC):
    """Presents one game. `people` are the seats played from the keyboard."""

    help: ClassVar[str]

    def __init__(
        self,
        console: Console,
        game: Displayed,
        referee: Referee,
        names: Sequence[str],
        people: Sequence[int],
    ) -> None:
        self.console = console
        self.game = game
        self.referee = referee
        self.names = names
        self.people = people
        self._at_keyboard: int | None = None

    @abstractmethod
    def show(self, event: Event) -> None:
        """Told every event, private ones too: it must keep back what people may not know."""

    def choose(self, seat: int, choices: Choices) -> object:
        """Ask a person until they give a legal action."""
        raise NotImplementedError

    def command(self, prompt: str) -> str:
        """What a person types, in small letters. `quit` does not return."""
        answer = self.console.ask(prompt).strip().lower()
        if answer in ("quit", "exit"):
            raise Quit
        return answer

    def hint(self, seat: int) -> None:
        """List the expert's best choices, as an aside: they are no part of the game's text."""
        game = self.referee.game
        if not has_advisor(game):
            self.console.notice(f"There are no hints until {game.name} defines sample_state.")
            return
        advisor = advisor_for(game, seat)
        advice = advisor.advise(self.referee.view(seat), self.referee.waiting[seat])
        alike: dict[tuple[str, str], list[str]] = {}
        for each in advice:
            verdict = advisor.in_words(each.estimate), each.reason
            alike.setdefault(verdict, []).append(self.action_text(seat, each.action))
        for (worth, reason), actions in list(alike.items())[:MOST_HINTS]:
            worth = "" if worth in reason else f" ({worth})"
            self.console.notice(f"  {listed(actions, 'or')}{worth}: {reason}")

    def action_text(self, seat: int, action: Any) -> str:
        return str(action)

    @contextmanager
    def private_screen(self, seat: int) -> Iterator[bool]:
        """Keeps people who share a keyboard from each other's cards. True if it changed hands."""
        if len(self.people) < 2 or not self.console.interactive:
            yield False
            return
        changes_hands = seat != self._at_keyboard
        if changes_hands:
            self.command(f"\nPass the keyboard to {self.names[seat]}, then press Enter. ")
            self._at_keyboard = seat
            self.console.clear()
        yield changes_hands
        self.console.clear()
