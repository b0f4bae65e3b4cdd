"""The options of a poker tournament: its levels, its entries and its prizes."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Self

from cardtable.engine.options import converted, option
from cardtable.errors import InputError, quoted, whole_number
from cardtable.support.numbers import read_whole
from cardtable.tables.blinds import Blinds

MOST_ENTRANTS = 60
USUAL_LEVEL = 10  # Minutes, or hands where there is no clock.
MOST_CHIPS = 10**9  # In a stack at the start.
_HIGHEST_BLIND = 10**12  # More than all the chips that there can be.
_MOST_LEVELS = 100
# A comma parts two levels if it comes after a big blind and before a small one.
_LEVELS = re.compile(r"(/[^/ ]+?),(?=[1-9][^/ ]*/)")
_USUAL_PRIZES = {4: (100,), 7: (65, 35), 18: (50, 30, 20), MOST_ENTRANTS: (40, 25, 16, 11, 8)}


@dataclass(frozen=True, kw_only=True)
class TournamentOptions:
    name: ClassVar[str] = "a tournament"

    level_minutes: float | None = option(None, "how long a level lasts; none: 10")
    buy_in: int = option(10, "what an entry or a rebuy adds to the prizes")
    rebuys: int = option(0, "how often a player with no chips may buy in again")
    late_levels: int = option(3, "the levels in which late entries and rebuys are open")
    prizes: tuple[int, ...] = option((), "percentages from first place down: 50,30,20")
    table_size: int | None = option(None, "the most players at a table; none: 9, if they fit")
    blinds: str = option("", "the levels, each with or without an ante: 10/20, 25/50/5")
    level_hands: int | None = option(None, "a level lasts this many hands, and is not timed")
    break_every: int = option(0, "the levels between breaks; 0: no breaks")
    break_minutes: float = option(5.0, "how long a break lasts")

    @classmethod
    def read(cls, options: Mapping[str, object]) -> Self:
        if isinstance(prizes := options.get("prizes"), str):
            options = {**options, "prizes": prizes.replace("%", "")}
        return cls(**converted(cls, options))

    def __post_init__(self) -> None:
        whole_number("buy_in", self.buy_in, 1, MOST_CHIPS)
        whole_number("rebuys", self.rebuys, 0, 10)
        whole_number("late_levels", self.late_levels, 0, _MOST_LEVELS)
        whole_number("break_every", self.break_every, 0, _MOST_LEVELS)
        if self.rebuys and not self.late_levels:
            raise InputError("late_levels must be 1 or more, or there is no time for rebuys")
        if self.level_hands is not None:
            whole_number("level_hands", self.level_hands, 1, 1000)
            if self.level_minutes is not None:
                raise InputError("give level_minutes or level_hands, but not both")
        for name in ("level_minutes", "break_minutes"):
            if (minutes := getattr(self, name)) is not None and not 0 < minutes <= 600:
                raise InputError(f"{name} must be above 0 and at most 600, not {minutes:g}")
        if self.prizes and (sum(self.prizes) != 100 or min(self.prizes) < 1):
            raise InputError("prizes must be percentages that add up to 100, like 50,30,20")
        if sorted(self.prizes, reverse=True) != list(self.prizes):
            raise InputError("prizes must go from the largest down, like 50,30,20")
        _listed_levels(self.blinds)

    def blinds_at(self, level: int, first: Blinds) -> Blinds:
        """Levels count from 1. Beyond those listed, the blinds go on rising by about half."""
        listed = _listed_levels(self.blinds) or (first,)
        if level <= len(listed):
            return listed[level - 1]
        last = listed[-1]
        higher = (big for big in _round_blinds() if big >= 1.25 * last.big)
        big = next(itertools.islice(higher, level - len(listed) - 1, None), _HIGHEST_BLIND)
        return Blinds(big // 2, big, last.ante * big // max(1, last.big))

    def prize_money(self, entrants: int, buy_ins: int) -> list[int]:
        """By place. What rounding leaves over goes to the highest places."""
        usual = next(shares for most, shares in _USUAL_PRIZES.items() if entrants <= most)
        return divide(self.buy_in * buy_ins, (self.prizes or usual)[:entrants])


def divide(amount: int, shares: Sequence[int]) -> list[int]:
    parts = [amount * share // sum(shares) for share in shares]
    odd = amount - sum(parts)
    return [part + (place < odd) for place, part in enumerate(parts)]


def _round_blinds() -> Iterator[int]:
    yield from (2, 4, 6, 10, 20, 30, 40, 60)
    for power in range(1, 11):
        yield from (digits * 10**power for digits in (10, 15, 20, 30, 40, 60))


@lru_cache(maxsize=256)
def _listed_levels(text: str) -> tuple[Blinds, ...]:
    text = re.sub(" ?/ ?", "/", " ".join(text.replace(";", " ").split()))
    words = [word.strip(",") for word in _LEVELS.sub(r"\1 ", text).split() if word.strip(",")]
    if len(words) > _MOST_LEVELS:
        raise InputError(f"blinds can list {_MOST_LEVELS} levels, not {len(words):,}")
    levels: list[Blinds] = []
    for word in words:
        level = _level(word)
        if not level.big or level.small > level.big:
            raise InputError(f"blinds must give the small blind and then the big, not {word}")
        if levels and level.big < levels[-1].big:
            raise InputError(f"blinds must not fall, as they do at {word}")
        levels.append(level)
    return tuple(levels)


def _level(word: str) -> Blinds:
    with suppress(InputError):
        chips = [read_whole(part) for part in word.split("/")]
        if len(chips) in (2, 3) and all(0 <= each < _HIGHEST_BLIND for each in chips):
            return Blinds(*chips)
    raise InputError(
        f"blinds must be levels like 10/20, or 500/1000/100 with an ante, not {quoted(word)}"
    )
