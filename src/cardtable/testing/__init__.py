"""The properties that every game must have, checked over random play."""

import random
from collections.abc import Callable, Sequence

from cardtable.engine.dealer import SeededDealer
from cardtable.engine.generics import ActionT, ViewT
from cardtable.kit.game import Game
from cardtable.search.sampling import CanSample
from cardtable.testing.abilities import check_encoding, check_sample, check_teams
from cardtable.testing.playing import play_at_random
from cardtable.testing.repeating import check_copies, check_messages, check_record
from cardtable.testing.secrets import check_secrets

__all__ = ["check_game"]

_SWAPS_A_GAME = 12
_SAMPLES_A_GAME = 6


def check_game(
    game: Game[ViewT, ActionT],
    *,
    games: int = 20,
    seed: int = 0,
    invariant: Callable[[Sequence[ViewT]], None] | None = None,
) -> None:
    """Play at random, and raise `AssertionError` for the first property that fails.

    `invariant` is called after every step with all the seats' views, for checks of your own.
    """
    rng = random.Random(seed)
    for deal in range(games):
        try:
            play = play_at_random(game, SeededDealer(seed, deal), rng, invariant)
            check_teams(game, play)
            check_messages(play, rng)
            check_record(game, play)
            check_copies(game, play)
            for _ in range(_SWAPS_A_GAME):
                check_secrets(game, play, rng)
            if isinstance(game, CanSample) and len(play.steps) > 1:
                for _ in range(_SAMPLES_A_GAME):
                    check_sample(game, rng.choice(play.steps[:-1]), rng)
            if encoding := game.encoding():
                check_encoding(encoding, play)
        except AssertionError as error:
            error.add_note(f"In game {deal + 1} of {game!r} with seed {seed}.")
            raise
