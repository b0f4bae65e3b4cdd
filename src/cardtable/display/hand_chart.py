"""The 13 by 13 chart of starting hands. `cli/common/charts.py` draws it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardtable.poker.ranges.starting_hands import CHART, LETTERS

# Of a terminal's 256 colours. Black text can be read on each.
_RED_TO_GREEN = 167, 173, 209, 215, 222, 229, 193, 150, 114, 71
_FOLD, _STAY = 110, 114
_BETS = 222, 215, 210, 175, 140, 137


@dataclass(frozen=True)
class Figure:
    """One short number. `level` runs from 0, red, to 1."""

    text: str
    level: float

    @property
    def colour(self) -> int:
        return _RED_TO_GREEN[max(0, min(9, int(10 * self.level)))]


@dataclass(frozen=True)
class Mix:
    """How often each of the chart's actions is taken. `weight` is how much of the class is held."""

    shares: Sequence[float]
    weight: float = 1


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
    def colours(self) -> list[int]:
        """By action, as solvers have them: blue to fold, green to stay, and warm to bet."""
        quiet = {"fold": _FOLD, "check": _STAY, "call": _STAY}
        bets = [action for action in self.actions if action not in quiet]
        first = 2 if len(bets) == 1 else 0
        quiet |= {bet: _BETS[place % len(_BETS)] for place, bet in enumerate(bets, first)}
        return [quiet[action] for action in self.actions]
