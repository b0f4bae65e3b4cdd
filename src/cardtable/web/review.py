"""Finished games, to step through or to keep, with only what the viewer may know."""

from collections.abc import Sequence

from cardtable.engine.events import Event
from cardtable.engine.game import Game
from cardtable.engine.scene import listed
from cardtable.web.deal import Deal
from cardtable.web.journal import Move
from cardtable.web.limits import RefusedError
from cardtable.web.messages import Step

_RECORDS = ".jsonl"


def suffixes(game: Game) -> list[str]:
    return [_RECORDS, *(each.suffixes[0] for each in game.formats())]


def steps(deal: Deal, moves: Sequence[Move], key: str) -> list[Step]:
    seat = deal.lineup.seat_of(key)

    def step(events: list[Event]) -> Step:
        told = [event for event in events if event.reaches(seat)]
        return Step(deal.picture(seat), [line for _, line in deal.lines(told)])

    found = [step(deal.events)]
    for move in moves:
        events = deal.play(move)
        if deal.step > len(found):
            found.append(step(events))
    return found


def download(deal: Deal, moves: Sequence[Move], key: str, suffix: str) -> str:
    game = deal.game
    if suffix not in suffixes(game):
        raise RefusedError(f"This game can be saved as {listed(suffixes(game), 'or')}.", 404)
    for move in moves:
        deal.play(move)
    record = game.record_for(deal.referee.record(deal.names), deal.lineup.seat_of(key))
    if not record:
        raise RefusedError("A record of this game would tell you what was kept secret.", 403)
    for each in game.formats():
        if suffix in each.suffixes:
            return "".join(each.write([record], suffix))
    return record.to_json() + "\n"
