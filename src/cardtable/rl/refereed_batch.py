"""A batch of any game that has an encoding, with a referee for each game."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from cardtable.engine.generics import View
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
        self._seats = [0] * self.size

    def _start(self) -> None:
        self._referees = [next(deals) for deals in self._deals]
        self._take_stock(self._referees)

    def _first_illegal(self, actions: Ints) -> int:
        are_legal = [*map(dict.__contains__, self._numbered, actions.tolist())]
        return -1 if all(are_legal) else are_legal.index(False)

    def _legal(self, number: int) -> Sequence[int]:
        return sorted(self._numbered[number])

    def _play(self, actions: Ints) -> None:
        self._take_stock(self._moved(actions.tolist()))

    def _random_actions(self) -> Ints:
        counts = np.array([*map(len, self._numbered)])
        legal = np.array([number for each in self._numbered for number in sorted(each)])
        chosen: Ints = legal[counts.cumsum() - counts + self._rng.integers(counts)]
        return chosen

    def _finished(self, number: int) -> Referee | None:
        return self._ended[number] if self._has_started else None

    def _moved(self, actions: list[int]) -> Iterator[Referee]:
        """One by one, so that each game is observed while it is in the processor's cache."""
        turns = zip(self._referees, self._seats, self._numbered, actions, strict=True)
        for referee, seat, legal, action in turns:
            referee.answer(seat, legal[action])
            advance(referee)
            yield referee

    def _take_stock(self, referees: Iterable[Referee]) -> None:
        step = self._step
        for array in step.mask, step.rewards, step.done, step.won:
            array.fill(0)
        self._observer.fill(step.observation, self._views(referees))
        step.seat[:] = self._seats
        rows = np.repeat(np.arange(self.size), [*map(len, self._numbered)])
        step.mask[rows, [number for each in self._numbered for number in each]] = 1

    def _views(self, referees: Iterable[Referee]) -> Iterator[View]:
        step, numbered = self._step, self._observer.encoding.numbered
        for number, referee in enumerate(referees):
            playing = referee
            if result := referee.result:
                step.rewards[number] = team_scores(self.game, result.scores)
                step.done[number] = step.won[number, list(result.winners)] = True
                self._ended[number] = referee
                playing = self._referees[number] = next(self._deals[number])
            self._seats[number] = seat = min(playing.waiting)
            view = playing.view(seat)
            self._numbered[number] = numbered(view, playing.waiting[seat])
            yield view
