"""Carries questions and news between a referee and player objects."""

from __future__ import annotations

import contextlib
import os
import sys
import traceback
from collections.abc import Callable, Sequence
from itertools import dropwhile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardtable.engine.player import Player
from cardtable.errors import FaultError, MoveError, NoBotError, printable

if TYPE_CHECKING:
    from cardtable.engine.events import Event
    from cardtable.engine.game import Result
    from cardtable.engine.referee import Referee

BOT_ERRORS = (Exception, SystemExit)  # A bot that calls exit() has crashed like any other.
_OUR_PLACES = (f"{Path(__file__).parents[1]}{os.sep}", contextlib.__file__)
_LIBRARIES = ("<", *(str(Path(root, "lib")) + os.sep for root in (sys.prefix, sys.base_prefix)))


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
    listeners = [(seat, player.observe) for seat, player in enumerate(players) if listens(player)]
    faults = referee.faults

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
                referee.answer(seat, players[seat].choose(view, waiting[seat]))
            except BOT_ERRORS as error:
                charge(seat, error)
    return referee.result


def as_fault(error: BaseException) -> tuple[Any, str]:
    """The kind of fault that an error is, and its message."""
    if isinstance(error, FaultError):
        return error.kind, str(error)
    if isinstance(error, MoveError):
        return "illegal", printable(str(error), 400)
    return "crash", str(error) if type(error) is NoBotError else describe_crash(error)


def listens(player: Player) -> bool:
    return getattr(player.observe, "__func__", None) is not Player.observe


def is_bots_code(file: str) -> bool:
    return not file.startswith(("<frozen", *_OUR_PLACES))


def describe_crash(error: BaseException) -> str:
    """An exception in one line, with the place in the bot's own code."""
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    places = [(frame.filename, frame.lineno) for frame in summary.stack]
    text = str(summary)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        text = error.msg
    theirs = [place for place in places if is_bots_code(place[0])]
    theirs = [place for place in theirs if not place[0].startswith(_LIBRARIES)] or theirs
    message = printable(f"{type(error).__name__}: {text}".removesuffix(": "), 300)
    if not theirs:
        return message
    file, line = theirs[-1]
    return f"{message} ({printable(Path(file).name)}, line {line})"


def bot_traceback(error: BaseException) -> str:
    """The usual traceback, with only the bot's own part of the stack."""
    summary = traceback.TracebackException.from_exception(error)
    theirs = (frame for frame in summary.stack if is_bots_code(frame.filename))
    summary.stack[:] = dropwhile(lambda frame: frame.filename.startswith(_LIBRARIES), theirs)
    return "".join(summary.format(chain=False))[-8000:].encode(errors="replace").decode()
