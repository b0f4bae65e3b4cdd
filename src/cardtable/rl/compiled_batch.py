"""A batch of a game that has compiled rules."""

from collections.abc import Sequence

import numpy as np

from cardtable.cards import CARDS
from cardtable.engine.dealer import Dealer
from cardtable.engine.referee import Referee
from cardtable.kit.compiled_games import (
    MOST_ACTIONS,
    PLACE,
    RUN,
    Arrays,
    CompiledGames,
    draw_actions,
    first_illegal,
    step_all,
)
from cardtable.kit.game import Game
from cardtable.rl.batches import Batch
from cardtable.rl.deals import advance
from cardtable.rl.observer import Observer
from cardtable.support.kernels.arrays import Ints
from cardtable.support.seeds import derive
from cardtable.support.workers import together, uninterrupted

_LEAST_RUNS = 4  # For each thread. With fewer, waking it takes longer than it saves.


class CompiledBatch(Batch):
    is_compiled = True

    def __init__(
        self, game: Game, observer: Observer, seed: int | None, games: CompiledGames, workers: int
    ) -> None:
        super().__init__(game, observer, size := len(games.rules.games), seed)
        self._games, self._out = games, Arrays(*self._step)
        self._threads = max(1, min(workers, size // (_LEAST_RUNS * RUN)))
        self._places = np.zeros(size, PLACE)
        self._moves = np.zeros((size, 2, games.most_moves), np.uint8)

    def _take_seed(self) -> None:
        # NumPy promises that a bit generator's stream, unlike a distribution's, never changes.
        states = np.random.PCG64(derive(self.seed, "batch")).random_raw(self.size + 1)
        self._places.fill(0)
        self._chance, self._places["chance"] = states[:1].copy(), states[1:]

    def _start(self) -> None:
        self._play(np.zeros(0, np.int64))

    def _first_illegal(self, actions: Ints) -> int:
        return first_illegal(self._places, actions)

    def _legal(self, number: int) -> Sequence[int]:
        legal = int(self._places["legal"][number])
        return [action for action in range(MOST_ACTIONS) if legal >> action & 1]

    def _play(self, actions: Ints) -> None:
        rules, dealing, _ = self._games
        runs = np.zeros(1, np.int64)
        arguments = rules, dealing, self._places, self._moves, actions, self._out, runs
        if self._threads == 1:
            step_all(*arguments)
            return
        with uninterrupted():
            together(self._threads, step_all, *arguments)

    def _random_actions(self) -> Ints:
        actions = np.empty(self.size, np.int64)
        draw_actions(self._places, self._chance, actions)
        return actions

    def _finished(self, number: int) -> Referee | None:
        place = self._places[number]
        side, dealing = 1 - place["side"], self._games.dealing
        if not (moves := place["moves"][side]):
            return None
        cards = [CARDS[card] for card in place["cards"][side, : dealing.cards]]
        referee = Referee(self.game, Dealer(cards, place["picks"][side].tolist()))
        advance(referee)
        for action in self._moves[number, side, :moves].tolist():
            seat = min(referee.waiting)
            legal = self._observer.encoding.numbered(referee.view(seat), referee.waiting[seat])
            referee.answer(seat, legal[action])
            advance(referee)
        return referee
