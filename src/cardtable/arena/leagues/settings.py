"""What a league or a knockout is played by, which must stay the same for it to go on."""

from collections.abc import Iterator, Mapping

from cardtable.engine.options import configure
from cardtable.engine.replay import as_played
from cardtable.isolation.limits import BotLimits
from cardtable.kit.game import Game

_LIMITS = "match_time", "block", "start_time", "memory", "sandbox", "in_process"


def settings_of(game: Game, limits: BotLimits, own: Mapping[str, object]) -> dict[str, str]:
    settings = {"game": game.name, **own}
    settings |= {f"option {name}": value for name, value in game.options().items()}
    settings |= {name.replace("_", "-"): getattr(limits, name) for name in _LIMITS}
    settings["move-time"] = float(limits.longest_move)
    return {name: _text(value) for name, value in settings.items()}


def changed_settings(
    stored: Mapping[str, str], wanted: Mapping[str, str], game: Game
) -> Iterator[str]:
    if stored.get("game") == game.name:
        # An option that the game has gained since the run began had its default all along.
        usual = configure(type(game), _options_then(stored, game)).options()
        stored = {f"option {name}": _text(value) for name, value in usual.items()} | dict(stored)
    for name, value in wanted.items():
        if stored.get(name) != value:
            yield f"{name} was {stored.get(name, 'not set')} and is now {value}"


def changed_entries(was: Mapping[str, str], now: Mapping[str, str]) -> Iterator[str]:
    """Both give a digest of each entry's files, by its name."""
    yield from (f"the entry {name} is new" for name in now if name not in was)
    for name, digest in was.items():
        if now.get(name) != digest:
            yield f"the entry {name} {'has changed' if name in now else 'is gone'}"


def game_as_begun(stored: Mapping[str, str], game: Game) -> Game:
    """Under the version of the rules that the run began with."""
    if stored["rules"] == str(game.rules_version):
        return game
    return as_played(type(game), int(stored["rules"]), _options_then(stored, game))


def _options_then(stored: Mapping[str, str], game: Game) -> dict[str, object]:
    return {name: value for name, value in game.options().items() if f"option {name}" in stored}


def _text(value: object) -> str:
    return ",".join(map(str, value)) or "none" if isinstance(value, tuple) else str(value).lower()
