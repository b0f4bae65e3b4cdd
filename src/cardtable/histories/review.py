"""The decisions of one seat that cost most, as the expert sees them from that seat."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardtable.engine.dealer import Dealer
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.errors import InputError
from cardtable.histories.records import game_of
from cardtable.kit.game import Game
from cardtable.search.advice import Advice, Advisor, advisor_for

MOST_MISTAKES = 3


@dataclass(frozen=True)
class Mistake:
    """`number` counts the game's actions from 1."""

    number: int
    view: Any
    chosen: Advice
    best: Advice

    @property
    def cost(self) -> float:
        return self.best.estimate - self.chosen.estimate


@dataclass(frozen=True)
class Review:
    """`decisions` leaves out forced moves."""

    game: Game
    advisor: Advisor
    decisions: int
    mistakes: list[Mistake]


def review(record: Record, seat: int) -> Review:
    """Of a record that agrees with the rules. An `InputError` says why there can be none."""
    game = game_of(record)
    advisor = advisor_for(game, seat)
    if seat >= game.players:
        raise InputError(f"there is no seat {seat}: the seats are 0 to {game.players - 1}")
    decisions, mistakes = 0, []
    for number, view, choices, action in _decisions(game, record, seat):
        decisions += 1
        advice = advisor.assess(view, choices, action)
        chosen = next(each for each in advice if each.action == action)
        mistake = Mistake(number, view, chosen, advice[0])
        if mistake.cost > advisor.doubt(view):
            mistakes.append(mistake)
    mistakes.sort(key=lambda mistake: -mistake.cost)
    return Review(game, advisor, decisions, mistakes[:MOST_MISTAKES])


def _decisions(game: Game, record: Record, seat: int) -> Iterator[tuple[int, Any, Any, Any]]:
    """Each with its number, the seat's view and choices, and the action taken."""
    referee = Referee(game, Dealer.repeating(record.dealer))
    for number, move in enumerate(record.actions, 1):
        while not referee.waiting:
            referee.advance()
        if move.seat == seat and len(choices := referee.waiting[seat]) > 1:
            yield number, referee.view(seat), choices, referee.check(seat, move.action)
        referee.answer(move.seat, move.action)
