"""A trained policy as a player."""

from collections import defaultdict
from collections.abc import Sequence
from math import inf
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

_WAYS_TO_CHOOSE = "act", "act_many", "choose"


class PolicyPlayer(Player[View, Choices]):
    """Override `act`, `act_many` or `chances`. Set the `bet_sizes` that it was trained with."""

    bet_sizes: ClassVar[Sequence[float] | None] = None
    __observing: tuple[Game, Observer] | None = None

    def __init_subclass__(cls, **more: Any) -> None:
        """It tells its probabilities only if it plays by `chances`: `act` may draw unseen lots."""
        super().__init_subclass__(**more)
        is_plain = all(
            getattr(cls, name) is getattr(PolicyPlayer, name) for name in _WAYS_TO_CHOOSE
        )
        told = cls.__probabilities if is_plain and cls.chances is not PolicyPlayer.chances else None
        if getattr(cls, "probabilities", None) in (None, cls.__probabilities):
            cls.probabilities = told  # type: ignore[attr-defined]

    def act(self, observation: Observation) -> object:
        """The number of an action, for an observation just as the environment gives it."""
        if type(self).act_many is PolicyPlayer.act_many and self.__has_chances:
            chances = self.__legal_chances(observation)
            return self.rng.choices(list(chances), list(chances.values()))[0]
        if type(self).act_many is PolicyPlayer.act_many:
            raise NotImplementedError(f"{type(self).__name__} must define act(observation)")
        return self.__acts([observation])[0]

    def act_many(self, observations: Observation) -> Sequence[object]:
        """An action for each row of the two arrays. The rows may come from different games."""
        rows = zip(observations["observation"], observations["action_mask"], strict=True)
        return [self.act({"observation": numbers, "action_mask": mask}) for numbers, mask in rows]

    def chances(self, observation: Observation) -> Sequence[float]:
        """The chance of each action, by its number. The mask is applied for you."""
        raise NotImplementedError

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

    @property
    def __has_chances(self) -> bool:
        return type(self).chances is not PolicyPlayer.chances

    def __legal_chances(self, observation: Observation) -> dict[int, float]:
        given, mask = self.chances(observation), observation["action_mask"]
        chances = np.array(given.tolist() if hasattr(given, "tolist") else given, float).reshape(-1)
        legal = np.flatnonzero(mask)
        if (
            len(chances) != len(mask)
            or min(chances[legal]) < 0
            or not 0 < chances[legal].sum() < inf
        ):
            raise IllegalMoveError(f"gave {quoted(given)} as the chances of {len(mask)} actions")
        return dict(zip(legal.tolist(), chances[legal] / chances[legal].sum(), strict=True))

    def __probabilities(self, view: View, choices: Choices) -> dict[object, float]:
        numbered = self.__observer.encoding.numbered(view, choices)
        chances = defaultdict[object, float](float)
        for number, chance in self.__legal_chances(self.__observer.observe(view, choices)).items():
            chances[numbered[number]] += float(chance)
        return chances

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
