"""Playing a record again under the referee."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from cardtable.engine.dealer import Dealer, UnknownCardsError
from cardtable.engine.events import End, Event
from cardtable.engine.options import RulesT, configure
from cardtable.engine.record import Move, Record
from cardtable.engine.referee import Referee
from cardtable.engine.rules import Result, Rules
from cardtable.errors import BrokenGameError, InputError, MoveError


class RecordedTurn(NamedTuple):
    """A move that is about to be made."""

    number: int  # From 1.
    move: Move
    by_referee: bool


class Replay:
    """A record, played once. Where it cannot be so, going on raises a `BrokenGameError`.

    Iterating gives the events of each step, and each `Move` just before it is made. Meanwhile
    `referee` and `dealer` stand at that point, and `events` are all that have happened.
    """

    def __init__(self, game: Rules, record: Record, dealer: Dealer | None = None) -> None:
        self.events: list[Event] = []
        self._record = record
        try:
            self.dealer = Dealer.repeating(record.dealer) if dealer is None else dealer
            check_version(type(game), record.rules)
            if len(record.players) != game.players:
                raise InputError(f"it names {len(record.players)} players for {game.players} seats")
            self.referee = Referee(game, self.dealer)
        except InputError as error:
            raise BrokenGameError(str(error)) from None

    def __iter__(self) -> Iterator[list[Event] | Move]:
        record, referee = self._record, self.referee
        try:
            for move in (*record.actions, None):
                while not (referee.waiting or referee.result):
                    events = referee.advance()
                    if not referee.result:
                        self.events += events
                        yield events
                if move is not None:
                    yield move
                    referee.answer(move.seat, move.action)
        except MoveError as error:
            assert move is not None
            raise BrokenGameError(f"seat {move.seat}: {error}", self.next_action) from None
        except InputError as error:
            # An unfinished game may stop where its cards do.
            if record.result or move is not None or not isinstance(error, UnknownCardsError):
                raise BrokenGameError(str(error)) from None
        if record.result:  # An unfinished record is given no ending that it lacks.
            end = self._end(record.result)
            events = [*events[:-1], end]
            self.events += events
            yield events

    @property
    def next_action(self) -> int:
        """Its number, from 1."""
        return len(self.referee.actions) + 1

    def is_by_referee(self, move: Move) -> bool:
        """Did the referee make the move that is next, for a seat with a fault?"""
        return any(
            fault.seat == move.seat and fault.action and fault.action <= self.next_action
            for fault in self._record.faults
        )

    def turns(self) -> Iterator[RecordedTurn]:
        for step in self:
            if isinstance(step, Move):
                yield RecordedTurn(self.next_action, step, self.is_by_referee(step))

    def steps(self) -> Iterator[list[Event]]:
        return (step for step in self if isinstance(step, list))

    def finish(self) -> list[Event]:
        for _ in self:
            pass
        return self.events

    def _end(self, recorded: Result) -> End:
        """The referee hears of the faults only now, or it would make their seats' moves itself."""
        referee = self.referee
        if not referee.result:
            raise BrokenGameError(
                "it has a result, but its actions stop before the end of the game"
            )
        for fault in self._record.faults:
            if not 0 <= fault.seat < referee.game.players:
                raise BrokenGameError(f"it has a fault for seat {fault.seat}, which does not exist")
            referee.charge(fault.seat, fault.kind, fault.message)
        if referee.result != recorded:
            raise BrokenGameError(
                f"the game gives {_said(referee.result)}, but the record has {_said(recorded)}"
            )
        return End(recorded.scores, recorded.winners, recorded.ending)


def replay_record(game: Rules, record: Record) -> list[Event]:
    """All that happened in a recorded game, or a `BrokenGameError` if it cannot be so."""
    return Replay(game, record).finish()


def as_played(kind: type[RulesT], version: int, options: Mapping[str, object]) -> RulesT:
    """A stored game, under the version of the rules that it was played by."""
    check_version(kind, version)
    return configure(kind, {**kind.earlier_rules.get(version, {}), **options})


def check_version(kind: type[Rules], version: int) -> None:
    if version != kind.rules_version and version not in kind.earlier_rules:
        raise InputError(
            f"it was played by version {version} of the rules of {kind.name}, "
            f"and this cardtable has version {kind.rules_version}"
        )


def _said(result: Result) -> str:
    return f"scores {list(result.scores)} and winners {list(result.winners)} ({result.ending})"
