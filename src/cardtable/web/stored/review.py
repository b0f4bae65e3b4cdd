"""Finished games, to step through or to keep, with only what the viewer may know."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from cardtable.engine.events import Event, Shown
from cardtable.engine.record import Origin, Record
from cardtable.errors import InputError
from cardtable.kit.game import Game
from cardtable.records.formats import formats_for
from cardtable.support.words import listed
from cardtable.web.entries import StoredMove
from cardtable.web.limits import RefusedError
from cardtable.web.messages import PastGame, Snapshot
from cardtable.web.stored.deal import Deal
from cardtable.web.stored.games import served_game, title_of
from cardtable.web.stored.occupants import Lineup

_IN_WORDS = ".txt"  # For a game whose record would tell too much.


def suffixes(game: Game) -> list[str]:
    return [each.suffixes[0] for each in formats_for(game)]


def past_game(lineup: Lineup, key: str, own: Game, has_choice: bool) -> PastGame:
    """A line for the list of games. It needs no replay, so that a bad game has one too."""
    assert lineup.result
    winners = [lineup.occupants[seat].name for seat in lineup.result.winners]
    parts = [f"Won by {listed(winners)}." if winners else "Nobody won."]
    if has_choice:
        parts.insert(0, f"{_title(lineup.game, own)}.")
    if (seat := lineup.seat_of(key)) is not None and own.score_unit == "chips":
        parts.append(f"You: {lineup.result.scores[seat]:+,}.")
    return PastGame(lineup.number, " ".join(parts))


def steps(deal: Deal, moves: Sequence[StoredMove], key: str) -> list[Snapshot]:
    seat = deal.lineup.seat_of(key)

    def step(events: list[Event]) -> Snapshot:
        told = [event for event in events if event.reaches(seat)]
        lines = [line for _, line in deal.lines(told)]
        is_showdown = any(isinstance(event, Shown) for event in told)
        return Snapshot(deal.picture(seat), lines, showdown=is_showdown)

    found = [step(deal.events)]
    for move in moves:
        events = deal.play(move)
        if deal.step > len(found):
            found.append(step(events))
    found[-1].log = [*found[-1].log, *map(deal.shown_in_words, deal.lineup.shown)]
    found[-1].suffixes = list(_working_suffixes(deal, key)) or [_IN_WORDS]
    return found


def download(deal: Deal, moves: Sequence[StoredMove], key: str, suffix: str) -> str:
    if suffix == _IN_WORDS:
        return "".join(f"{line}\n" for step in steps(deal, moves, key) for line in step.log)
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
    """It names the viewer as its hero, so that `stats` knows whose hands these are."""
    lineup, seat = deal.lineup, deal.lineup.seat_of(key)
    origin = lineup.origin if seat is None else replace(lineup.origin or Origin(), hero=seat)
    record = replace(deal.referee.record(deal.names), rules=lineup.rules, origin=origin)
    return deal.game.record_for(record, seat)


def _title(name: str, own: Game) -> str:
    try:
        return title_of(own if name == own.name else served_game(name))
    except InputError:
        return name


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
