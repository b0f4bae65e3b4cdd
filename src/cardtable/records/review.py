"""What each decision of one seat cost, as the game's advisor sees it from that seat."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardtable.cards import UNKNOWN
from cardtable.catalog.games import game_of
from cardtable.engine.events import Dealt, Event, Shown
from cardtable.engine.generics import View
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay
from cardtable.errors import InputError, printable, quoted
from cardtable.games.poker.advice.advisor import HoldemAdvisor
from cardtable.games.poker.game import Poker
from cardtable.games.poker.rules.events import PokerView
from cardtable.kit.game import Game
from cardtable.poker.ranges.range import Range
from cardtable.search.advice import advisor_for
from cardtable.search.advisor import Advice, Advisor
from cardtable.support.words import listed
from cardtable.support.workers import worker_count

if TYPE_CHECKING:
    from cardtable.records.holdem_review import SolvedHand

MOST_MISTAKES = 3


@dataclass(frozen=True)
class ReviewedDecision:
    """`number` counts the game's actions from 1. The `advice` is best first."""

    number: int
    view: View
    advice: Sequence[Advice]
    chosen: Advice
    doubt: float

    @property
    def best(self) -> Advice:
        return self.advice[0]

    @property
    def cost(self) -> float:
        """A choice that a solution mixes in costs nothing."""
        return 0.0 if self.chosen.frequency else self.best.estimate - self.chosen.estimate

    @property
    def is_mistake(self) -> bool:
        return self.cost > self.doubt

    @property
    def street(self) -> str:
        return self.view.street if isinstance(self.view, PokerView) else ""

    @property
    def kind(self) -> str:
        """In poker: fold, check, call, bet, raise and so on."""
        if not isinstance(view := self.view, PokerView):
            return ""
        kind: str = self.chosen.action.kind
        return "bet" if kind == "raise" and not any(view.bets) else kind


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
    decisions: list[ReviewedDecision]
    to_decide: OpenDecision | None
    solved: "SolvedHand | None"  # In hold'em.

    @property
    def mistakes(self) -> list[ReviewedDecision]:
        """The costliest first."""
        clear = [decision for decision in self.decisions if decision.is_mistake]
        return sorted(clear, key=lambda decision: -decision.cost)[:MOST_MISTAKES]

    @property
    def loss(self) -> float | None:
        """In big blinds, if the game is poker."""
        losses = [self.loss_by(decision) for decision in self.decisions]
        return sum(losses, 0.0) if isinstance(self.game, Poker) else None

    def loss_by(self, decision: ReviewedDecision) -> float:
        """In big blinds. Without a solver, a small cost may be only the luck of the samples."""
        if not isinstance(self.game, Poker):
            return 0.0
        counts = decision.is_mistake or decision.chosen.frequency is not None
        return counts * decision.cost / (self.game.stakes.big_blind or self.game.stakes.min_bet)


def review(
    record: Record,
    player: str = "",
    *,
    ranges: Mapping[str, Range] | None = None,
    workers: int | None = None,
) -> Review:
    """Of a player's name or seat, or else of the hero. An `InputError` says why there is none.

    The record must agree with the rules. In hold'em, `ranges` by name or seat take the place of
    what those players are assumed to play before the flop.
    """
    game = game_of(record)
    replay = Replay(game, record)
    referee = replay.referee
    # Every seat's decisions are kept, since only the end may tell who the hero is.
    asked: list[tuple[int, int, Any, Any]] = [
        (number, move.seat, referee.view(move.seat), referee.waiting[move.seat])
        for number, move, by_referee in replay.turns()
        if not by_referee and len(referee.waiting[move.seat]) > 1
    ]
    seat = _seat_of(player, record.players) if player else _hero_of(record, replay.events)
    advisor = advisor_for(game, seat)
    given = {_seat_of(name, record.players): hands for name, hands in (ranges or {}).items()}
    if (last := max([seat, *given])) >= game.players:
        raise InputError(f"there is no seat {last}: the seats are 0 to {game.players - 1}")
    solved = None
    if isinstance(advisor, HoldemAdvisor):
        from cardtable.records.holdem_review import SolvedHand  # It loads NumPy.

        views = [view for _, each, view, _ in asked if each == seat]
        views += [referee.view(seat)] * (seat in referee.waiting)
        latest = views[-1] if views else None
        solved = SolvedHand(advisor, record, replay.events, latest, given, worker_count(workers))
    elif given:
        raise InputError(f"only hold'em is reviewed from ranges, and this is {game.name}")
    decisions = []
    for number, asked_seat, view, choices in asked:
        if asked_seat == seat:
            action = referee.actions[number - 1][1]
            advice = advisor.assess(view, choices, action)
            chosen = next(each for each in advice if each.action == action)
            doubt = advisor.doubt(view, action)
            decisions.append(ReviewedDecision(number, view, advice, chosen, doubt))
    to_decide = None
    if seat in referee.waiting:
        view = referee.view(seat)
        to_decide = OpenDecision(view, advisor.advise(view, referee.waiting[seat]))
    return Review(game, seat, advisor, decisions, to_decide, solved)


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
