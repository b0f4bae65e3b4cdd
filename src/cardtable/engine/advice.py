"""What a game's expert would do, and why."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.engine.game import Game
from cardtable.engine.player import Player
from cardtable.errors import InputError


@dataclass(frozen=True)
class Advice:
    """`estimate` is what the action is worth: a chance of winning, or chips in hold'em."""

    action: Any
    estimate: float
    reason: str


class Advisor(Player):
    """An expert that can say what it thinks of its choices."""

    def advise(self, view: Any, choices: Any) -> Sequence[Advice]:
        """Best first. It goes by the view alone, so it can be asked in the middle of a game."""
        raise NotImplementedError


def has_advisor(game: Game) -> bool:
    return issubclass(game.bots().get("expert", Player), Advisor)


def advise(game: Game, view: Any, choices: Any, *, seed: int = 0) -> Sequence[Advice]:
    """The expert's best choices for a seat, best first, each with an estimate and a reason."""
    expert = game.bots().get("expert", Player)
    if not issubclass(expert, Advisor):
        raise InputError(f"{game.name} has no expert to give advice")
    return expert._create("expert", random.Random(seed)).advise(view, choices)
