"""People at the keyboard."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from cardtable.cli.narration import drawn, sentence
from cardtable.cli.output import paint
from cardtable.engine.choices import Choices
from cardtable.engine.events import Event
from cardtable.engine.player import Player
from cardtable.engine.presenter import Presenter, Sitting
from cardtable.errors import IllegalMoveError, MoveError, printable


class Quit(BaseException):
    """The person has gone. It is no `Exception`, so that it is never taken for a bot's crash."""


class Terminal:
    """Holds on to the real streams, which are hidden from bots during a game."""

    def __init__(self) -> None:
        self._keyboard, self._screen = sys.stdin, sys.stdout
        self.interactive = self._keyboard.isatty()

    def say(self, text: str = "") -> None:
        self._write(text + "\n")

    def notice(self, text: str) -> None:
        print(text, file=sys.stderr, flush=True)

    def ask(self, prompt: str) -> str:
        self._write(prompt)
        try:
            line = self._keyboard.readline(10_000)
        except KeyboardInterrupt:
            self.say()
            raise
        if not line:
            self.say()
            raise Quit
        answer = line.lstrip("\ufeff").rstrip("\r\n")
        if not self.interactive:
            self.say(printable(answer))
        return answer

    def paint(self, text: str) -> str:
        return paint(text, self._screen)

    def clear(self) -> None:
        if self._screen.isatty():
            self._write("\x1b[H\x1b[2J\x1b[3J")

    def _write(self, text: str) -> None:
        with _leaving_if_closed():
            self._screen.write(text)
            self._screen.flush()


@contextmanager
def _leaving_if_closed() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise Quit from None


class Person(Player):
    presenter: Presenter

    def choose(self, view: Any, choices: Choices[Any]) -> Any:
        return self.presenter.choose(view.seat, choices)


class ScenePresenter(Presenter):
    """Draws any game from its scenes and sentences."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._console = sitting.console
        self._game = sitting.referee.game
        self._shares_keyboard = len(sitting.people) > 1
        self._at_keyboard: int | None = None
        self._missed: dict[int, list[str]] = {seat: [] for seat in sitting.people}

    def show(self, event: Event) -> None:
        line = sentence(self._game, event, self._sitting.names)
        if not line:
            return
        people = self._sitting.people
        # With only bots at the table, nothing needs hiding.
        if event.audience is None or all(map(event.reaches, people)):
            self._say(line)
        for seat in filter(event.reaches, people):
            self._missed[seat].append(line)

    def choose(self, seat: int, choices: Choices[Any]) -> Any:
        hides_cards = self._shares_keyboard and self._console.interactive
        if hides_cards:
            self._hand_over(seat)
        self._missed[seat].clear()
        referee, names = self._sitting.referee, self._sitting.names
        self._say("\n" + drawn(self._game.scene(referee.view(seat)), names, seat))
        action = self._ask(seat, choices)
        if hides_cards:
            self._console.clear()
        else:
            self._console.say()
        return action

    def _hand_over(self, seat: int) -> None:
        if seat != self._at_keyboard:
            name = self._sitting.names[seat]
            self._check_quit(
                self._console.ask(f"\nPass the keyboard to {name}, then press Enter. ")
            )
            self._at_keyboard = seat
            self._console.clear()
            self._say("\n".join(self._missed[seat]))

    def _ask(self, seat: int, choices: Choices[Any]) -> Any:
        while True:
            self._say(f"Choices: {choices.describe()}")
            answer = self._console.ask(f"{self._sitting.names[seat]}> ").strip()
            self._check_quit(answer)
            if answer.lower() in ("", "?", "help"):
                example = f"Type one of the choices, like {choices.fallback()}"
                self._console.say(f"{example}, or quit to stop.")
                continue
            try:
                return self._sitting.referee.check(seat, answer)
            except IllegalMoveError as error:
                self._say(f"Not allowed: you {error}.")
            except MoveError as error:
                self._console.say(f"{error}.")

    def _check_quit(self, answer: str) -> None:
        if answer.strip().lower() in ("quit", "exit"):
            raise Quit

    def _say(self, text: str) -> None:
        self._console.say(self._console.paint(text))
