"""What a file format must offer for `replay` to judge and export its games."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Literal

from cardtable.engine.record import Record
from cardtable.engine.rules import Rules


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


class Format(ABC):
    suffixes: ClassVar[tuple[str, ...]]

    def holds(self, game: Rules) -> bool:
        """Can games of this kind be written in this format?"""
        return True

    @abstractmethod
    def recognises(self, head: str) -> bool:
        """Is a file with some other suffix, which begins like this, in this format?"""

    @abstractmethod
    def judge(self, path: Path) -> Iterator[Verdict]:
        """A verdict on each game in a file. An `InputError` refuses the rest of the file."""

    @abstractmethod
    def write(self, records: Iterable[Record], suffix: str) -> Iterator[str]:
        """The text of a file that holds these games, in pieces."""
