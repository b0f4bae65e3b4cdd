"""People at the keyboard."""

import sys
from functools import cached_property

from cardtable.cli.common.narration import drawn
from cardtable.cli.common.output import paint
from cardtable.display.controls import HasPrompts
from cardtable.display.sentences import sentence
from cardtable.display.teams import with_teams
from cardtable.engine.choices import Choices
from cardtable.engine.events import Event
from cardtable.engine.generics import View
from cardtable.engine.player import Player
from cardtable.errors import IllegalMoveError, MoveError, printable
from cardtable.kit.presenter import Presenter, Quit


class Terminal:
    """Holds on to the real streams, which are hidden from bots during a game."""

    def __init__(self) -> None:
        self._keyboard, self._screen = sys.stdin, sys.stdout
        self.interactive = self._keyboard.isatty()

    def say(self, text: str = "") -> None:
        self._write(text + "\n")

    def notice(self, text: str) -> None:
        print(paint(text, sys.stderr), file=sys.stderr, flush=True)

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
        try:
            self._screen.write(text)
            self._screen.flush()
        except BrokenPipeError:
            raise Quit from None


class Person(Player):
    presenter: Presenter

    def choose(self, view: View, choices: Choices) -> object:
        assert view.seat is not None
        return self.presenter.choose(view.seat, choices)


class ScenePresenter(Presenter):
    """Draws any game from its scenes and sentences."""

    help = "Type one of the choices, hint for advice, or quit."

    @cached_property
    def _missed(self) -> dict[int, list[str]]:
        """What each person has not seen, if the keyboard has been elsewhere."""
        return {seat: [] for seat in self.people}

    def show(self, event: Event) -> None:
        line = sentence(self.game, event, self.names)
        if not line:
            return
        if all(map(event.reaches, self.people)):  # With only bots, nothing needs hiding.
            self._say(line)
        for seat in filter(event.reaches, self.people):
            self._missed[seat].append(line)

    def choose(self, seat: int, choices: Choices) -> object:
        with self.private_screen(seat) as changed_hands:
            if changed_hands:
                self._say("\n".join(self._missed[seat]))
            self._missed[seat].clear()
            view = self.referee.view(seat)
            scene = with_teams(self.game.scene(view), self.referee.game, seat)
            self._say("\n" + drawn(scene, self.names, seat))
            if isinstance(self.game, HasPrompts):
                self._say(self.game.prompt(view))
            action = self._ask(seat, choices)
            self.console.say()
        return action

    def _ask(self, seat: int, choices: Choices) -> object:
        while True:
            self._say(f"Choices: {choices.describe()}")
            answer = self.command(f"{self.names[seat]}> ")
            if answer == "hint":
                self.hint(seat)
            elif answer in ("", "?", "help"):
                self.console.say(f"Type a choice like {choices.fallback()}, or hint, or quit.")
            else:
                try:
                    return self.referee.check(seat, answer)
                except IllegalMoveError as error:
                    self._say(f"Not allowed: you {error}.")
                except MoveError as error:
                    self.console.say(f"{error}.")

    def _say(self, text: str) -> None:
        self.console.say(self.console.paint(text))
