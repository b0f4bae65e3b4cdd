"""What a game's expert would do, and why."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.engine.events import Start
from cardtable.engine.game import Game
from cardtable.engine.player import Player
from cardtable.errors import InputError, quoted


@dataclass(frozen=True)
class Advice:
    """`estimate` is what the action is worth: a chance of winning, or chips in hold'em."""

    action: Any
    estimate: float
    reason: str


class Advisor(Player):
    """An expert that can say what it thinks of its choices."""

    def choose(self, view: Any, choices: Any) -> Any:
        return self.advise(view, choices)[0].action

    def advise(self, view: Any, choices: Any) -> Sequence[Advice]:
        """Best first. It goes by the view alone, so it can be asked in the middle of a game."""
        raise NotImplementedError

    def assess(self, view: Any, choices: Any, action: Any) -> Sequence[Advice]:
        """Advice that has `action` in it. Override this if `advise` leaves legal actions out."""
        return self.advise(view, choices)

    @staticmethod
    def doubt(view: Any) -> float:
        """Estimates closer than this may differ by the luck of the samples alone."""
        return 0.05

    @staticmethod
    def in_words(estimate: float) -> str:
        return f"{estimate:.0%} to win"


def has_advisor(game: Game) -> bool:
    return issubclass(game.bots().get("expert", Player), Advisor)


def advisor_for(game: Game, seat: int, seed: int = 0) -> Advisor:
    """A new expert, who knows the game's options and nothing of its players."""
    expert = game.bots().get("expert", Player)
    if not issubclass(expert, Advisor):
        raise InputError(f"{game.name} has no expert to give advice")
    advisor = expert._create("expert", random.Random(seed))
    advisor.observe(Start(seat, game.players, game.name, game.options()))
    return advisor


def advise(game: Game, view: Any, choices: Any, *, seed: int = 0) -> Sequence[Advice]:
    """The expert's best choices for a seat, best first, each with an estimate and a reason."""
    if not isinstance(game, Game):
        raise InputError(f"advice needs a game from load_game, not {quoted(game)}")
    seat = getattr(view, "seat", None)
    advisor = advisor_for(game, seat or 0, seed)
    if seat is None or not choices:
        raise InputError("advice needs the view and the choices of a seat whose turn it is")
    return advisor.advise(view, choices)
