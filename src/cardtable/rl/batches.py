"""Many games stepped at once, for self-play."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.errors import CardtableError, IllegalMoveError, InputError, whole_number
from cardtable.kit.game import Game
from cardtable.rl.observer import Observer
from cardtable.support.kernels.arrays import Flags, Floats, Ints, Singles
from cardtable.support.memory import free_memory
from cardtable.support.seeds import seed_or_secret
from cardtable.support.words import in_megabytes


class Step(NamedTuple):
    """By game. Each call fills the same arrays again, so copy what you keep."""

    observation: Singles
    mask: NDArray[np.int8]
    seat: Ints
    rewards: Floats  # By seat too. They are 0 unless the game is `done`.
    done: Flags  # Then the first three belong to the next game.
    won: Flags  # By seat too.


class Batch(ABC):
    """`parts` says where each part of an observation lies."""

    is_compiled: bool

    def __init__(self, game: Game, observer: Observer, size: int, seed: int | None) -> None:
        self.game, self.size, self.parts = game, size, observer.parts
        self.seed = seed_or_secret(seed)
        self._observer, self._has_started = observer, False
        self._step = Step(
            observation=np.zeros((size, observer.size), np.float32),
            mask=np.zeros((size, observer.encoding.actions), np.int8),
            seat=np.zeros(size, np.int64),
            rewards=np.zeros((size, game.players)),
            done=np.zeros(size, bool),
            won=np.zeros((size, game.players), bool),
        )

    def reset(self, *, seed: int | None = None) -> Step:
        """Start new games. With a `seed`, they are those that a new batch would have."""
        if seed is not None or not self._has_started:
            self.seed = seed_or_secret(self.seed if seed is None else seed)
            self._take_seed()
        self._start()
        self._has_started = True
        return self._step

    def step(self, actions: object) -> Step:
        """Play one action in each game. If any is illegal, none is played."""
        numbers = self._checked(actions)
        if (wrong := self._first_illegal(numbers)) >= 0:
            legal = ", ".join(map(str, self._legal(wrong)))
            raise IllegalMoveError(
                f"game {wrong} of the batch cannot take action {np.asarray(actions)[wrong]}, "
                f"only {legal}"
            )
        self._play(numbers)
        return self._step

    def random_actions(self) -> Ints:
        """A legal action for each game, each as likely as any other. The seed repeats them."""
        self._check_started()
        return self._random_actions()

    def record(self, number: int) -> Record:
        """Of the last game to have ended in that place of the batch."""
        referee = self._finished(whole_number("the game's number", number, 0, self.size - 1))
        if referee is None:
            raise CardtableError(f"game {number} of the batch has not ended yet")
        return referee.record([f"player_{seat}" for seat in range(self.game.players)])

    @abstractmethod
    def _take_seed(self) -> None: ...

    @abstractmethod
    def _start(self) -> None: ...

    @abstractmethod
    def _first_illegal(self, actions: Ints) -> int:
        """Or -1."""

    @abstractmethod
    def _legal(self, number: int) -> Sequence[int]: ...

    @abstractmethod
    def _play(self, actions: Ints) -> None: ...

    @abstractmethod
    def _random_actions(self) -> Ints: ...

    @abstractmethod
    def _finished(self, number: int) -> Referee | None: ...

    def _check_started(self) -> None:
        if not self._has_started:
            raise CardtableError("no game is in progress: call reset()")

    def _checked(self, actions: object) -> Ints:
        self._check_started()
        try:
            numbers = np.asarray(actions)
        except (TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"the actions are no array of numbers: {error}") from None
        if numbers.shape != (self.size,):
            count = numbers.shape[0] if numbers.ndim == 1 else self.size
            lacking = f", so game {count} has none" if count < self.size else ""
            raise InputError(
                f"the batch needs actions of shape ({self.size},), not {numbers.shape}{lacking}"
            )
        if numbers.dtype.kind not in "iu":
            raise InputError(f"the actions must be whole numbers, not {numbers.dtype}")
        return np.ascontiguousarray(numbers, np.int64)


def check_room(size: int, bytes_a_game: int) -> None:
    if (needed := size * bytes_a_game) > (free := free_memory()):
        raise InputError(
            f"a batch of {size:,} needs {in_megabytes(needed)} of memory, "
            f"and {in_megabytes(free)} is free"
        )
