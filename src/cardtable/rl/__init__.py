"""Games for learning machines. Importing this enters them in PettingZoo's registry."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from cardtable.catalog.games import game_classes, load_game
from cardtable.errors import InputError, whole_number
from cardtable.kit.game import Game
from cardtable.rl.batches import Batch, Step
from cardtable.rl.policy import PolicyPlayer

if TYPE_CHECKING:
    from cardtable.catalog.bots import BotSpec

__all__ = [
    "Batch",
    "PolicyPlayer",
    "Step",
    "batch",
    "env",
    "open_spiel_game",
    "parallel_env",
    "single_env",
    "vector_env",
]

try:
    import pettingzoo
except ImportError:  # A trained policy needs only NumPy.
    pettingzoo = None


def env(
    game: str | Game,
    *,
    bet_sizes: Sequence[float] | None = None,
    render_mode: str | None = None,
    **options: object,
) -> Any:
    """An AEC environment. `bet_sizes` are hold'em's raises, as shares of the pot."""
    chosen = _chosen(game, options)
    from cardtable.rl.environments import TurnByTurn

    wrappers = pettingzoo.utils.wrappers
    return wrappers.OrderEnforcingWrapper(TurnByTurn(chosen, bet_sizes, render_mode))


def parallel_env(
    game: str | Game = "ship", *, render_mode: str | None = None, **options: object
) -> Any:
    """A parallel environment, for a game in which all seats choose at once."""
    chosen = _chosen(game, options)
    from cardtable.rl.environments import AllAtOnce

    environment = AllAtOnce(chosen, None, render_mode)
    if not environment.metadata["is_parallelizable"]:
        raise InputError(f"{chosen.name} is played in turns: use cardtable.rl.env")
    return environment


def single_env(
    game: str | Game,
    opponents: "BotSpec | Sequence[BotSpec]",
    *,
    partner: "BotSpec | None" = None,
    seat: int | None = None,
    bet_sizes: Sequence[float] | None = None,
    **options: object,
) -> Any:
    """A Gymnasium environment for one learner. `opponents` is one bot for all seats, or a list."""
    chosen = _chosen(game, options)
    from cardtable.rl.single import OneSeat

    return OneSeat(chosen, opponents, seat, bet_sizes, partner)


def vector_env(
    game: str | Game,
    opponents: "BotSpec | Sequence[BotSpec]",
    size: int,
    *,
    partner: "BotSpec | None" = None,
    seat: int | None = None,
    bet_sizes: Sequence[float] | None = None,
    autoreset_mode: Any = "NextStep",
    **options: object,
) -> Any:
    """`size` of `single_env`, as a Gymnasium vector environment."""
    make = partial(
        single_env,
        _chosen(game, options),
        opponents,
        partner=partner,
        seat=seat,
        bet_sizes=bet_sizes,
    )
    from gymnasium.vector import SyncVectorEnv

    from cardtable.rl.single import AnyActionAfterTheEnd

    makers = [lambda: AnyActionAfterTheEnd(make())] * whole_number("size", size, 1, 10_000)
    return SyncVectorEnv(makers, autoreset_mode=autoreset_mode)


def batch(
    game: str | Game,
    size: int,
    *,
    seed: int | None = None,
    workers: int | None = None,
    bet_sizes: Sequence[float] | None = None,
    **options: object,
) -> Batch:
    """`size` games at once for self-play. A game that ends starts again."""
    from cardtable.rl.batching import batch_of

    return batch_of(_game(game, options), size, seed, workers, bet_sizes)


def open_spiel_game(
    game: str | Game, *, bet_sizes: Sequence[float] | None = None, **options: object
) -> Any:
    """Any game as a `pyspiel.Game`, for OpenSpiel's algorithms."""
    chosen = _game(game, options)
    if not find_spec("pyspiel"):
        raise ImportError("this needs OpenSpiel: pip install open-spiel")
    from cardtable.rl.open_spiel import loaded

    return loaded(chosen, bet_sizes)


def _chosen(game: str | Game, options: dict[str, object]) -> Game:
    if pettingzoo is None:
        raise ImportError("environments need PettingZoo: install cardtable's extra [rl]")
    return _game(game, options)


def _game(game: str | Game, options: dict[str, object]) -> Game:
    if not isinstance(game, Game):
        return load_game(game, **options)
    if options:
        raise InputError("give options with a game's name, or give them to load_game")
    return game


def _register() -> None:
    for kind in game_classes():
        with suppress(InputError):
            if encoding := load_game(kind.name).encoding():
                name, given = f"cardtable/{kind.name}-v0", {"game": kind.name}
                pettingzoo.register("aec", name, env, kwargs=given)
                if encoding.simultaneous:
                    pettingzoo.register("parallel", name, parallel_env, kwargs=given)


if pettingzoo is not None:
    _register()
