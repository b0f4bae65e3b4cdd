"""The games as a table knows them."""

from functools import cache

from cardtable.catalog.games import game_class
from cardtable.engine.options import configure
from cardtable.errors import InputError, quoted
from cardtable.kit.game import Game


def served_game(name: str) -> type[Game]:
    """A visitor has no use for the advice that a command would give."""
    try:
        return game_class(name)
    except InputError:
        mend = "whoever runs it can add the game"
        raise InputError(f"there is no game {quoted(name)} on this server; {mend}") from None


def title_of(game: Game | type[Game]) -> str:
    return game.title or game.name.capitalize()


@cache
def for_players(kind: type[Game], players: int) -> Game | None:
    """A game with its usual options, if so many can play it."""
    try:
        return configure(kind, {"players": players})
    except InputError:
        return None
