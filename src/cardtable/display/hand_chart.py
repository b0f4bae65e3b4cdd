"""The 13 by 13 chart of starting hands. `cli/charts.py` and `hand_chart.html` draw it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardtable.poker.ranges.starting_hands import CHART, LETTERS


class Colour(NamedTuple):
    terminal: int  # Of the 256. Black text can be read on each.
    page: str


_RED_TO_GREEN = [
    Colour(167, "#e58a80"),
    Colour(173, "#eba297"),
    Colour(209, "#f0baaf"),
    Colour(215, "#f5d2c8"),
    Colour(222, "#f7e9df"),
    Colour(229, "#e9f2e2"),
    Colour(193, "#cfe8d0"),
    Colour(150, "#b0dbb9"),
    Colour(114, "#90cda2"),
    Colour(71, "#6fbe8b"),
]
_FOLD = Colour(110, "#93b9dd")
_STAY = Colour(114, "#90cda2")
_BETS = [
    Colour(222, "#f6d88a"),
    Colour(215, "#f4b078"),
    Colour(210, "#ee8f85"),
    Colour(175, "#d68cb5"),
    Colour(140, "#b49ad8"),
    Colour(137, "#bfa183"),
]


@dataclass(frozen=True)
class Figure:
    """One short number. `level` runs from 0, red, to 1."""

    text: str
    level: float
    note: str = ""  # A page shows it under the pointer.

    @property
    def colour(self) -> Colour:
        return _RED_TO_GREEN[max(0, min(9, int(10 * self.level)))]


@dataclass(frozen=True)
class Mix:
    """How often each of the chart's actions is taken. `weight` is how much of the class is held."""

    shares: Sequence[float]
    weight: float = 1
    note: str = ""


@dataclass(frozen=True)
class HandChart:
    """`cells` are by class, such as AKs, and may leave classes out. `actions` name a mix's shares.

    A short deck has fewer `ranks`.
    """

    cells: Mapping[str, Figure | Mix]
    actions: Sequence[str] = ()
    ranks: int = 13

    @property
    def letters(self) -> str:
        return LETTERS[: self.ranks]

    @property
    def rows(self) -> list[Sequence[str]]:
        """The names of the classes, with suited hands above the diagonal."""
        return [CHART[13 * row : 13 * row + self.ranks] for row in range(self.ranks)]

    @property
    def colours(self) -> list[Colour]:
        """By action, as solvers have them: blue to fold, green to stay, and warm to bet."""
        quiet = {"fold": _FOLD, "check": _STAY, "call": _STAY}
        bets = [action for action in self.actions if action not in quiet]
        first = 2 if len(bets) == 1 else 0
        quiet |= {bet: _BETS[place % len(_BETS)] for place, bet in enumerate(bets, first)}
        return [quiet[action] for action in self.actions]
