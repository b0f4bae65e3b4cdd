"""Ship in the terminal. What goes to standard output is fixed, letter for letter."""

from collections.abc import Sequence

from cardtable.cards import Card
from cardtable.engine.events import End, Event
from cardtable.games.ship.prompt import ask_for_slot, hand_line, ship_text
from cardtable.games.ship.rules import Passed
from cardtable.kit.presenter import Presenter
from cardtable.support.words import counted


class ShipPresenter(Presenter):
    help = "Collect seven of a suit. Type a to g to pass that card, or hint; Ctrl-D stops."

    def show(self, event: Event) -> None:
        say = self.console.say
        match event:
            case Passed(seat, card, _, to):
                say(f"Player {seat} gave {to} {ship_text(card)}")
            case End(_, winners, ending):
                for seat in winners:
                    say(f"Player {seat} is a winner!")
                if ending == "stalled":
                    rounds = counted(self.referee.view(None).round - 1, "round")
                    say(f"The game has stalled after {rounds}, with no winner.")
                say("At the end of the game the players had:")
                self._show_hands()

    def choose(self, seat: int, choices: Sequence[Card]) -> Card:
        commands = {"?": self._show_hands, "hint": lambda: self.hint(seat)}
        with self.private_screen(seat):
            slot = ask_for_slot(seat, choices, self.console.say, self.console.ask, commands)
        return choices[slot]

    def action_text(self, seat: int, action: Card) -> str:
        return f"{'abcdefg'[self.referee.view(seat).hand.index(action)]} ({ship_text(action)})"

    def _show_hands(self) -> None:
        for seat in range(self.referee.game.players):
            self.console.say(hand_line(seat, self.referee.view(seat).hand))
