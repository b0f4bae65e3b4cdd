"""Views as arrays, and numbers as actions: the same in training and in a league."""

import operator
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import accumulate, chain
from typing import Any, Protocol, runtime_checkable

import numpy as np

from cardtable.cards import Card
from cardtable.engine.choices import Choices
from cardtable.engine.generics import View
from cardtable.errors import InputError
from cardtable.kit.encoding import Encoding
from cardtable.kit.game import Game
from cardtable.support.kernels.arrays import Singles

Observation = dict[str, Any]

_NUMERIC = ("__index__", "__array__", "__array_interface__")


@runtime_checkable
class HasBetSizes(Protocol):
    """An encoding whose raises are shares of the pot, which the learner may choose."""

    def with_bet_sizes(self, bet_sizes: Collection[float]) -> Encoding: ...


class Observer:
    def __init__(self, game: Game, bet_sizes: Collection[float] | None = None) -> None:
        if (encoding := game.encoding()) is None:
            raise InputError(f"there is no learning environment for {game.name}")
        if bet_sizes is not None:
            if not isinstance(encoding, HasBetSizes):
                raise InputError(f"{game.name} takes no bet_sizes")
            encoding = encoding.with_bet_sizes(bet_sizes)
        self.encoding: Encoding = encoding
        ends = list(accumulate(encoding.parts.values()))
        self.size = ends[-1]
        self.parts = dict(zip(encoding.parts, map(slice, [0, *ends], ends), strict=False))
        self._starts = {name: part.start for name, part in self.parts.items()}

    def numbers(self, view: View) -> Singles:
        starts, sums = self._starts, dict[int, float]()
        for part, place, value in self.encoding.features(view):
            place += starts[part]
            sums[place] = sums[place] + value if place in sums else value
        numbers = np.zeros(self.size, np.float32)
        numbers[list(sums)] = list(sums.values())
        return np.minimum(numbers, 1, out=numbers)

    def fill(self, rows: Singles, views: Iterable[View]) -> None:
        """The `numbers` of many views. NumPy does the sums, which pays only when there are many."""
        flat: list[Any] = []
        ends, features = [], self.encoding.features
        for view in views:
            flat += chain.from_iterable(features(view))
            ends.append(len(flat) // 3)
        places = np.repeat(np.arange(len(ends)) * self.size, np.diff(ends, prepend=0))
        places += np.fromiter(map(self._starts.__getitem__, flat[::3]), np.int64, ends[-1])
        places += np.fromiter(flat[1::3], np.int64, ends[-1])
        sums = np.bincount(places, np.fromiter(flat[2::3], float, ends[-1]), rows.size)
        np.minimum(sums.reshape(rows.shape), 1, out=rows, casting="unsafe")

    def observe(self, view: View, choices: Choices | None) -> Observation:
        """With no `choices`, it is not this seat's turn and the mask is empty."""
        mask = np.zeros(self.encoding.actions, np.int8)
        if choices:
            mask[list(self.encoding.numbered(view, choices))] = 1
        return {"observation": self.numbers(view), "action_mask": mask}

    def action(self, view: View, choices: Choices, answer: object) -> object:
        """The legal action for a number, or for any action or its text. Otherwise `None`."""
        if isinstance(answer, Card) or not any(hasattr(answer, name) for name in _NUMERIC):
            return choices.find(answer) if answer in choices else None
        number = _whole_number(answer)
        return None if number is None else self.encoding.numbered(view, choices).get(number)


def _whole_number(answer: Any) -> int | None:
    """What an integer, or an array or tensor of one integer, holds."""
    if isinstance(answer, bool):
        return None
    with suppress(TypeError):
        return operator.index(answer)  # Also for a tensor on a GPU, which NumPy cannot read.
    with suppress(TypeError, ValueError, RuntimeError):
        return operator.index(np.asarray(answer).reshape(()))
    return None
