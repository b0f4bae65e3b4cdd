"""Statistics as something to show, so that no command needs to know a game."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.support.intervals import Interval


@dataclass(frozen=True)
class Sheet:
    """A table whose first row is its headings. Each other row may have a bar."""

    rows: Sequence[Sequence[str]]
    bars: Sequence[float] = ()


@dataclass(frozen=True)
class Chart:
    """Shares of games, as measured or as known exactly, or both."""

    title: str
    axis: str
    labels: Sequence[str]
    measured: Sequence[float] = ()
    intervals: Sequence[Interval] = ()
    exact: Sequence[float] = ()


class Report(ABC):
    """A dataclass whose fields are what `--json` writes."""

    @abstractmethod
    def as_text(self) -> Sequence[str | Sheet]:
        """Paragraphs and tables."""

    @abstractmethod
    def as_chart(self) -> Chart: ...


def percent(share: float, places: int = 2) -> str:
    return f"{100 * share:.{places}f}%"


def span(interval: Interval, places: int = 2) -> str:
    return f"{percent(interval[0], places)} to {percent(interval[1], places)}"
