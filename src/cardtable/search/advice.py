"""What a game's expert would do, and why."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, runtime_checkable

from cardtable.engine.events import Start
from cardtable.engine.generics import ActionT, ChoicesT, View, ViewT
from cardtable.engine.player import Player
from cardtable.engine.rules import Rules
from cardtable.errors import InputError, quoted


@dataclass(frozen=True)
class Advice(Generic[ActionT]):
    """`estimate` is what the action is worth: a chance of winning, or chips in hold'em."""

    action: ActionT
    estimate: float
    reason: str


class Advisor(Player[ViewT, ChoicesT]):
    """An expert that can say what it thinks of its choices."""

    def choose(self, view: ViewT, choices: ChoicesT) -> object:
        return self.advise(view, choices)[0].action

    def advise(self, view: ViewT, choices: ChoicesT) -> Sequence[Advice]:
        """Best first. It goes by the view alone, so it can be asked in the middle of a game."""
        raise NotImplementedError

    def assess(self, view: ViewT, choices: ChoicesT, action: Any) -> Sequence[Advice]:
        """Advice that has `action` in it. Override this if `advise` leaves legal actions out."""
        return self.advise(view, choices)

    def doubt(self, view: ViewT) -> float:
        """Estimates closer than this may differ by the luck of the samples alone."""
        return 0.05

    def in_words(self, estimate: float) -> str:
        return f"{estimate:.0%} to win"


@runtime_checkable
class HasAdvisor(Protocol):
    """A game that names the bot which gives its hints and reviews."""

    advisor: type[Advisor]


def has_advisor(game: Rules) -> bool:
    return isinstance(game, HasAdvisor)


def advisor_for(game: Rules, seat: int, seed: int = 0) -> Advisor:
    """A new advisor, who knows the game's options and nothing of its players."""
    if not isinstance(game, HasAdvisor):
        raise InputError(f"{game.name} has no expert to give advice")
    advisor = game.advisor._create("expert", random.Random(seed))
    advisor._sit_at(game)
    advisor.observe(Start(seat, game.players, game.name, game.options()))
    return advisor


def advise(
    game: Rules, view: View, choices: Sequence[object], *, seed: int = 0
) -> Sequence[Advice]:
    """The expert's best choices for a seat, best first, each with an estimate and a reason."""
    if not isinstance(game, Rules):
        raise InputError(f"advice needs a game from load_game, not {quoted(game)}")
    seat = getattr(view, "seat", None)
    advisor = advisor_for(game, seat or 0, seed)
    if seat is None or not choices:
        raise InputError("advice needs the view and the choices of a seat whose turn it is")
    return advisor.advise(view, choices)
