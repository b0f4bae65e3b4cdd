"""Going through a record move by move."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from cardtable.engine.dealer import Dealer, UnknownCardsError
from cardtable.engine.events import Event
from cardtable.engine.record import Move, Record
from cardtable.engine.referee import Referee
from cardtable.engine.rules import Rules


class RecordedTurn(NamedTuple):
    """A move that is about to be made. `events` are all that happened since the move before."""

    number: int  # From 1.
    move: Move
    by_referee: bool
    events: list[Event]
    referee: Referee


def turns(game: Rules, record: Record) -> Iterator[RecordedTurn]:
    """Of a record that agrees with the rules. The referee goes on when the next is asked for."""
    referee = Referee(game, Dealer.repeating(record.dealer))
    taken_over = {fault.seat: fault.action for fault in record.faults if fault.action}
    for number, move in enumerate(record.actions, 1):
        events = []
        while not referee.waiting:
            events += referee.advance()
        by_referee = number >= taken_over.get(move.seat, number + 1)
        yield RecordedTurn(number, move, by_referee, events, referee)
        referee.answer(move.seat, move.action)


def position_at_the_end(game: Rules, record: Record) -> Referee:
    """Where an unfinished record stops: at a decision, unless the next cards are not known."""
    referee = Referee(game, Dealer.repeating(record.dealer))
    with suppress(UnknownCardsError):
        for move in (*record.actions, None):
            while not (referee.waiting or referee.result):
                referee.advance()
            if move:
                referee.answer(move.seat, move.action)
    return referee
