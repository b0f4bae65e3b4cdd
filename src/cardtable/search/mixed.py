"""A bot that draws its moves by lot."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from cardtable.engine.choices import Choices
from cardtable.engine.generics import ChoicesT, View, ViewT
from cardtable.engine.player import Player, TellsProbabilities
from cardtable.errors import InputError, quoted, real_number
from cardtable.search.sampling import information_set


class MixedPlayer(Player[ViewT, ChoicesT]):
    """A subclass overrides `probabilities`, or lists them in `strategy` by `information_set`."""

    strategy: ClassVar[Mapping[str, Mapping[str, float]]] = {}

    def probabilities(self, view: ViewT, choices: ChoicesT) -> Mapping[Any, float]:
        """The chance of each move, or of its text. They must depend on the view alone."""
        if len(choices) == 1:
            return {choices[0]: 1.0}
        if (key := information_set(view)) not in self.strategy:
            raise InputError(
                "the strategy lacks this view: it is for another game, or other options"
            )
        return self.strategy[key]

    def choose(self, view: ViewT, choices: ChoicesT) -> object:
        chances = self.probabilities(view, choices)
        return self.rng.choices(list(chances), list(chances.values()))[0]


def checked_probabilities(
    player: TellsProbabilities, view: View, choices: Choices
) -> dict[object, float]:
    """By legal action, whatever the player's own keys are."""
    chances: dict[object, float] = {}
    for answer, chance in player.probabilities(view, choices).items():
        if real_number("a probability", chance) < 0 or (action := choices.find(answer)) is None:
            raise InputError(f"the bot gives {quoted(answer)} the chance {chance}, which cannot be")
        chances[action] = chances.get(action, 0) + chance
    if not math.isclose(total := sum(chances.values()), 1, abs_tol=1e-4):
        raise InputError(f"the bot's probabilities add up to {total:g}, not to 1")
    return chances
