"""The order for a new table, checked and turned into its first entries."""

import dataclasses
import re
import secrets
from collections.abc import Iterator

from cardtable.engine.options import configure
from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.support.numbers import TwoReadingsError
from cardtable.tables.cash import CanRunTwice
from cardtable.tables.schedule import TournamentOptions
from cardtable.tables.tournament import tournament_game
from cardtable.web.entries import Entry, Setup
from cardtable.web.limits import MOST_CHAIRS, RefusedError
from cardtable.web.messages import NewTable
from cardtable.web.stored.games import served_game
from cardtable.web.stored.occupants import key_of, new_token
from cardtable.web.stored.seating import Seating
from cardtable.web.stored.table import new_seating


def carry_out(order: NewTable) -> tuple[Setup, list[Entry], str]:
    """With the host's token. If no chair is left for a friend, the play begins."""
    kind = served_game(order.game)
    try:
        setup = _setup(order, kind)
        seating = new_seating(setup)
    except InputError as error:
        raise _for_a_form(error, kind) from None
    token, entries = new_token(int(setup.seed)), []
    for entry in _first_entries(order, seating, key_of(token)):
        seating.apply(entry)
        entries.append(entry)
    return setup, entries, token


def _setup(order: NewTable, kind: type[Game]) -> Setup:
    if order.tournament is None:
        if len(order.seats) >= MOST_CHAIRS:
            raise InputError(f"a table has at most {MOST_CHAIRS} seats")
        game = configure(kind, order.options | {"players": len(order.seats) + 1})
        schedule = None
    elif order.run_twice or order.dealers_choice:
        raise InputError("run_twice and dealers_choice are not for tournaments")
    else:
        options = TournamentOptions.read(order.tournament)
        game, schedule = tournament_game(kind, order.options, options), dataclasses.asdict(options)
    if order.run_twice and not (isinstance(game, CanRunTwice) or order.dealers_choice):
        raise InputError(f"run_twice needs a board, and {kind.name} has none")
    return Setup(
        game=game.name,
        rules=game.rules_version,
        options=game.options(),
        hints=order.hints,
        clock=order.clock,
        pace=order.pace,
        seed=str(secrets.randbits(128)),
        bank=order.bank,
        run_twice=order.run_twice,
        dealers_choice=order.dealers_choice,
        tournament=schedule,
    )


def _first_entries(order: NewTable, seating: Seating, key: str) -> Iterator[Entry]:
    yield from seating.sitting(key, order.name)
    for chair, bot in enumerate(order.seats, 1):
        if bot is not None:
            yield from seating.seating_bot(chair, bot)
    if None not in order.seats:
        yield from seating.starting()


def _for_a_form(error: InputError, kind: type[Game]) -> RefusedError:
    """A game's complaint as a person reads it, who sees labels and counts seats from 1."""
    fields = [
        field.name for each in (kind, TournamentOptions) for field in dataclasses.fields(each)
    ]
    fields += ["run_twice", "dealers_choice"]
    ours, quote, theirs = str(error).partition("'")  # What the person wrote stays as it is.
    named = [word for word in re.findall(r"\w+", ours) if word in fields and word != "players"]
    ours = re.sub(r"\bseat (\d+)", lambda found: f"seat {int(found[1]) + 1}", ours)
    ours = ours.replace("_", " ")
    spellings = error.spellings if isinstance(error, TwoReadingsError) else ()
    return RefusedError(ours + quote + theirs, field=next(iter(named), None), spellings=spellings)
