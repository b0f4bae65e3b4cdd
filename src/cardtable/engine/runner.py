"""Carries questions and news between a referee and player objects."""

import traceback
from collections.abc import Callable, Sequence
from pathlib import Path

from cardtable.engine.events import Event
from cardtable.engine.game import Result
from cardtable.engine.player import Player
from cardtable.engine.referee import Referee
from cardtable.errors import MoveError, printable

BOT_ERRORS = (Exception, SystemExit)  # A bot that calls exit() has crashed like any other.
_OUR_FOLDER = Path(__file__).parents[1]


def run_game(
    referee: Referee,
    players: Sequence[Player],
    *,
    forgiving: bool,
    watch: Callable[[Event], None] | None = None,
) -> Result:
    """Play to the end. If `forgiving`, a player's mistake is a fault; otherwise it is raised.

    `watch` is shown every event, private ones too.
    """
    listeners = [(seat, player.observe) for seat, player in enumerate(players) if listens(player)]

    def tell(events: list[Event]) -> None:
        for event in events:
            if watch:
                watch(event)
            audience = event.audience
            for seat, observe in listeners:
                if audience is None or seat in audience:
                    try:
                        observe(event)
                    except BOT_ERRORS as error:
                        if not forgiving:
                            raise
                        referee.charge(seat, "crash", describe_crash(error))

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
                if not forgiving:
                    raise
                if isinstance(error, MoveError):
                    referee.charge(seat, "illegal", printable(str(error), 300))
                else:
                    referee.charge(seat, "crash", describe_crash(error))
    return referee.result


def listens(player: Player) -> bool:
    return getattr(player.observe, "__func__", None) is not Player.observe


def describe_crash(error: BaseException) -> str:
    """An exception in one line, with the place in the bot's own code."""
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    places = [(frame.filename, frame.lineno) for frame in summary.stack]
    text = str(summary)
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
        text = error.msg
    theirs = [place for place in places if _OUR_FOLDER not in Path(place[0]).parents]
    message = printable(f"{type(error).__name__}: {text}".removesuffix(": "), 300)
    if not theirs:
        return message
    file, line = theirs[-1]
    return f"{message} ({printable(Path(file).name)}, line {line})"
