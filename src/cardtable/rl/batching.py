"""Which kind of batch a game gets."""

from collections.abc import Mapping, Sequence
from typing import Protocol, runtime_checkable

from cardtable.errors import whole_number
from cardtable.kit.compiled_games import MOST_ACTIONS, MOST_MOVES, CompiledGames
from cardtable.kit.encoding import Encoding
from cardtable.kit.game import Game
from cardtable.rl.batches import Batch, check_room
from cardtable.rl.compiled_batch import CompiledBatch
from cardtable.rl.deals import deals_with_a_choice
from cardtable.rl.observer import Observer
from cardtable.rl.refereed_batch import RefereedBatch
from cardtable.support.workers import worker_count

MOST_GAMES = 10**8

_FOR_A_REFEREE = 10_000  # Bytes, roughly.


@runtime_checkable
class HasCompiledRules(Protocol):
    def compiled_games(
        self, encoding: Encoding, starts: Mapping[str, int], size: int
    ) -> CompiledGames | None:
        """`starts` are those of the parts of an observation. Some options may have no rules."""


def batch_of(
    game: Game, size: int, seed: int | None, workers: int | None, bet_sizes: Sequence[float] | None
) -> Batch:
    size, workers = whole_number("size", size, 1, MOST_GAMES), worker_count(workers)
    observer = Observer(game, bet_sizes)
    next(deals_with_a_choice(game, 0))
    encoding, arrays = observer.encoding, 4 * observer.size + observer.encoding.actions + 1600
    check_room(size, arrays)
    # A user's subclass may have changed the rules, and the compiled ones would not know.
    if isinstance(game, HasCompiledRules) and type(game).__module__.startswith("cardtable."):
        games = game.compiled_games(encoding, {k: v.start for k, v in observer.parts.items()}, size)
        if games and games.most_moves <= MOST_MOVES and encoding.actions <= MOST_ACTIONS:
            check_room(size, arrays + 2 * games.most_moves)
            return CompiledBatch(game, observer, seed, games, workers)
    check_room(size, arrays + _FOR_A_REFEREE)
    return RefereedBatch(game, observer, size, seed)
