"""A batch of any game that has an encoding, with a referee for each game."""

from collections.abc import Sequence

import numpy as np

from cardtable.engine.referee import Referee
from cardtable.engine.teams import team_scores
from cardtable.rl.batches import Batch
from cardtable.rl.deals import advance, deals_with_a_choice
from cardtable.support.kernels.arrays import Ints
from cardtable.support.seeds import derive


class RefereedBatch(Batch):
    is_compiled = False

    def _take_seed(self) -> None:
        seeds = (derive(self.seed, "batch", number) for number in range(self.size))
        self._deals = [deals_with_a_choice(self.game, seed) for seed in seeds]
        self._rng = np.random.default_rng(derive(self.seed, "actions"))
        self._ended: list[Referee | None] = [None] * self.size
        self._numbered: list[dict[int, object]] = [{}] * self.size

    def _start(self) -> None:
        self._referees = [next(deals) for deals in self._deals]
        self._take_stock()

    def _first_illegal(self, actions: Ints) -> int:
        pairs = enumerate(zip(actions.tolist(), self._numbered, strict=True))
        return next((number for number, (action, legal) in pairs if action not in legal), -1)

    def _legal(self, number: int) -> Sequence[int]:
        return sorted(self._numbered[number])

    def _play(self, actions: Ints) -> None:
        for referee, legal, action in zip(self._referees, self._numbered, actions, strict=True):
            referee.answer(min(referee.waiting), legal[action])
            advance(referee)
        self._take_stock()

    def _random_actions(self) -> Ints:
        places = self._rng.integers([len(legal) for legal in self._numbered])
        return np.array([self._legal(number)[place] for number, place in enumerate(places)])

    def _finished(self, number: int) -> Referee | None:
        return self._ended[number] if self._has_started else None

    def _take_stock(self) -> None:
        step, observer = self._step, self._observer
        for array in step.mask, step.rewards, step.done, step.won:
            array.fill(0)
        for number, referee in enumerate(self._referees):
            if result := referee.result:
                step.rewards[number], step.done[number] = (
                    team_scores(self.game, result.scores),
                    True,
                )
                step.won[number, list(result.winners)] = True
                self._ended[number], self._referees[number] = referee, next(self._deals[number])
            playing = self._referees[number]
            step.seat[number] = seat = min(playing.waiting)
            view = playing.view(seat)
            self._numbered[number] = observer.encoding.numbered(view, playing.waiting[seat])
            step.observation[number] = observer.numbers(view)
            step.mask[number, list(self._numbered[number])] = 1
