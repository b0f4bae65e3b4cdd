"""The exact odds: the game is lost when as many ranks as piles have come an odd number of times."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import perm

from cardtable.display.figures import Chart, Report, Sheet, percent


def endings(piles: int, ranks: int = 13, suits: int = 4) -> dict[int, Fraction]:
    """The chance that the game ends after each number of cards. The whole deck is a win."""
    deck = ranks * suits
    # A state says how many ranks have had 0, 1, 2, ... cards dealt. Count the ways to reach it.
    ways = Counter({(ranks, *[0] * suits): 1})
    chances = {}
    for dealt in range(1, deck + 1):
        after: Counter[tuple[int, ...]] = Counter()
        for state, count in ways.items():
            for had in range(suits):
                if state[had]:
                    moved = (*state[:had], state[had] - 1, state[had + 1] + 1, *state[had + 2 :])
                    after[moved] += count * state[had] * (suits - had)
        ended = [state for state in after if dealt == deck or sum(state[1::2]) == piles]
        if ended or dealt == deck:
            chances[dealt] = Fraction(sum(map(after.pop, ended)), perm(deck, dealt))
        ways = after
    return chances


def label(dealt: int) -> str:
    return "win" if dealt == 52 else str(dealt)


@dataclass(frozen=True)
class Odds(Report):
    piles: int
    win: float
    win_fraction: str
    lose_at: dict[int, float]
    lose_at_fraction: dict[int, str]

    def as_text(self) -> Sequence[str | Sheet]:
        lines = [f"Two-Match with {self.piles} piles is won {percent(self.win, 5)} of the time:"]
        lines.append(f"  {self.win_fraction}")
        if first := min(self.lose_at, default=None):
            lines.append(
                f"It is lost at card {first} {percent(self.lose_at[first], 5)} of the time:"
            )
            lines.append(f"  {self.lose_at_fraction[first]}")
        chart = self.as_chart()
        rows = [[name, percent(p, 5)] for name, p in zip(chart.labels, chart.exact, strict=True)]
        return ["\n".join(lines), Sheet([["Lost at card", "Chance"], *rows], chart.exact)]

    def as_chart(self) -> Chart:
        chances = self.lose_at | {52: self.win}
        title = f"How Two-Match ends, with {self.piles} piles"
        return Chart(title, "Lost at card", list(map(label, chances)), exact=list(chances.values()))


def odds(piles: int) -> Odds:
    losses = endings(piles)
    win = losses.pop(52)
    return Odds(
        piles=piles,
        win=float(win),
        win_fraction=_as_ratio(win),
        lose_at={dealt: float(chance) for dealt, chance in losses.items()},
        lose_at_fraction={dealt: _as_ratio(chance) for dealt, chance in losses.items()},
    )


def _as_ratio(chance: Fraction) -> str:
    return f"{chance.numerator}/{chance.denominator}"
