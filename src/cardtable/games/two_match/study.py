"""Simulated games of Two-Match, set beside the exact odds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from cardtable.display.figures import Chart, Report, Sheet, percent, span
from cardtable.errors import whole_number
from cardtable.games.two_match.bulk import FAIR, play_games
from cardtable.games.two_match.odds import Odds, label, odds
from cardtable.simulation.study import Study
from cardtable.support.intervals import Interval, goodness_of_fit, proportion
from cardtable.support.kernels.generator import state_from
from cardtable.support.seeds import derive
from cardtable.support.words import counted


@dataclass(frozen=True)
class Endings(Report):
    """`ended_at` and `intervals` go by cards dealt, 52 being a win. `fit` is a p-value."""

    seed: int
    games: int
    swaps: int | None
    wins: int
    ended_at: dict[int, int]
    intervals: dict[int, Interval]
    fit: float | None
    exact: Odds

    def as_text(self) -> Sequence[str | Sheet]:
        exact, piles = self.exact.lose_at | {52: self.exact.win}, self.exact.piles

        def row(name: str, dealt: int) -> list[str]:
            count, interval = self.ended_at[dealt], span(self.intervals[dealt], 3)
            return [
                name,
                f"{count:,}",
                percent(count / self.games, 3),
                interval,
                percent(exact[dealt], 3),
            ]

        headings = ["Games", "Share", "95% interval", "Exact"]
        headlines = [["", *headings], row("Won", 52)]
        headlines += [row(f"Lost in {piles}", piles)] if piles in self.exact.lose_at else []
        rows = [["Lost at card", *headings], *(row(label(dealt), dealt) for dealt in exact)]
        parts: list[str | Sheet] = [f"{self._title()}, seed {self.seed}", Sheet(headlines)]
        parts.append(Sheet(rows, [count / self.games for count in self.ended_at.values()]))
        if self.fit is not None:
            verdict = "fits" if self.fit >= 0.001 else "does not fit"
            parts.append(f"This {verdict} the exact odds (chi-squared test, p = {self.fit:.2g}).")
        return parts

    def as_chart(self) -> Chart:
        exact = self.exact.as_chart()
        shares = [count / self.games for count in self.ended_at.values()]
        intervals = list(self.intervals.values())
        return Chart(self._title(), exact.axis, exact.labels, shares, intervals, exact.exact)

    def _title(self) -> str:
        shuffle = "" if self.swaps is None else f", shuffled by {counted(self.swaps, 'swap')}"
        return f"{counted(self.games, 'game')} of Two-Match with {self.exact.piles} piles{shuffle}"


class TwoMatchStudy(Study):
    compiled = True
    batch_size = 250_000

    def __init__(self, piles: int) -> None:
        self._piles = piles
        self._swaps = FAIR
        self._counts = np.zeros(53, np.int64)

    def shuffle_by_swaps(self, swaps: int) -> None:
        self._swaps = whole_number("swaps", swaps, 0, 1_000_000)
        self.batch_size = 10_000_000 // (self._swaps + 50)

    def player(self) -> Any:
        self._play(0, range(0))  # Compiled here, where Ctrl-C can reach it.
        return self._play

    def add(self, batch: Any) -> None:
        self._counts += batch[1]

    def log(self, batch: Any) -> Iterator[str]:
        counts = self._counts.tolist()
        marks = {self._piles: "LOSS", 52: "WIN **"}
        for game, dealt in enumerate(batch[0].tolist(), sum(counts) + 1):
            counts[dealt] += 1
            mark = f" {marks[dealt]} {counts[dealt]}" if dealt in marks else ""
            yield f"{game}: {dealt}{mark}\n"

    def report(self, seed: int) -> Endings:
        exact, counts = odds(self._piles), self._counts.tolist()
        chances, games = exact.lose_at | {52: exact.win}, sum(counts)
        ended_at = {dealt: counts[dealt] for dealt in chances}
        return Endings(
            seed=seed,
            games=games,
            swaps=None if self._swaps == FAIR else self._swaps,
            wins=counts[52],
            ended_at=ended_at,
            intervals={dealt: proportion(count, games) for dealt, count in ended_at.items()},
            fit=goodness_of_fit(list(ended_at.values()), list(chances.values())),
            exact=exact,
        )

    def _play(self, seed: int, games: range) -> Any:
        dealt, deck = np.empty(len(games), np.uint8), np.arange(52, dtype=np.uint8)
        state = state_from(derive(seed, "simulate", games.start))
        return dealt, play_games(state, self._piles, self._swaps, deck, dealt)
