"""The base of every game."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec import structs

from cardtable.display.controls import Controls, HasPrompts, plain_controls
from cardtable.display.scene import Scene, Zone
from cardtable.engine.choices import Choices
from cardtable.engine.events import Event, Shown
from cardtable.engine.generics import ActionT, ViewT
from cardtable.engine.player import Player, RandomPlayer
from cardtable.engine.rules import Rules
from cardtable.search.sampling import CanSample
from cardtable.search.tree import SearchPlayer
from cardtable.tables.table import Table

if TYPE_CHECKING:
    from cardtable.display.figures import Report
    from cardtable.engine.record import Record
    from cardtable.kit.encoding import Encoding
    from cardtable.kit.presenter import Presenter
    from cardtable.simulation.study import Study


@dataclass(frozen=True, kw_only=True)
class Game(Rules[ViewT, ActionT]):
    """Rules, and how they are shown. The first line of a game's docstring is its summary.

    Beyond `scene` and `sentence`, everything here has a default. This class takes no new methods:
    a further ability is a protocol in the package that uses it.
    """

    title: ClassVar[str] = ""  # What people call it, if not its name.

    @abstractmethod
    def scene(self, view: ViewT) -> Scene: ...

    @abstractmethod
    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        """An event in words, or `None` if it needs none."""

    def closing_scene(self, view: ViewT, events: Sequence[Event], names: Sequence[str]) -> Scene:
        """How the table is left. `events` are all that the viewer was told, the end included."""
        scene = self.scene(view)
        held = {zone.seat for zone in scene.zones if zone.label == "hand" and zone.cards}
        shown = {event.seat: event.cards for event in events if isinstance(event, Shown)}
        hands = [Zone("hand", cards, seat) for seat, cards in shown.items() if seat not in held]
        status = self.sentence(events[-1], names) or "The game is over."
        return structs.replace(scene, status=status, zones=(*scene.zones, *hands))

    def controls(self, view: ViewT, choices: Choices[ActionT]) -> Controls:
        """What a person presses to make one of the choices."""
        return plain_controls(choices, self.prompt(view) if isinstance(self, HasPrompts) else "")

    def rules(self) -> str:
        """The rules for players, in paragraphs: by default the docstring of the game's file."""
        return inspect.getdoc(inspect.getmodule(self)) or inspect.getdoc(self) or ""

    def presenter(self) -> type[Presenter] | None:
        """The game's own text for the terminal, if scenes will not do."""
        return None

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        if issubclass(cls, CanSample):
            return {"random": RandomPlayer, "search": SearchPlayer}
        return {"random": RandomPlayer}

    def open_table(self) -> Table[Self]:
        """Where the same people play game after game."""
        return Table(self)

    def record_for(self, record: Record, seat: int | None) -> Record | None:
        """A finished game as a seat may keep it, or `None` if any record would tell too much."""
        from cardtable.engine.redaction import without_unseen_cards

        return without_unseen_cards(self, record, seat)

    def study(self) -> Study:
        """How `simulate` measures this game."""
        from cardtable.simulation.seats import SeatStudy

        return SeatStudy(self, self.bots()[usual_bot(self)])

    def odds(self) -> Report | None:
        """The exact chances, if they are known."""
        return None

    def chance_of_winning(self) -> float | None:
        """For a game of pure luck, to show beside a player's own record."""
        return None

    def encoding(self) -> Encoding[ViewT, ActionT] | None:
        """The game as numbers, if it has a learning environment."""
        return None


def usual_bot(game: Game) -> str:
    """The name of the bot that fills a seat for which none was chosen."""
    bots = game.bots()
    return next(name for name in ("heuristic", "random", *bots) if name in bots)
