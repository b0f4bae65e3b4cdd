"""A block of hands, from files or from a library, and a choice of its seats."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from cardtable.tracker.columns import Array, columns_of
from cardtable.tracker.facts import HandFacts

_OF_HANDS = {"key", "time", "big_blind", "has_cents", "has_hero", "board", "texture"}
_OF_HANDS |= {"site", "money", "game", "game_names", "tournament", "pot_type"}


class HandBlock(ABC):
    """Its columns are as `columns_of` names them."""

    @abstractmethod
    def values(self, column: str) -> Array: ...

    @abstractmethod
    def text(self, column: str) -> str:
        """The column's words, one to a line."""

    @abstractmethod
    def story(self, hand: int) -> tuple[str, str]:
        """Where the hand in this row came from, and its record."""

    def words(self, column: str) -> list[str]:
        return self.text(column).split("\n")

    def passes(self, column: str, test: Callable[[str], object]) -> Array:
        """By row. Each distinct word is tested once."""
        passed = np.array([bool(test(word)) for word in self.words(column)])
        return passed.take(self.values(column))

    def find(self, column: str, wanted: Iterable[str]) -> list[int]:
        """The numbers of these words, in any capitals. Millions of names are too many to split."""
        text, found = f"\n{self.text(column).casefold()}\n", []
        for word in wanted:
            at = -1
            while (at := text.find(f"\n{word.casefold()}\n", at + 1)) >= 0:
                found.append(text.count("\n", 0, at))
        return found


class ReadBlock(HandBlock):
    """Hands that were just judged. It has their stories only if it is told `places`."""

    def __init__(
        self,
        hands: Sequence[HandFacts],
        places: Sequence[str] = (),
        *,
        others: bool = True,
        luck: bool = True,
    ) -> None:
        self._columns = columns_of(hands, [0] * len(hands), others=others, luck=luck)
        self._stories = [(place, hand.record) for place, hand in zip(places, hands, strict=False)]

    def values(self, column: str) -> Array:
        return self._columns[column].values

    def text(self, column: str) -> str:
        return self._columns[column].words or ""

    def story(self, hand: int) -> tuple[str, str]:
        place, record = self._stories[hand]
        return place, record.decode()


class Seats:
    """Some `rows` of a sheet, or all. A column of the seats' hands is read as if it were theirs."""

    def __init__(self, block: HandBlock, sheet: str, rows: Array | None = None) -> None:
        self.block, self._sheet, self._rows = block, sheet, rows

    def __len__(self) -> int:
        return len(self.hands if self._rows is None else self._rows)

    def __getitem__(self, name: str) -> Array:
        values = self.block.values(self._column(name))
        if name in _OF_HANDS:
            return values.take(self.hands)
        return values if self._rows is None else values.take(self._rows)

    @cached_property
    def hands(self) -> Array:
        """The row of each one's hand."""
        return self["hand"].astype(np.intp)

    def text(self, name: str) -> str:
        return self.block.text(self._column(name))

    def words(self, name: str) -> list[str]:
        return self.block.words(self._column(name))

    def texts(self, name: str) -> list[str]:
        """By seat."""
        return [*map(self.words(name).__getitem__, self[name].tolist())]

    def passes(self, name: str, test: Callable[[str], object]) -> Array:
        return np.array([bool(test(word)) for word in self.words(name)]).take(self[name])

    def named(self, names: Iterable[str]) -> "Seats":
        """Two people with one name are told apart as in "Ann @ id"."""
        is_named = None
        for name in names:
            own, at, own_id = name.rpartition(" @ ")
            found = self._is_one_of("name", name)
            if at and (by_id := self._is_one_of("id", own_id)) is not None:
                by_id &= np.isin(self["name"], self.block.find(self._column("name"), [own]))
                found = by_id if found is None else found | by_id
            if found is not None:
                is_named = found if is_named is None else is_named | found
        return self.at(np.arange(0)) if is_named is None else self.where(is_named)

    def where(self, mask: Array) -> "Seats":
        return self if mask.all() else self.at(np.flatnonzero(mask))

    def at(self, places: Array) -> "Seats":
        return Seats(self.block, self._sheet, places if self._rows is None else self._rows[places])

    def _is_one_of(self, name: str, word: str) -> Array | None:
        found = self.block.find(self._column(name), [word])
        return np.isin(self[name], found) if found else None

    def _column(self, name: str) -> str:
        return f"{'hand' if name in _OF_HANDS else self._sheet}.{name}"


def grouped(codes: Array) -> tuple[Array, Array]:
    """The distinct numbers, none below 0, and each row's place among them."""
    low, high = int(codes.min()), int(codes.max())
    if low == high:
        return codes[:1], np.zeros(len(codes), np.intp)
    if high - low > 8 * len(codes):
        return np.unique(codes, return_inverse=True)
    offsets = (codes - low).astype(np.intp)
    is_there = np.bincount(offsets) > 0  # Quicker than sorting.
    return np.flatnonzero(is_there) + low, (np.cumsum(is_there) - 1).take(offsets)


def extremes(times: Array, groups: Array, count: int) -> tuple[list[int], list[int]]:
    """Each group's first and last time, or 0 if it has none."""
    never = np.iinfo(np.int64).max
    known = times if times.all() else np.where(times, times, never)
    if count == 1:
        first, last = known.min(keepdims=True), times.max(keepdims=True)
    else:
        first, last = np.full(count, never), np.zeros(count, np.int64)
        np.minimum.at(first, groups, known)
        np.maximum.at(last, groups, times)
    return np.minimum(first, last).tolist(), last.tolist()
