"""Views as arrays, and numbers as actions: the same in training and in a league."""

from itertools import accumulate
from typing import Any

import numpy as np

from cardtable.engine.game import Game
from cardtable.errors import InputError

Observation = dict[str, Any]


class Observer:
    def __init__(self, game: Game, settings: dict[str, Any]) -> None:
        """`settings` are the adapter's own options; those that are `None` keep their defaults."""
        given = {name: value for name, value in settings.items() if value is not None}
        try:
            encoding = game.encoding(**given)
        except TypeError:
            raise InputError(f"{game.name} takes no {', '.join(given)}") from None
        if encoding is None:
            raise InputError(f"there is no learning environment for {game.name}")
        self.encoding = encoding
        ends = list(accumulate(encoding.parts.values()))
        self.size = ends[-1]
        self.parts = dict(zip(encoding.parts, map(slice, [0, *ends], ends), strict=False))

    def observe(self, view: Any, choices: Any) -> Observation:
        """With no `choices`, it is not this seat's turn and the mask is empty."""
        numbers = np.zeros(self.size, np.float32)
        for part, place, value in self.encoding.marks(view):
            numbers[self.parts[part].start + place] += value
        mask = np.zeros(self.encoding.actions, np.int8)
        if choices:
            mask[list(self.encoding.numbered(view, choices))] = 1
        return {"observation": np.minimum(numbers, 1), "action_mask": mask}

    def action(self, view: Any, choices: Any, answer: object) -> Any:
        """The legal action for a number, or for any action or its text. Otherwise `None`."""
        if isinstance(answer, int | np.integer | np.ndarray):
            number = np.asarray(answer)
            is_whole = number.size == 1 and number.dtype.kind in "iu"
            return self.encoding.numbered(view, choices).get(number.item()) if is_whole else None
        return choices.find(answer) if answer in choices else None
