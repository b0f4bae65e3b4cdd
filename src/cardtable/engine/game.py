"""The interface between a game and everything that plays it."""

from __future__ import annotations

import inspect
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, Self

from msgspec import Struct, structs

from cardtable.cards import Card
from cardtable.engine.choices import Choices
from cardtable.engine.controls import Button, Controls
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event, Shown
from cardtable.engine.player import Player, RandomPlayer
from cardtable.engine.scene import Scene, Zone, counted
from cardtable.engine.table import Table
from cardtable.errors import InputError, whole_number

if TYPE_CHECKING:
    from cardtable.engine.encoding import Encoding
    from cardtable.engine.figures import Report
    from cardtable.engine.formats import Format
    from cardtable.engine.presenter import Presenter
    from cardtable.engine.record import Record
    from cardtable.engine.study import Study


class Result(Struct, frozen=True):
    """How a game came out. `ending` names the reason that it ended."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    ending: str = "finished"


class State(ABC):
    """One game in progress. Only the referee holds it; players get views."""

    @abstractmethod
    def asks(self) -> dict[int, Choices[Any]]:
        """Which seats must choose now, and from what. Nobody, when it is the dealer's turn."""

    @abstractmethod
    def step(self, answers: Mapping[int, Any]) -> list[Event]:
        """Go on, given a legal action for each seat asked. The first step deals."""

    @abstractmethod
    def view(self, seat: int | None) -> Any:
        """What a seat may know. `None` is a spectator."""

    @abstractmethod
    def result(self) -> Result | None:
        """`None` until the game is over."""

    def copy(self) -> Self:
        """A state that goes on without touching this one."""
        return deepcopy(self)


@dataclass(frozen=True, kw_only=True)
class Game(ABC):
    """A game with its options chosen. The first line of its docstring is its summary."""

    name: ClassVar[str]
    title: ClassVar[str] = ""  # What people call it, if not its name.
    rules_version: ClassVar[int] = 1
    score_unit: ClassVar[str]
    seats: ClassVar[range] = range(1, 53)  # The numbers of players that it can have.

    players: int

    def __post_init__(self) -> None:
        if len(self.seats) == 1 and self.players not in self.seats:
            only = counted(self.seats[0], "player")
            raise InputError(f"{self.name} is for {only}, not {self.players}")
        whole_number("players", self.players, self.seats[0], self.seats[-1])

    @abstractmethod
    def start(self, dealer: Dealer) -> State: ...

    @abstractmethod
    def score_range(self) -> tuple[int, int]:
        """No seat scores less or more than this."""

    @abstractmethod
    def scene(self, view: Any) -> Scene: ...

    @abstractmethod
    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        """An event in words, or `None` if it needs none."""

    def closing_scene(self, view: Any, events: Sequence[Event], names: Sequence[str]) -> Scene:
        """How the table is left. `events` are all that the viewer was told, the end included."""
        scene = self.scene(view)
        held = {zone.seat for zone in scene.zones if zone.label == "hand" and zone.cards}
        shown = {event.seat: event.cards for event in events if isinstance(event, Shown)}
        hands = [Zone("hand", cards, seat) for seat, cards in shown.items() if seat not in held]
        status = self.sentence(events[-1], names) or "The game is over."
        return structs.replace(scene, status=status, zones=(*scene.zones, *hands))

    def controls(self, view: Any, choices: Any) -> Controls:
        """What a person presses to make one of the choices."""
        texts = [str(action) for action in choices if not isinstance(action, Card)]
        buttons = tuple(Button(text[:1].upper() + text[1:], text) for text in texts)
        return Controls("Your turn" if buttons else "Choose a card", buttons)

    def rules(self) -> str:
        """The rules for players, in paragraphs: by default the docstring of the game's file."""
        return inspect.getdoc(inspect.getmodule(self)) or inspect.getdoc(self) or ""

    def record_for(self, record: Record, seat: int | None) -> Record | None:
        """A finished game as a seat may keep it, or `None` if any record would tell too much."""
        from cardtable.engine.redaction import without_unseen_cards

        return without_unseen_cards(self, record, seat)

    def why_illegal(self, view: Any, choices: Choices[Any], action: Any) -> str:
        """What a seat did wrong, as in "played 9c while holding hearts"."""
        return f"chose {action}, which is not among {choices.describe()}"

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return {"random": RandomPlayer}

    @classmethod
    def formats(cls) -> Sequence[Format]:
        """Other people's file formats for this game."""
        return ()

    def open_table(self) -> Table:
        """Where the same people play game after game."""
        return Table(self)

    def presenter(self) -> type[Presenter] | None:
        """The game's own text for the terminal, if scenes will not do."""
        return None

    def study(self) -> Study:
        """How `simulate` measures this game."""
        from cardtable.engine.study import SeatStudy

        return SeatStudy(self)

    def odds(self) -> Report | None:
        """The exact chances, if they are known."""
        return None

    def chance_of_winning(self) -> float | None:
        """For a game of pure luck, to show beside a player's own record."""
        return None

    def encoding(self, **settings: Any) -> Encoding | None:
        """The game as numbers, if it has a learning environment."""
        return None

    def options(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(self)}


def usual_bot(game: Game) -> str:
    """The name of the bot that fills a seat for which none was chosen."""
    bots = game.bots()
    return next(name for name in ("heuristic", "random", *bots) if name in bots)
