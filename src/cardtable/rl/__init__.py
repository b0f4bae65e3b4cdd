"""PettingZoo environments. Importing this enters them in PettingZoo's registry."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cardtable.catalog.games import game_classes, load_game
from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.rl.policy import PolicyPlayer

__all__ = ["PolicyPlayer", "env", "parallel_env"]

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


def _chosen(game: str | Game, options: dict[str, object]) -> Game:
    if pettingzoo is None:
        raise ImportError("environments need PettingZoo: install cardtable's extra [rl]")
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
