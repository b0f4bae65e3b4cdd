"""Playing a record again under the referee."""

from collections.abc import Callable, Mapping

from cardtable.engine.dealer import Dealer, UnknownCardsError
from cardtable.engine.events import End, Event
from cardtable.engine.options import RulesT, configure
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.engine.rules import Result, Rules
from cardtable.errors import BrokenGameError, InputError, MoveError

Watcher = Callable[[list[Event], Dealer], None]


def replay_record(game: Rules, record: Record, watch: Watcher | None = None) -> list[Event]:
    """All that happened in a recorded game, or a `BrokenGameError` if it cannot be so.

    `watch` is shown the events of each step, and the dealer as that step left it.
    """
    events: list[Event] = []

    def tell(news: list[Event]) -> None:
        events.extend(news)
        if watch:
            watch(news, dealer)

    try:
        dealer = Dealer.repeating(record.dealer)
        _replay(game, record, dealer, tell)
    except InputError as error:
        raise BrokenGameError(str(error)) from None
    return events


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


def _replay(
    game: Rules, record: Record, dealer: Dealer, tell: Callable[[list[Event]], None]
) -> None:
    check_version(type(game), record.rules)
    if len(record.players) != game.players:
        raise InputError(f"it names {len(record.players)} players for {game.players} seats")
    referee = Referee(game, dealer)

    def go_on() -> None:
        while not (referee.waiting or referee.result):
            events = referee.advance()
            if not referee.result:
                tell(events)
            elif record.result:  # An unfinished record is given no ending that it lacks.
                tell(events[:-1])

    for number, move in enumerate(record.actions, 1):
        go_on()
        try:
            referee.answer(move.seat, move.action)
        except MoveError as error:
            raise BrokenGameError(f"seat {move.seat}: {error}", number) from None
    try:
        go_on()
    except UnknownCardsError:
        if record.result:
            raise
    if not record.result:
        return
    if not referee.result:
        raise InputError("it has a result, but its actions stop before the end of the game")
    for fault in record.faults:
        if not 0 <= fault.seat < game.players:
            raise InputError(f"it has a fault for seat {fault.seat}, which does not exist")
        referee.charge(fault.seat, fault.kind, fault.message)
    result = referee.result
    if result != record.result:
        raise InputError(
            f"the game gives {_said(result)}, but the record has {_said(record.result)}"
        )
    tell([End(result.scores, result.winners, result.ending)])


def _said(result: Result) -> str:
    return f"scores {list(result.scores)} and winners {list(result.winners)} ({result.ending})"
