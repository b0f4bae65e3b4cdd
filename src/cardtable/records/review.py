"""The decisions of one seat that cost most, as the expert sees them from that seat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.cards import UNKNOWN
from cardtable.catalog.games import game_of
from cardtable.engine.events import Dealt, Event, Shown
from cardtable.engine.generics import View
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay
from cardtable.errors import InputError, printable, quoted
from cardtable.kit.game import Game
from cardtable.search.advice import advisor_for
from cardtable.search.advisor import Advice, Advisor
from cardtable.support.words import listed

MOST_MISTAKES = 3


@dataclass(frozen=True)
class Mistake:
    """`number` counts the game's actions from 1."""

    number: int
    view: View
    chosen: Advice
    best: Advice

    @property
    def cost(self) -> float:
        return self.best.estimate - self.chosen.estimate


@dataclass(frozen=True)
class OpenDecision:
    """The one at which a game stops, with the `advice` for it, best first."""

    view: View
    advice: Sequence[Advice]


@dataclass(frozen=True)
class Review:
    """`decisions` leaves out forced moves, and those that the referee made for the seat."""

    game: Game
    seat: int
    advisor: Advisor
    decisions: int
    mistakes: list[Mistake]
    to_decide: OpenDecision | None


def review(record: Record, player: str = "") -> Review:
    """Of a player's name or seat, or else of the hero. An `InputError` says why there is none.

    The record must agree with the rules.
    """
    game = game_of(record)
    replay = Replay(game, record)
    referee = replay.referee
    # Every seat's decisions are kept, since only the end may tell who the hero is.
    asked = [
        (number, move, referee.view(move.seat), referee.waiting[move.seat])
        for number, move, by_referee in replay.turns()
        if not by_referee and len(referee.waiting[move.seat]) > 1
    ]
    seat = _seat_of(player, record.players) if player else _hero_of(record, replay.events)
    advisor = advisor_for(game, seat)
    if seat >= game.players:
        raise InputError(f"there is no seat {seat}: the seats are 0 to {game.players - 1}")
    decisions, mistakes = 0, []
    for number, move, view, choices in asked:
        if move.seat == seat:
            decisions += 1
            action = referee.actions[number - 1][1]
            advice = advisor.assess(view, choices, action)
            chosen = next(each for each in advice if each.action == action)
            mistake = Mistake(number, view, chosen, advice[0])
            if mistake.cost > advisor.doubt(view):
                mistakes.append(mistake)
    mistakes.sort(key=lambda mistake: -mistake.cost)
    to_decide = None
    if seat in referee.waiting:
        view = referee.view(seat)
        to_decide = OpenDecision(view, advisor.advise(view, referee.waiting[seat]))
    return Review(game, seat, advisor, decisions, mistakes[:MOST_MISTAKES], to_decide)


def _hero_of(record: Record, events: Sequence[Event]) -> int:
    """The seat whose history it is: as its site says, or the only one whose cards it knows."""
    if record.origin and record.origin.hero is not None:
        return record.origin.hero
    known = {event.seat for event in events if isinstance(event, Dealt) and event.cards}
    if len(known) > 1:
        known -= {event.seat for event in events if isinstance(event, Shown)}
    if len(known) != 1 or UNKNOWN not in record.dealer.cards:
        raise InputError("it does not say whose history it is: write --review PLAYER")
    return known.pop()


def _seat_of(player: str, names: Sequence[str]) -> int:
    """The seat with this number, or else this name. Capitals count only where they must."""
    if re.fullmatch("[0-9]{1,6}", player) and (int(player) < len(names) or player not in names):
        return int(player)
    seats = [seat for seat, name in enumerate(names) if name == player] or [
        seat for seat, name in enumerate(names) if name.casefold() == player.casefold()
    ]
    if not seats:
        players = listed(printable(name, 60) for name in names)
        raise InputError(f"there is no player {quoted(player)}, only {players}")
    if len(seats) > 1:
        numbers = listed(map(str, seats))
        raise InputError(f"{quoted(player)} has the seats {numbers}: give the number of one")
    return seats[0]
