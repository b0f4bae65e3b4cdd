"""Flags and arguments that mean the same in every command."""

import dataclasses
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from cardtable.catalog.games import add_named_games, named_game
from cardtable.cli.common.output import notice
from cardtable.engine.options import configure
from cardtable.errors import InputError, printable, quoted
from cardtable.kit.game import Game
from cardtable.support.numbers import read_amount, read_measure, read_whole
from cardtable.support.words import suggestion
from cardtable.tables.schedule import MOST_ENTRANTS, USUAL_LEVEL, TournamentOptions
from cardtable.tables.tournament import tournament_game


class Number(click.ParamType[Any]):
    """A flag's number, as one of the readers in `support.numbers` takes it."""

    name = "N"

    def __init__(
        self, read: Callable[[str], float], least: float = -math.inf, most: float = math.inf
    ) -> None:
        self._read, self._least, self._most = read, least, most

    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        try:
            number = self._read(value) if isinstance(value, str) else value
        except InputError as error:
            self.fail(f"{error}.", param, ctx)
        if not self._least <= number <= self._most:
            end = "or more" if self._most == math.inf else f"to {self._most:,}"
            self.fail(f"{quoted(value)} is not a whole number of {self._least} {end}.", param, ctx)
        return number


WHOLE, AMOUNT, MEASURE = Number(read_whole), Number(read_amount), Number(read_measure)
COUNT, INDEX, PORT = Number(read_whole, 1), Number(read_whole, 0), Number(read_whole, 0, 65535)
FILE = click.Path(path_type=Path, readable=False)

game_argument = click.argument("name", metavar="GAME")
options_flag = click.option(
    "-o",
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    help="A game option; see 'cardtable games'.",
)
seed_flag = click.option(
    "--seed", type=WHOLE, metavar="N", help="Repeat a run. By default a secret one is drawn."
)
workers_flag = click.option("--workers", type=COUNT, help="Cores to use; by default all.")
record_flag = click.option(
    "--record", type=FILE, metavar="FILE", help="Add each game to this file."
)
game_files_flag = click.option(
    "--game",
    multiple=True,
    metavar="PATH.py:CLASS",
    expose_value=False,
    callback=lambda context, flag, names: list(map(add_named_games, names)),
    help="Add a game from a file, or without CLASS all its games. May be repeated.",
)
tournament_flag = click.option(
    "--tournament",
    is_flag=True,
    help="Play poker until one player has all the chips. -o takes a tournament's options too.",
)
mix_partners_flag = click.option(
    "--mix-partners",
    is_flag=True,
    help="In a game of teams, give each bot one seat, and every other as its partner in turn.",
)
json_flag = click.option("--json", "as_json", is_flag=True, help="Write the result as JSON.")


def option_values(options: Sequence[str]) -> dict[str, object]:
    values: dict[str, object] = {}
    for option in options:
        key, equals, value = option.partition("=")
        if not equals:
            raise InputError(f"write an option as KEY=VALUE, not {quoted(option)}")
        if (name := key.strip().lower().replace("-", "_")) in values:
            raise InputError(f"the option {printable(name, 40)} is given twice: give it once")
        values[name] = value
    return values


def chosen_game(name: str, options: Sequence[str], players: int = 0, by_team: bool = False) -> Game:
    """The game that a command line asks for. A list of `players` sets the number of seats."""
    kind = named_game(name)
    if by_team and kind.teams and players not in kind.seats:  # It has one for each team instead.
        players = 0
    values = ({"players": players} if players else {}) | option_values(options)
    if players and str(values["players"]).strip() != str(players):
        asked = printable(str(values["players"]), 20)
        raise InputError(f"players={asked}, but {players} are listed: list one for each seat")
    return configure(kind, values)


def chosen_tournament(
    name: str, options: Sequence[str], entrants: int
) -> tuple[Game, TournamentOptions]:
    """The game and the tournament that a command line asks for. Its levels go by hands."""
    if not 2 <= entrants <= MOST_ENTRANTS:
        raise InputError(f"a tournament is for 2 to {MOST_ENTRANTS} players, not {entrants}")
    kind = named_game(name)
    values = option_values(options)
    own = [field.name for field in dataclasses.fields(TournamentOptions)]
    known = [*own, *(field.name for field in dataclasses.fields(kind))]
    for key in values:
        if key not in known:
            raise InputError(
                f"this tournament has no option {quoted(key)}; {suggestion(key, known)}"
            )
        if key in ("level_minutes", "break_every", "break_minutes"):
            raise InputError(f"{key} needs the clock of cardtable serve: here, give level_hands")
    values.setdefault("late_levels", TournamentOptions.late_levels if "rebuys" in values else 0)
    given = {key: values.pop(key) for key in own if key in values}
    tournament = TournamentOptions.read(given)
    tournament = dataclasses.replace(tournament, level_hands=tournament.level_hands or USUAL_LEVEL)
    return tournament_game(kind, values, tournament), tournament


def smallest_game(name: str, options: Sequence[str], rivals: int = 2) -> Game:
    """The game with as few seats as will hold the `rivals`, unless an option gives the number."""
    kind, values = named_game(name), option_values(options)
    if kind.seats[-1] < 2:
        raise InputError(f"{kind.name} has no choices for a bot to make: try cardtable simulate")
    if "players" in values:
        if (game := configure(kind, values)).players < rivals:
            raise InputError(f"{rivals} bots cannot meet in a game of {game.players} players")
        return game
    return configure(kind, values | {"players": max(rivals, kind.seats[0])})


@contextmanager
def recording(path: Path | None) -> Iterator[Callable[[str], None] | None]:
    if path is None:
        yield None
        return
    from cardtable.records.lines import appending

    with appending(path) as keep:
        if path.is_file() and path.stat().st_size:
            notice(f"Adding to the games already in {printable(str(path))}.")
        yield keep
