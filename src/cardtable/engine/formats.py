"""What a file format must offer for `replay` to judge and export its games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal

from cardtable.engine.record import Record


@dataclass(slots=True)
class Verdict:
    """The judgement of one game, or of a stretch of a file that is no game (`unreadable`).

    `message` is the reason, or for a game that agrees a notice. `action` counts from 1.
    `record` makes the record of as much as could be played, only when it is wanted.
    """

    status: Literal["agreed", "broken", "skipped", "unreadable"]
    place: str = ""
    message: str = ""
    action: int | None = None
    record: Callable[[], Record] | None = None


class BrokenGameError(Exception):
    """Raised while judging, to be turned into a verdict."""

    def __init__(self, message: str, action: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.action = action


class Format(ABC):
    suffixes: ClassVar[tuple[str, ...]]

    @abstractmethod
    def recognises(self, head: str) -> bool:
        """Is a file with some other suffix, which begins like this, in this format?"""

    @abstractmethod
    def judge(self, path: Path) -> Iterator[Verdict]:
        """A verdict on each game in a file. An `InputError` refuses the rest of the file."""

    @abstractmethod
    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        """The text of a file that holds these games, in pieces."""
