"""What the host has settled for a table, in words, for guests to read before they sit down."""

import dataclasses
from collections.abc import Iterator

from cardtable.engine.options import option_text
from cardtable.kit.game import Game
from cardtable.support.words import counted, listed
from cardtable.tables.blinds import HasBlinds
from cardtable.tables.schedule import USUAL_LEVEL
from cardtable.tables.tournament import Tournament
from cardtable.web.entries import Setup
from cardtable.web.stored.seating import Seating
from cardtable.web.stored.tournament import TournamentSeating

_LEVELS_SHOWN = 6


def terms(setup: Setup, seating: Seating) -> list[str]:
    game = seating.game
    if isinstance(seating, TournamentSeating):
        found = list(_of_a_tournament(seating.tournament))
    elif isinstance(game, HasBlinds):
        stacks = [f"{chips:,}" for chips in game.starting_stacks()]
        found = [game.blinds_in_words(), f"stacks of {listed(dict.fromkeys(stacks))}"]
    else:
        found = list(_unusual_options(game))
    if game.players > 1:
        bank = f", and a time bank of {_duration(setup.bank)}" if setup.bank else ""
        found.append(f"{_duration(setup.clock)} a turn{bank}")
    if setup.run_twice:
        found.append("an all-in is run twice if all agree")
    return [text[:1].upper() + text[1:] for text in found]


def _unusual_options(game: Game) -> Iterator[str]:
    for field in dataclasses.fields(game):
        if field.name != "players" and (value := getattr(game, field.name)) != field.default:
            yield f"{field.name.replace('_', ' ')}: {option_text(value)}"


def _of_a_tournament(tournament: Tournament) -> Iterator[str]:
    options = tournament.options
    yield f"a buy-in of {options.buy_in:,} for {tournament.stack:,} chips"
    hands, minutes = options.level_hands, options.level_minutes or USUAL_LEVEL
    blinds = (tournament.blinds(level) for level in range(1, _LEVELS_SHOWN + 1))
    levels = ", ".join(f"{each.small:,}/{each.big:,}" for each in blinds)
    length = counted(hands, "hand") if hands else _duration(60 * minutes)
    yield f"levels of {length}: {levels} and up"
    if options.break_every:
        length = _duration(60 * options.break_minutes)
        levels = "level" if options.break_every == 1 else f"{options.break_every} levels"
        yield f"a break of {length} after every {levels}"
    if options.late_levels:
        rebuys = f" and {counted(options.rebuys, 'rebuy')}" if options.rebuys else ""
        yield f"late entry{rebuys} to the end of level {options.late_levels}"


def _duration(seconds: float) -> str:
    number, unit = (seconds / 60, "minute") if seconds % 60 == 0 else (seconds, "second")
    return f"{number:g} {unit}{'' if number == 1 else 's'}"
