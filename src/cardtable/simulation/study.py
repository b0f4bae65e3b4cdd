"""Statistics of a game itself, gathered in batches that any worker may play."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Protocol, runtime_checkable

from cardtable.display.figures import Report


class Study(ABC):
    """`play` depends on nothing but its arguments, and `add` is given the batches in order."""

    compiled: ClassVar[bool] = False  # Then threads share the batches, and not processes.
    batch_size = 100

    @abstractmethod
    def player(self) -> Any:
        """A picklable function of a seed and a `range` of game numbers, which returns a batch."""

    @abstractmethod
    def add(self, batch: Any) -> None: ...

    @abstractmethod
    def report(self, seed: int) -> Report: ...


@runtime_checkable
class ShufflesBySwaps(Protocol):
    """A study that can shuffle by so many random swaps of an ordered deck."""

    def shuffle_by_swaps(self, swaps: int) -> None: ...


@runtime_checkable
class KeepsLog(Protocol):
    """A study that can give a line for each game of a batch that is about to be added."""

    def log(self, batch: Any) -> Iterator[str]: ...
