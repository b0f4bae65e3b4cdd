"""A trained policy as a player."""

from collections.abc import Sequence
from typing import Any, ClassVar

from cardtable.catalog.games import load_game
from cardtable.engine.events import Event, Start
from cardtable.engine.player import Player
from cardtable.errors import IllegalMoveError, quoted
from cardtable.rl.observer import Observation, Observer


class PolicyPlayer(Player):
    """Override `act`. If it was trained with `bet_sizes` of its own, set the same here."""

    bet_sizes: ClassVar[Sequence[float] | None] = None
    __observer: Observer | None = None

    def act(self, observation: Observation) -> Any:
        """The number of an action, for an observation just as the environment gives it."""
        raise NotImplementedError(f"{type(self).__name__} must define act(observation)")

    def observe(self, event: Event) -> None:
        if isinstance(event, Start):
            game = load_game(event.game, **event.options)
            self.__observer = Observer(game, self.bet_sizes)

    def choose(self, view: Any, choices: Any) -> Any:
        if not self.__observer:
            raise RuntimeError("a PolicyPlayer's own observe must call super().observe(event)")
        answer = self.act(self.__observer.observe(view, choices))
        if (action := self.__observer.action(view, choices, answer)) is None:
            raise IllegalMoveError(f"chose action {quoted(answer)}, which the mask rules out")
        return action
