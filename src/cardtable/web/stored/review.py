"""Finished games, to step through or to keep, with only what the viewer may know."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from cardtable.engine.events import Event
from cardtable.engine.record import Record
from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.records.formats import formats_for
from cardtable.support.words import listed
from cardtable.web.entries import StoredMove
from cardtable.web.limits import RefusedError
from cardtable.web.messages import Snapshot
from cardtable.web.stored.deal import Deal


def suffixes(game: Game) -> list[str]:
    return [each.suffixes[0] for each in formats_for(game)]


def steps(deal: Deal, moves: Sequence[StoredMove], key: str) -> list[Snapshot]:
    seat = deal.lineup.seat_of(key)

    def step(events: list[Event]) -> Snapshot:
        told = [event for event in events if event.reaches(seat)]
        return Snapshot(deal.picture(seat), [line for _, line in deal.lines(told)])

    found = [step(deal.events)]
    for move in moves:
        events = deal.play(move)
        if deal.step > len(found):
            found.append(step(events))
    found[-1].log = [*found[-1].log, *map(deal.shown_in_words, deal.lineup.shown)]
    found[-1].suffixes = list(_working_suffixes(deal, key))
    return found


def download(deal: Deal, moves: Sequence[StoredMove], key: str, suffix: str) -> str:
    if suffix not in (known := suffixes(deal.game)):
        raise RefusedError(f"This game can be saved as {listed(known, 'or')}.", 404)
    for move in moves:
        deal.play(move)
    if not (record := _record(deal, key)):
        raise RefusedError("A record of this game would tell you what was kept secret.", 403)
    return _written(deal.game, record, suffix)


def record_line(deal: Deal, moves: Sequence[StoredMove], key: str) -> str:
    """Nothing, for a game whose record would tell too much."""
    for move in moves:
        deal.play(move)
    return f"{record.to_json()}\n" if (record := _record(deal, key)) else ""


def _record(deal: Deal, key: str) -> Record | None:
    lineup = deal.lineup
    record = replace(deal.referee.record(deal.names), rules=lineup.rules, origin=lineup.origin)
    return deal.game.record_for(record, lineup.seat_of(key))


def _written(game: Game, record: Record, suffix: str) -> str:
    chosen = next(each for each in formats_for(game) if suffix in each.suffixes)
    return "".join(chosen.write([record], suffix))


def _working_suffixes(deal: Deal, key: str) -> Iterator[str]:
    """Only trying tells: PHH, for one, cannot hold a board that was run twice."""
    if record := _record(deal, key):
        for suffix in suffixes(deal.game):
            with suppress(InputError):
                _written(deal.game, record, suffix)
                yield suffix
