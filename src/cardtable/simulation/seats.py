"""How each seat fares, with the same bot in all of them."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import InitVar, dataclass, field
from fractions import Fraction
from typing import Any

from cardtable.display.figures import Chart, Report, Sheet, percent, span
from cardtable.engine.dealer import SeededDealer
from cardtable.engine.player import Player, new_player
from cardtable.engine.referee import Referee
from cardtable.engine.rules import Result, Rules
from cardtable.engine.runner import run_game
from cardtable.simulation.study import Study
from cardtable.support.intervals import Interval, Mean, proportion
from cardtable.support.seeds import derive
from cardtable.support.words import counted


@dataclass
class SeatTally:
    wins_among: Counter[int] = field(default_factory=Counter)  # By the number of winners.
    scores: Mean = field(default_factory=Mean)

    def add(self, score: int, among: int, times: int = 1) -> None:
        """`among` is the number of winners, or 0 for a seat that lost."""
        self.wins_among[among] += times
        self.scores.add(score, times)

    def merge(self, other: SeatTally) -> None:
        self.wins_among.update(other.wins_among)
        self.scores.merge(other.scores)

    def figures(self, game: Rules) -> SeatFigures:
        games = self.scores.count
        shares = sum(Fraction(times, among) for among, times in self.wins_among.items() if among)
        return SeatFigures(
            wins=games - self.wins_among[0],
            win_share=float(shares / games),
            win_interval=proportion(float(shares), games),
            mean_score=self.scores.total / games,
            interval=self.scores.interval(game.score_range()),
        )


@dataclass
class SimulatedGames:
    seats: list[SeatTally]
    shared: int = 0
    lengths: Mean = field(default_factory=Mean)
    endings: Counter[str] = field(default_factory=Counter)

    def add(self, result: Result, length: int) -> None:
        for seat, tally in enumerate(self.seats):
            tally.add(result.scores[seat], len(result.winners) if seat in result.winners else 0)
        self.shared += len(result.winners) > 1
        self.lengths.add(length)
        self.endings[result.ending] += 1


@dataclass(frozen=True)
class SeatFigures:
    wins: int
    win_share: float
    win_interval: Interval
    mean_score: float
    interval: Interval


@dataclass
class Statistics(Report):
    """`shared` and `endings` count games."""

    seed: int
    games: int
    seats: list[SeatFigures]
    shared: int
    mean_length: float
    length_unit: str
    endings: dict[str, int]
    game: InitVar[Rules]

    def __post_init__(self, game: Rules) -> None:
        self._game = game

    def as_text(self) -> Sequence[str | Sheet]:
        counts = {"shared win": self.shared} | {f"ending: {k}": n for k, n in self.endings.items()}
        rows = [
            [name, f"{count:,}", percent(count / self.games), span(proportion(count, self.games))]
            for name, count in counts.items()
        ]
        return [
            f"{counted(self.games, 'game')} of {self._game.name}, seed {self.seed}",
            self._sheet("Seat", self.seats),
            Sheet([["", "Games", "Share", "95% interval"], *rows]),
            f"A game lasts {self.mean_length:.1f} {self.length_unit} on average.",
        ]

    def _sheet(self, heading: str, seats: Sequence[SeatFigures]) -> Sheet:
        unit = self._game.score_unit
        rows = [[heading, "Wins", "Win share", "95% interval", f"Mean {unit}", "95% interval"]]
        for number, seat in enumerate(seats):
            wins = [f"{seat.wins:,}", percent(seat.win_share), span(seat.win_interval)]
            scores = [f"{seat.mean_score:.3f}", "{:.3f} to {:.3f}".format(*seat.interval)]
            rows.append([str(number), *wins, *scores])
        return Sheet(rows)

    def as_chart(self) -> Chart:
        return Chart(
            f"Wins by seat in {counted(self.games, 'game')} of {self._game.name}",
            "Seat",
            [str(seat) for seat in range(len(self.seats))],
            [seat.win_share for seat in self.seats],
            [seat.win_interval for seat in self.seats],
        )


@dataclass(frozen=True)
class _SelfPlay:
    game: Rules
    bot: type[Player]
    actions_each: int

    def __call__(self, seed: int, deals: range) -> SimulatedGames:
        game = self.game
        rngs = [random.Random(derive(seed, "study", deals.start, s)) for s in range(game.players)]
        players = [new_player(self.bot, "heuristic", rng) for rng in rngs]
        tally = SimulatedGames([SeatTally() for _ in players])
        for deal in deals:
            referee = Referee(game, SeededDealer(seed, deal))
            result = run_game(referee, players)
            tally.add(result, len(referee.actions) // self.actions_each)
        return tally


class SeatStudy(Study):
    """One bot in every seat, under the referee."""

    def __init__(
        self, game: Rules, bot: type[Player], length_unit: str = "actions", actions_each: int = 1
    ) -> None:
        self._game = game
        self._bot = bot
        self._length_unit = length_unit
        self._actions_each = actions_each
        self._total = SimulatedGames([SeatTally() for _ in range(game.players)])

    def player(self) -> Any:
        return _SelfPlay(self._game, self._bot, self._actions_each)

    def add(self, batch: SimulatedGames) -> None:
        total = self._total
        for seat, more in zip(total.seats, batch.seats, strict=True):
            seat.merge(more)
        total.shared += batch.shared
        total.lengths.merge(batch.lengths)
        total.endings.update(batch.endings)

    def report(self, seed: int) -> Statistics:
        total, games = self._total, self._total.lengths.count
        return Statistics(
            seed=seed,
            games=games,
            seats=[seat.figures(self._game) for seat in total.seats],
            shared=total.shared,
            mean_length=total.lengths.total / games,
            length_unit=self._length_unit,
            endings=dict(sorted(total.endings.items())),
            game=self._game,
        )
