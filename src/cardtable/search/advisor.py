"""A bot that can say what it would do, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic

from cardtable.engine.generics import ActionT, ChoicesT, ViewT
from cardtable.engine.player import Player


@dataclass(frozen=True)
class Advice(Generic[ActionT]):
    """`estimate` is what the action is worth: usually a chance of winning, or else a score.

    A solver also gives the `frequency` with which it takes the action.
    """

    action: ActionT
    estimate: float
    reason: str
    frequency: float | None = None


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

    def doubt(self, view: ViewT, action: Any) -> float:
        """The action may seem this much worse than the best by the luck of the samples alone."""
        return 0.05

    def in_words(self, estimate: float) -> str:
        return f"{estimate:.0%} to win"
