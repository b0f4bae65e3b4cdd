"""Whoever sits in a seat."""

from __future__ import annotations

import math
import random
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar, runtime_checkable

from cardtable.engine.generics import ChoicesT, View, ViewT
from cardtable.errors import NoBotError, printable, quoted

if TYPE_CHECKING:
    from cardtable.engine.events import Event
    from cardtable.engine.rules import Rules

PlayerT = TypeVar("PlayerT", bound="Player")


class _CurrentGame:
    """Unlike a property, this gives way to a bot that has an attribute `game` of its own."""

    def __get__(self, player: Player | None, kind: type) -> Rules:
        if player is None or player._current_game is None:
            raise AttributeError("a player has a game only once that game has started")
        return player._current_game


class _TimeLeft:
    """Seconds left of the bot's `--match-time` as its turn began. Without one, there is no end."""

    def __get__(self, player: Player | None, kind: type) -> float:
        return player._time_left if player is not None else math.inf


class Player(Generic[ViewT, ChoicesT]):
    """The base of every bot. A subclass overrides `choose`, and perhaps `observe`."""

    _written_for: ClassVar[str | None] = None  # The one game that a callback player can play.
    _current_game: Rules | None = None
    _time_left = math.inf
    game = _CurrentGame()
    time_left = _TimeLeft()

    @cached_property
    def rng(self) -> random.Random:
        """The player's own generator, which is seeded when it takes a seat."""
        return random.Random()

    def choose(self, view: ViewT, choices: ChoicesT) -> object:
        """Return one of the `choices`, or its text."""
        raise NotImplementedError(f"{type(self).__name__} must define choose(view, choices)")

    def observe(self, event: Event) -> None:
        """Hear of something that happened. Ignore kinds and fields that you do not know."""

    def _construct(self, name: str) -> None:
        type(self).__init__(self)

    def _sit_at(self, game: Rules) -> None:
        vars(self)["_current_game"] = game

    def _own_name(self) -> str | None:
        return None

    def _choose_many(self, turns: Sequence[tuple[ViewT, ChoicesT]]) -> Sequence[object]:
        """For turns of several games: each an answer, or the error to charge for it."""
        raise NotImplementedError

    @classmethod
    def _chooses_many(cls) -> bool:
        return False


@runtime_checkable
class TellsProbabilities(Protocol):
    """A player whose moves are drawn with chances that depend on its view alone."""

    def probabilities(self, view: Any, choices: Any) -> Mapping[Any, float]: ...


class RandomPlayer(Player[View, Sequence[object]]):
    """Picks any of the listed choices."""

    def probabilities(self, view: View, choices: Sequence[object]) -> Mapping[object, float]:
        return dict.fromkeys(choices, 1 / len(choices))

    def choose(self, view: View, choices: Sequence[object]) -> object:
        return self.rng.choice(choices)


def check_written_for(kind: type[Player], game: str) -> None:
    if not issubclass(kind, Player):
        raise NoBotError(f"{quoted(kind)} is not a player: make it a subclass of cardtable.Player")
    if kind._written_for not in (None, game):
        raise NoBotError(f"{kind.__name__} is written for {kind._written_for}, not for {game}")


# A player's hooks have an underscore so that a bot's own names cannot clash. These reach them.


def make_player(kind: type[Player], game: str, name: str, seed: int) -> Player:
    check_written_for(kind, game)
    return new_player(kind, name, random.Random(seed))


def new_player(kind: type[PlayerT], name: str, rng: random.Random) -> PlayerT:
    player = kind.__new__(kind)
    vars(player)["rng"] = rng  # Before the constructor, which may want it, and even if frozen.
    player._construct(name)
    return player


def sit_at(player: Player, game: Rules) -> None:
    player._sit_at(game)


def set_time_left(player: Player, seconds: float) -> None:
    vars(player)["_time_left"] = seconds


def chooses_many(kind: type[Player]) -> bool:
    return kind._chooses_many()


def choose_many(player: Player, turns: Sequence[tuple[Any, Any]]) -> Sequence[object]:
    return player._choose_many(turns)


def names_itself(kind: type[Player]) -> bool:
    return kind._own_name is not Player._own_name


def own_name(player: Player) -> str | None:
    return player._own_name()


def name_of(player: Player, default: str) -> str:
    name = player._own_name()
    return printable(name.strip(), 60) if isinstance(name, str) and name.strip() else default
