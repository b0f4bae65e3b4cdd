"""Whoever sits in a seat."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Self

from cardtable.errors import NoBotError, printable, quoted


class Player:
    """The base of every bot. A subclass overrides `choose`, and perhaps `observe`."""

    _written_for: ClassVar[str | None] = None  # The one game that a callback player can play.

    @cached_property
    def rng(self) -> random.Random:
        """The player's own generator, which is seeded when it takes a seat."""
        return random.Random()

    def choose(self, view: Any, choices: Any) -> Any:
        """Return one of the `choices`, or its text."""
        raise NotImplementedError(f"{type(self).__name__} must define choose(view, choices)")

    def observe(self, event: Any) -> None:
        """Hear of something that happened. Ignore kinds and fields that you do not know."""

    @classmethod
    def _create(cls, name: str, rng: random.Random) -> Self:
        player = cls.__new__(cls)
        vars(player)["rng"] = rng  # Before the constructor, which may want it, and even if frozen.
        player._construct(name)
        return player

    def _construct(self, name: str) -> None:
        type(self).__init__(self)

    def _own_name(self) -> str | None:
        return None

    @classmethod
    def _names_itself(cls) -> bool:
        return cls._own_name is not Player._own_name


class RandomPlayer(Player):
    """Picks any of the listed choices."""

    def choose(self, view: Any, choices: Sequence[Any]) -> Any:
        return self.rng.choice(choices)


def check_written_for(kind: type[Player], game: str) -> None:
    if not issubclass(kind, Player):
        raise NoBotError(f"{quoted(kind)} is not a player: make it a subclass of cardtable.Player")
    if kind._written_for not in (None, game):
        raise NoBotError(f"{kind.__name__} is written for {kind._written_for}, not for {game}")


def make_player(kind: type[Player], game: str, name: str, seed: int) -> Player:
    check_written_for(kind, game)
    return kind._create(name, random.Random(seed))


def name_of(player: Player, default: str) -> str:
    name = player._own_name()
    return printable(name.strip(), 60) if isinstance(name, str) and name.strip() else default
