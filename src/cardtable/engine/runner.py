"""Carries questions and news between a referee and player objects."""

from __future__ import annotations

from collections.abc import Callable, Container, Generator, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from cardtable.engine.player import Player, sit_at
from cardtable.errors import FaultError, MoveError, NoBotError, printable
from cardtable.support.crashes import BOT_ERRORS, describe_crash

if TYPE_CHECKING:
    from cardtable.engine.choices import Choices
    from cardtable.engine.events import Event
    from cardtable.engine.generics import View
    from cardtable.engine.record import FaultKind
    from cardtable.engine.referee import Referee
    from cardtable.engine.rules import Result


class Turn(NamedTuple):
    player: Player
    view: View
    choices: Choices


def run_game(
    referee: Referee,
    players: Sequence[Player],
    *,
    forgive: Callable[[int, BaseException], None] | None = None,
    watch: Callable[[Event], None] | None = None,
) -> Result:
    """Play to the end. A player's mistake is raised, or else shown to `forgive` and made a fault.

    `watch` is shown every event, private ones too.
    """
    next(game_turns(referee, players, forgive=forgive, watch=watch), None)
    assert referee.result
    return referee.result


def game_turns(
    referee: Referee,
    players: Sequence[Player],
    *,
    forgive: Callable[[int, BaseException], None] | None = None,
    watch: Callable[[Event], None] | None = None,
    apart: Container[int] = (),
) -> Generator[Turn, object, None]:
    """The same, but it stops at each turn of the seats `apart`, to be sent their answer."""
    listeners = [(seat, player.observe) for seat, player in enumerate(players) if listens(player)]
    faults = referee.faults
    for player in players:
        sit_at(player, referee.game)

    def charge(seat: int, error: BaseException) -> None:
        if not forgive:
            raise error
        forgive(seat, error)
        referee.charge(seat, *as_fault(error))

    def tell(events: list[Event]) -> None:
        for event in events:
            if watch:
                watch(event)
            audience = event.audience
            for seat, observe in listeners:
                if (audience is None or seat in audience) and seat not in faults:
                    try:
                        observe(event)
                    except BOT_ERRORS as error:
                        charge(seat, error)

    heard = bool(listeners or watch)
    if heard:
        tell(referee.opening())
    while referee.result is None:
        events = referee.advance()
        if heard:
            tell(events)
        waiting = referee.waiting
        for seat in [*waiting]:
            view = referee.view(seat)
            try:
                if seat in apart:
                    referee.answer(seat, (yield Turn(players[seat], view, waiting[seat])))
                else:
                    referee.answer(seat, players[seat].choose(view, waiting[seat]))
            except BOT_ERRORS as error:
                charge(seat, error)


def as_fault(error: BaseException) -> tuple[FaultKind, str]:
    """The kind of fault that an error is, and its message."""
    if isinstance(error, FaultError):
        return cast("FaultKind", error.kind), str(error)
    if isinstance(error, MoveError):
        return "illegal", printable(str(error), 400)
    return "crash", str(error) if type(error) is NoBotError else describe_crash(error)


def listens(player: Player) -> bool:
    return getattr(player.observe, "__func__", None) is not Player.observe
