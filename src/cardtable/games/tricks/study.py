"""Statistics of tricks: besides the seats, does it pay to lead first?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from cardtable.cards import Suit
from cardtable.display.figures import Sheet
from cardtable.engine.rules import Rules
from cardtable.games.tricks.bots import Heuristic
from cardtable.games.tricks.bulk import play_games
from cardtable.simulation.seats import SeatFigures, SeatStudy, SeatTally, SimulatedGames, Statistics
from cardtable.support.kernels.generator import state_from
from cardtable.support.seeds import derive


@dataclass
class TricksStatistics(Statistics):
    places: list[SeatFigures]  # Clockwise from the first leader.

    def as_text(self) -> Sequence[str | Sheet]:
        title, seats, *rest = super().as_text()
        return [title, seats, self._sheet("Place after the first leader", self.places), *rest]


class TricksStudy(SeatStudy):
    compiled = True
    batch_size = 50_000

    def __init__(self, game: Rules, trumps: Sequence[Suit]) -> None:
        super().__init__(game, Heuristic, "tricks")
        self._tricks = 52 // game.players
        self._trump_suits = np.array(trumps, np.int64)
        self._places = [SeatTally() for _ in range(game.players)]

    def player(self) -> Any:
        self._play(0, range(0))  # Compiled here, where Ctrl-C can reach it.
        return self._play

    def add(self, batch: Any) -> None:
        tally = SimulatedGames([SeatTally() for _ in self._places])
        for kind, seats in enumerate([tally.seats, self._places]):
            for seat, tricks, among in np.argwhere(batch[kind]).tolist():
                seats[seat].add(tricks, among, int(batch[kind, seat, tricks, among]))
        games = int(batch[0, 0].sum())
        tally.shared = games - int(batch[0, :, :, 1].sum())
        tally.lengths.add(self._tricks, games)
        tally.endings = Counter(finished=games)
        super().add(tally)

    def report(self, seed: int) -> TricksStatistics:
        usual = super().report(seed)
        return TricksStatistics(
            **{field.name: getattr(usual, field.name) for field in fields(usual)},
            game=self._game,
            places=[place.figures(self._game) for place in self._places],
        )

    def _play(self, seed: int, games: range) -> Any:
        players = len(self._places)
        counts = np.zeros((2, players, self._tricks + 1, players + 1), np.int64)
        state = state_from(derive(seed, "simulate", games.start))
        play_games(state, len(games), self._trump_suits, np.arange(52, dtype=np.uint8), counts)
        return counts
