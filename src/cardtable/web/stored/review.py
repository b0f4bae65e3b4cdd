"""Finished games, to step through or to keep, with only what the viewer may know."""

from collections.abc import Sequence

from cardtable.engine.events import Event
from cardtable.histories.formats import formats_for
from cardtable.kit.game import Game
from cardtable.support.words import listed
from cardtable.web.journal import StoredMove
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
    return found


def download(deal: Deal, moves: Sequence[StoredMove], key: str, suffix: str) -> str:
    game = deal.game
    if suffix not in suffixes(game):
        raise RefusedError(f"This game can be saved as {listed(suffixes(game), 'or')}.", 404)
    for move in moves:
        deal.play(move)
    record = game.record_for(deal.referee.record(deal.names), deal.lineup.seat_of(key))
    if not record:
        raise RefusedError("A record of this game would tell you what was kept secret.", 403)
    chosen = next(each for each in formats_for(game) if suffix in each.suffixes)
    return "".join(chosen.write([record], suffix))
