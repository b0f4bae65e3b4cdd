"""Who gives a game's hints and reviews."""

import random
from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from cardtable.engine.events import Start
from cardtable.engine.generics import View
from cardtable.engine.player import new_player, sit_at
from cardtable.engine.rules import Rules
from cardtable.errors import InputError, quoted
from cardtable.search.advisor import Advice, Advisor
from cardtable.search.sampling import CanSample
from cardtable.search.tree import SearchPlayer


@runtime_checkable
class HasAdvisor(Protocol):
    """A game that names the bot to ask. Any other is advised by search, if it can be searched."""

    advisor: type[Advisor]


def has_advisor(game: Rules) -> bool:
    return isinstance(game, HasAdvisor | CanSample)


def advisor_for(game: Rules, seat: int, seed: int = 0) -> Advisor:
    """A new advisor, who knows the game's options and nothing of its players."""
    if not has_advisor(game):
        raise InputError(f"{game.name} has no expert, and no sample_state to search with")
    kind = game.advisor if isinstance(game, HasAdvisor) else SearchPlayer
    advisor = new_player(kind, "expert", random.Random(seed))
    sit_at(advisor, game)
    advisor.observe(Start(seat, game.players, game.name, game.options()))
    return advisor


def advise(
    game: Rules, view: View, choices: Sequence[object], *, seed: int = 0
) -> Sequence[Advice]:
    """The advisor's best choices for a seat, best first, each with an estimate and a reason."""
    if not isinstance(game, Rules):
        raise InputError(f"advice needs a game from load_game, not {quoted(game)}")
    seat = getattr(view, "seat", None)
    advisor = advisor_for(game, seat or 0, seed)
    if seat is None or not choices:
        raise InputError("advice needs the view and the choices of a seat whose turn it is")
    return advisor.advise(view, choices)
