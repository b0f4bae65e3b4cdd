"""The latest lines of a table's log, and who may read each."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from cardtable.engine.events import Event
from cardtable.web.stored.deal import Deal

LINES_SHOWN = 200


class LogLine(NamedTuple):
    """For everyone, unless it names the `keys` of its readers or a `table` of a tournament."""

    text: str
    table: int | None = None
    keys: frozenset[str | None] | None = None


class TableLog:
    def __init__(self) -> None:
        self.lines: deque[LogLine] = deque(maxlen=5 * LINES_SHOWN)  # Most are for others.
        self._fresh: deque[LogLine] = deque(maxlen=self.lines.maxlen)

    def add(self, text: str, table: int | None = None) -> None:
        self._add(LogLine(text, table))

    def add_events(self, deal: Deal, events: Iterable[Event]) -> None:
        occupants = deal.lineup.occupants
        for event, text in deal.lines(events):
            seats = event.audience
            keys = None if seats is None else frozenset(occupants[seat].key for seat in seats)
            self._add(LogLine(text, deal.lineup.table, keys))

    def take_fresh(self) -> list[LogLine]:
        """The lines since this was last asked."""
        fresh = list(self._fresh)
        self._fresh.clear()
        return fresh

    def _add(self, line: LogLine) -> None:
        self.lines.append(line)
        self._fresh.append(line)


def read_by(lines: Iterable[LogLine], key: str | None, table: int) -> list[str]:
    """A `key` of `None` is a spectator's."""
    return [
        line.text
        for line in lines
        if line.table in (None, table) and (line.keys is None or (key and key in line.keys))
    ][-LINES_SHOWN:]
