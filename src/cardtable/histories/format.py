"""What a file format must offer for `replay` to judge and export its games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar, Literal, NamedTuple, TypeVar

from msgspec import Struct

from cardtable.engine.events import Event
from cardtable.engine.record import Record
from cardtable.engine.rules import Rules
from cardtable.errors import InputError
from cardtable.support.files.text import File

T = TypeVar("T")

BATCH_SIZE = 200_000


class Verdict(Struct):
    """The judgement of one game, or of a stretch of a file that is no game (`unreadable`).

    `message` is the reason, or for a game that agrees a notice. `action` counts from 1.
    `identity` is the same for a real hand in whichever file it is found.
    `record` makes the record of as much as could be played, only when it is wanted.
    """

    status: Literal["agreed", "broken", "skipped", "unreadable", "repeated"]
    place: str = ""
    message: str = ""
    action: int | None = None
    line: int | None = None
    identity: int | None = None
    record: Callable[[], Record] | None = None
    game: Rules | None = None
    events: Sequence[Event] = ()


class Parcel(NamedTuple):
    """Some games of a file, which any process can judge. `size` is the length of their text."""

    size: int
    judge: Callable[[], Iterable[Verdict]]


def in_batches(
    games: Iterable[T], size_of: Callable[[T], int], judge: Callable[[list[T]], Iterable[Verdict]]
) -> Iterator[Parcel]:
    """What was read before an error is not lost."""
    batch: list[T] = []
    size, refusal = 0, None
    try:
        for game in games:
            batch.append(game)
            if (size := size + size_of(game)) >= BATCH_SIZE:
                yield Parcel(size, partial(judge, batch))
                batch, size = [], 0
    except InputError as error:
        refusal = error
    yield Parcel(size, partial(judge, batch))
    if refusal:
        raise refusal


class Format(ABC):
    suffixes: ClassVar[tuple[str, ...]]

    def holds(self, game: Rules) -> bool:
        """Can games of this kind be written in this format?"""
        return True

    @abstractmethod
    def recognises(self, head: str) -> bool:
        """Is a file with some other suffix, which begins like this, in this format?"""

    @abstractmethod
    def batches(self, file: File) -> Iterator[Parcel]:
        """All the games in a file. An `InputError` refuses the rest of the file."""

    @abstractmethod
    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        """The text of a file that holds these games: one piece for each that is written."""
