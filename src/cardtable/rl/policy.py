"""A trained policy as a player."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np

from cardtable.catalog.games import checked_game
from cardtable.engine.choices import Choices
from cardtable.engine.generics import View
from cardtable.engine.player import Player
from cardtable.errors import IllegalMoveError, quoted
from cardtable.kit.game import Game
from cardtable.rl.observer import Observation, Observer
from cardtable.support.words import counted


class PolicyPlayer(Player[View, Choices]):
    """Override `act` or `act_many`. If it was trained with `bet_sizes`, set the same here."""

    bet_sizes: ClassVar[Sequence[float] | None] = None
    __observing: tuple[Game, Observer] | None = None

    def act(self, observation: Observation) -> object:
        """The number of an action, for an observation just as the environment gives it."""
        if type(self).act_many is PolicyPlayer.act_many:
            raise NotImplementedError(f"{type(self).__name__} must define act(observation)")
        return self.__acts([observation])[0]

    def act_many(self, observations: Observation) -> Sequence[object]:
        """An action for each row of the two arrays. The rows may come from different games."""
        rows = zip(observations["observation"], observations["action_mask"], strict=True)
        return [self.act({"observation": numbers, "action_mask": mask}) for numbers, mask in rows]

    def choose(self, view: View, choices: Choices) -> object:
        answer = self.__action(view, choices, self.act(self.__observer.observe(view, choices)))
        if isinstance(answer, IllegalMoveError):
            raise answer
        return answer

    def _choose_many(self, turns: Sequence[tuple[View, Choices]]) -> list[object]:
        answers = self.__acts([self.__observer.observe(*turn) for turn in turns])
        return [self.__action(*turn, answer) for turn, answer in zip(turns, answers, strict=True)]

    @classmethod
    def _chooses_many(cls) -> bool:
        """One that follows its own game, or chooses in a way of its own, is asked game by game."""
        is_plain = cls.observe is Player.observe and cls.choose is PolicyPlayer.choose
        return is_plain and cls.act_many is not PolicyPlayer.act_many

    @property
    def __observer(self) -> Observer:
        if not self.__observing or self.__observing[0] is not self.game:
            game = checked_game(self.game)
            self.__observing = game, Observer(game, self.bet_sizes)
        return self.__observing[1]

    def __acts(self, observations: Sequence[Observation]) -> Sequence[object]:
        stacked = {key: np.array([each[key] for each in observations]) for key in observations[0]}
        answers: Any = self.act_many(stacked)
        answers = answers.tolist() if hasattr(answers, "tolist") else answers
        if not isinstance(answers, Sequence) or len(answers) != len(observations):
            count = len(observations)
            raise IllegalMoveError(
                f"gave {quoted(answers)} as the actions for {counted(count, 'row')}"
            )
        return answers

    def __action(self, view: View, choices: Choices, answer: object) -> object:
        if (action := self.__observer.action(view, choices, answer)) is None:
            return IllegalMoveError(f"chose action {quoted(answer)}, which the mask rules out")
        return action
