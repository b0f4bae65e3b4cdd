"""Playing a game many times to learn about the game itself."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from cardtable.arena.matches.match import MOST_GAMES
from cardtable.catalog.games import checked_game
from cardtable.errors import InputError, whole_number
from cardtable.kit.game import Game
from cardtable.simulation.study import KeepsLog, ShufflesBySwaps
from cardtable.support.processes import in_processes
from cardtable.support.seeds import seed_or_secret
from cardtable.support.workers import in_threads, runs, uninterrupted, worker_count


def simulate(
    game: Game,
    *,
    games: int,
    seed: int | None = None,
    workers: int | None = None,
    swaps: int | None = None,
) -> Any:
    """Statistics of a game with its heuristic bot in every seat, named as in `--json`.

    `swaps` replaces two-match's fair shuffle by that many random swaps of an ordered deck.
    """
    simulation = Simulation(game, games, seed, workers, swaps)
    simulation.run()
    return simulation.study.report(simulation.seed)


class Simulation:
    def __init__(
        self, game: Game, games: int, seed: int | None, workers: int | None, swaps: int | None
    ) -> None:
        self.games = whole_number("games", games, 1, MOST_GAMES)
        self.seed = seed_or_secret(seed)
        self.played = 0
        self._workers = worker_count(workers)
        self.study = checked_game(game).study()
        if swaps is not None:
            if not isinstance(self.study, ShufflesBySwaps):
                raise InputError(f"{game.name} is always shuffled fairly: leave out swaps")
            self.study.shuffle_by_swaps(swaps)

    def run(
        self,
        progress: Callable[[int], None] = lambda games: None,
        log: Callable[[Iterator[str]], None] | None = None,
    ) -> None:
        study = self.study
        if log and not isinstance(study, KeepsLog):
            raise InputError("this game has no log of a line a game")
        play = study.player()
        jobs = (partial(play, self.seed, games) for games in runs(self.games, study.batch_size))
        share_out = in_threads if study.compiled else in_processes
        with closing(share_out(jobs, self._workers)) as batches:
            for games, batch in zip(runs(self.games, study.batch_size), batches, strict=True):
                if log and isinstance(study, KeepsLog):
                    log(study.log(batch))
                with uninterrupted():
                    study.add(batch)
                    self.played += len(games)
                progress(len(games))
