"""All that the referee needs of a game."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Generic, Self

from msgspec import Struct

from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event
from cardtable.engine.generics import ActionT, ViewT
from cardtable.errors import InputError, whole_number
from cardtable.support.words import counted


class Result(Struct, frozen=True):
    """How a game came out. `ending` names the reason that it ended."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    ending: str = "finished"


class State(ABC, Generic[ViewT, ActionT]):
    """One game in progress. Only the referee holds the real one; players get views."""

    @abstractmethod
    def asks(self) -> dict[int, Choices[ActionT]]:
        """Which seats must choose now, and from what. Nobody, when it is the dealer's turn."""

    @abstractmethod
    def step(self, answers: Mapping[int, ActionT]) -> list[Event]:
        """Go on, given a legal action for each seat asked. The first step deals."""

    @abstractmethod
    def view(self, seat: int | None) -> ViewT:
        """What a seat may know. `None` is a spectator."""

    @abstractmethod
    def result(self) -> Result | None:
        """`None` until the game is over."""

    def copy(self) -> Self:
        """A state that goes on as this one would, without touching it."""
        return deepcopy(self)


@dataclass(frozen=True, kw_only=True)
class Rules(ABC, Generic[ViewT, ActionT]):
    """A game with its options chosen. The fields are the options."""

    name: ClassVar[str]
    rules_version: ClassVar[int] = 1
    # The versions that can still be replayed, each with the options that bring it back.
    earlier_rules: ClassVar[Mapping[int, Mapping[str, object]]] = {}
    score_unit: ClassVar[str]
    seats: ClassVar[range] = range(1, 53)  # The numbers of players that it can have.
    teams: ClassVar[Sequence[Sequence[int]]] = ()  # The seats that win and lose together.

    players: int

    def __post_init__(self) -> None:
        if len(self.seats) == 1 and self.players not in self.seats:
            only = counted(self.seats[0], "player")
            raise InputError(f"{self.name} is for {only}, not {self.players}")
        whole_number("players", self.players, self.seats[0], self.seats[-1])
        seated = sorted(seat for team in self.teams for seat in team)
        if self.teams and (seated != [*range(self.players)] or not all(self.teams)):
            raise InputError(f"the teams of {self.name} must hold each of its seats once")

    @abstractmethod
    def start(self, dealer: Dealer) -> State[ViewT, ActionT]: ...

    @abstractmethod
    def score_range(self) -> tuple[int, int]:
        """No seat scores less or more than this."""

    def why_illegal(self, view: ViewT, choices: Choices[ActionT], action: ActionT) -> str:
        """What a seat did wrong, as in "played 9c while holding hearts"."""
        return f"chose {action}, which is not among {choices.describe()}"

    def options(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(self)}
