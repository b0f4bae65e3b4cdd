"""A trained policy as a player."""

from collections.abc import Sequence
from typing import ClassVar

from cardtable.catalog.games import checked_game
from cardtable.engine.choices import Choices
from cardtable.engine.generics import View
from cardtable.engine.player import Player
from cardtable.errors import IllegalMoveError, quoted
from cardtable.kit.game import Game
from cardtable.rl.observer import Observation, Observer


class PolicyPlayer(Player[View, Choices]):
    """Override `act`. If it was trained with `bet_sizes` of its own, set the same here."""

    bet_sizes: ClassVar[Sequence[float] | None] = None
    __observing: tuple[Game, Observer] | None = None

    def act(self, observation: Observation) -> object:
        """The number of an action, for an observation just as the environment gives it."""
        raise NotImplementedError(f"{type(self).__name__} must define act(observation)")

    def choose(self, view: View, choices: Choices) -> object:
        if not self.__observing or self.__observing[0] is not self.game:
            game = checked_game(self.game)
            self.__observing = game, Observer(game, self.bet_sizes)
        observer = self.__observing[1]
        answer = self.act(observer.observe(view, choices))
        if (action := observer.action(view, choices, answer)) is None:
            raise IllegalMoveError(f"chose action {quoted(answer)}, which the mask rules out")
        return action
