"""Whoever sits in a seat."""

import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, Self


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
        player.rng = rng  # Before the constructor, which may want it.
        player._construct(name)
        return player

    def _construct(self, name: str) -> None:
        type(self).__init__(self)

    def _own_name(self) -> str | None:
        return None


class RandomPlayer(Player):
    """Picks any of the listed choices."""

    def choose(self, view: Any, choices: Sequence[Any]) -> Any:
        return self.rng.choice(choices)
