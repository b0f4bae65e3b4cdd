"""Playing a hand history through the referee."""

import dataclasses
import math
import operator
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import zip_longest
from typing import NoReturn

from msgspec.structs import replace

from cardtable.engine.events import Event
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.engine.replay import replay_record
from cardtable.errors import BrokenGameError, InputError, MoveError, printable
from cardtable.games.poker.game import StudPoker
from cardtable.games.poker.presentation.words import named
from cardtable.games.poker.rules.actions import (
    BRING_IN,
    CALL,
    CHECK,
    FOLD,
    MUCK,
    SHOW,
    SHOW_OR_MUCK,
    Action,
    PokerChoices,
    discard,
)
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.hands import BOARD, HistoryDealer, Place, holder
from cardtable.histories.format import Verdict
from cardtable.histories.hands.history import History
from cardtable.histories.hands.payouts import Payouts
from cardtable.histories.hands.statements import StatedPayouts
from cardtable.histories.hands.steps import HistoryStep
from cardtable.histories.identity import identity_of

_ACTIONS = {"fold": FOLD, "check": CHECK, "call": CALL, "bring-in": BRING_IN}
_BETS = {*_ACTIONS, "raise"}


def judge(history: History, place: str) -> Verdict:
    """The verdict on a hand that agrees. Any other raises a `BrokenGameError`."""
    try:
        return _judged(history, place)
    except BrokenGameError as by_suit:
        if not isinstance(history.game, StudPoker):
            raise
        # No history says whether its house settles stud's ties by suit or by seat.
        game = dataclasses.replace(history.game, ties_by_suit=False)
        try:
            return _judged(replace(history, game=game), place)
        except BrokenGameError as by_seat:
            raise max(by_suit, by_seat, key=lambda error: error.action or math.inf) from None


def _judged(history: History, place: str) -> Verdict:
    hand = _Hand(history)
    hand.follow(history.steps)
    if history.unreadable:
        raise history.unreadable
    notice = hand.finish()
    if history.cards.are_reused and not hand.can_be_recorded():
        notice = "a card is dealt again sooner than our dealer could, so the hand has no record"
        return Verdict("agreed", place, notice)
    identity = identity_of(history.origin, history.game.stakes.stacks) if hand.is_over else None
    return Verdict(
        "agreed", place, notice, None, None, identity, hand.record, history.game, hand.events
    )


class _Hand:
    """The referee's dealer deals a street at once, and the history then tells it card by card."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._variant, self._labels = history.game.variant, history.cards.labels
        self._dealer = HistoryDealer(history.cards.by_place())
        self._referee = Referee(history.game, self._dealer)
        self.events: list[Event] = []
        self._untold: dict[int | None, int] = {}  # Cards, by seat or for the board.
        self._told: dict[int | None, tuple[int, int]] = {}  # Of those: how many, and where last.
        self._board_cards = 0
        self._is_drawing = False
        self._mucked: list[int] = []
        self._gone: set[int] = set()  # They have left, and fold when their turn comes.
        self._idle_checks: set[int] = set()
        self._unwritten = [0] * history.game.players  # What we add to make raises whole.
        self._rake: Sequence[int | Fraction] = ()
        self._forfeits: Sequence[int | Fraction] = ()

    @property
    def is_over(self) -> bool:
        return self._referee.result is not None

    def follow(self, steps: Sequence[HistoryStep]) -> None:
        self._advance()
        gone, untold = self._gone, self._untold
        try:
            for number, step in enumerate(steps, 1):
                if gone and self._fold_for_the_gone(step):
                    continue
                if not untold and step.kind in _BETS:  # Most steps, so they are tried first.
                    self._bet(step)
                elif step.kind == "hole":
                    self._tell(step.seat, len(step.cards), number)
                else:
                    self._take(step, number)
        except InputError as error:
            raise BrokenGameError(str(error), number) from None

    def finish(self) -> str:
        """Settle the showdown, compare the payouts, and return a notice if there is one."""
        referee = self._referee
        if self._gone:
            self._fold_for_the_gone(HistoryStep("nothing"))
        if not referee.result:
            view = referee.view(None)
            rivals = [s for s, out in enumerate(view.folded) if not out and s not in self._mucked]
            is_cut = self._untold or self._to_act() is not None
            if is_cut or (not self._is_last_street(view) and len(rivals) > 1):
                return self._payouts().check_unfinished()
            if len(rivals) > 1 and not all(map(self._history.cards.are_seen, rivals)):
                return self._finish_unseen(view, rivals)
            self._showdown()
        return self._check_finished()

    def record(self) -> Record:
        history, rake, aside = self._history, self._rake, self._history.side_payments
        if self._forfeits:
            aside = [*map(operator.sub, aside, self._forfeits)]
        if rake and min(rake) < 0:  # The site gave an odd chip to another winner than we do.
            aside = [paid - min(kept, 0) for paid, kept in zip_longest(aside, rake, fillvalue=0)]
            rake = [max(kept, 0) for kept in rake]
        return replace(
            self._referee.record([*map(printable, history.names)]),
            unit=history.money(1),
            currency=history.currency,
            rake=self._amounts(rake),
            side_payments=self._amounts(aside),
            origin=history.origin,
        )

    def can_be_recorded(self) -> bool:
        try:
            replay_record(self._history.game, self.record())
        except BrokenGameError:
            return False
        return True

    def _take(self, step: HistoryStep, number: int) -> None:
        kind = step.kind
        if kind == "board":
            self._tell(BOARD, len(step.cards), number)
            self._board_cards += len(step.cards)
        elif kind == "leave":
            self._gone.add(step.seat)
        elif kind != "nothing":
            if self._untold and not (self._is_drawing and kind == "discard"):
                self._refuse_untold()
            if kind == "discard":
                self._discard(step)
            else:
                self._show_or_muck(step)

    def _amounts(self, chips: Sequence[int | Fraction]) -> tuple[str, ...]:
        money = self._history.money
        rounded = [each if isinstance(each, int) else round(each, 9) for each in chips]
        return tuple(map(money, rounded)) if any(chips) else ()

    def _payouts(self) -> Payouts:
        kind = StatedPayouts if self._history.statement else Payouts
        return kind(self._history, self._referee.view(None), self.events, self._unwritten)

    def _check_finished(self) -> str:
        payouts = self._payouts()
        notice = payouts.check_finished()
        self._rake, self._forfeits = payouts.rake, payouts.forfeits
        return notice

    def _finish_unseen(self, view: PokerView, rivals: list[int]) -> str:
        """Cards that nobody saw take a pot only if the file says that they did."""
        cards, payouts = self._history.cards, self._payouts()
        doubt = payouts.check_undecided(self._not_beaten(view, rivals))
        takers = [seat for seat in payouts.takers() if seat in rivals]
        if all(map(cards.are_known, takers)):
            left = [seat for seat in rivals if cards.are_seen(seat) or seat in takers]
        else:
            left = takers
        losers = [seat for seat in rivals if seat not in left]
        # Online sites write `sm ????` for a beaten hand that stayed hidden.
        have_given_up = cards.withheld.issuperset(losers)
        paid = self._paid(view)
        covered = max((paid[seat] for seat in left), default=0)
        side_pot_is_open = any(paid[seat] > covered for seat in losers)
        is_comparable = len(left) == 1 or all(map(cards.are_known, left))
        if not (left and is_comparable and (takers or have_given_up)) or side_pot_is_open:
            return doubt
        self._mucked += losers
        self._showdown()
        notice = self._check_finished()
        if not takers:
            return "a hand that was not shown is taken to have lost"
        return notice if have_given_up and all(map(cards.are_seen, left)) else doubt

    def _not_beaten(self, view: PokerView, rivals: list[int]) -> list[int]:
        """All but those whose known cards lose to the cards shown by someone who covers them."""
        cards, paid = self._history.cards, self._paid(view)
        known, shown = [*filter(cards.are_known, rivals)], [*filter(cards.are_seen, rivals)]
        beaten = set(known)
        for ranking in self._variant.rankings:
            values = {s: ranking.value([*filter(None, cards.hand(s))], view.board) for s in known}
            beaten &= {
                s
                for s in known
                if not values[s] or any(values[o] > values[s] and paid[o] >= paid[s] for o in shown)
            }
        return [seat for seat in rivals if seat not in beaten]

    def _paid(self, view: PokerView) -> list[int]:
        """Each seat's bets so far, antes apart."""
        stakes = self._history.game.stakes
        chips = zip(stakes.stacks, view.stacks, stakes.antes, strict=True)
        return [max(was - now - ante, 0) for was, now, ante in chips]

    def _to_act(self) -> int | None:
        for seat, choices in self._referee.waiting.items():
            if choices is not SHOW_OR_MUCK:
                return seat
        return None

    def _is_last_street(self, view: PokerView) -> bool:
        is_last_run = len(view.earlier_boards) + 1 == self._history.game.stakes.runs
        return is_last_run and view.street == self._variant.streets[-1].name

    def _fold_for_the_gone(self, step: HistoryStep) -> bool:
        """Returns whether that deals with the step too: some sites also tell of such a fold."""
        is_own = step.seat in self._gone and step.kind in ("check", "call", "raise", "discard")
        while (seat := self._to_act()) in self._gone and not self._untold:
            if (is_own and seat == step.seat) or FOLD not in self._referee.waiting[seat]:
                break
            self._bet(HistoryStep("fold", seat))
        return step.kind == "fold" and step.seat in self._gone

    def _advance(self) -> None:
        """Go on, and note the cards that the history must now tell of."""
        self.events += self._referee.advance()
        if self._dealer.places:
            self._note_dealt(self._dealer.places)

    def _note_dealt(self, places: list[Place]) -> None:
        untold, self._told = self._untold, {}
        for seat in map(holder, places) if self._variant.streets[0].up else places:
            untold[seat] = untold.get(seat, 0) + 1
        places.clear()

    def _tell(self, place: int | None, count: int, number: int) -> None:
        untold = self._untold
        if place not in untold:
            self._deal_for(place)
        if count == (due := untold[place]):
            del untold[place]
        elif count > due:
            street = self._referee.view(None).street
            raise InputError(f"{count} cards are dealt where {named(street)} takes {due}")
        else:
            before, _ = self._told.get(place, (0, 0))
            self._untold[place], self._told[place] = due - count, (before + count, number)

    def _deal_for(self, place: int | None) -> None:
        referee = self._referee
        what = "the board" if place is BOARD else self._labels[place]
        if self._untold and (place is BOARD or not self._is_drawing):
            self._refuse_untold()
        if referee.result:
            raise InputError("a card is dealt when the hand is over")
        is_board_short = self._board_cards < self._variant.board_size  # Quicker than a view.
        is_last = not is_board_short and self._is_last_street(referee.view(None))
        if is_last and place is BOARD and self._variant.board_size:
            raise InputError("a card is dealt when the board is complete")
        if (seat := self._to_act()) is not None:
            raise InputError(f"{what} is dealt while {self._labels[seat]} is still to act")
        if not is_last:
            self._advance()
        if place not in self._untold:
            raise InputError(f"{what} is dealt a card that is not due")

    def _refuse_untold(self) -> NoReturn:
        place = min(self._untold, key=lambda place: (place is BOARD, place))
        told, number = self._told.get(place, (0, 0))
        who = "the board" if place is BOARD else self._labels[place]
        if not told:
            raise InputError(f"{who} has not been dealt cards")
        whole = told + self._untold[place]
        if place is BOARD:
            raise BrokenGameError(f"the flop has three cards, not {told}", number)
        cards = "one card" if told == 1 else f"{told} cards"
        raise BrokenGameError(f"{who} is dealt {cards}, and not {whole}", number)

    def _bet(self, step: HistoryStep) -> None:
        referee = self._referee
        action = _ACTIONS.get(step.kind) or Action("raise", int(step.amount))
        try:
            referee.answer(step.seat, action)
        except MoveError as error:
            if not self._answer_otherwise(step.seat, action, error):
                return
        if step.amount and not action.amount:
            self._check_call(step.seat, int(step.amount))
        self._is_drawing = False
        self.events += referee.advance()  # Unlike a draw, a bet deals no card.

    def _discard(self, step: HistoryStep) -> None:
        self._is_drawing = True
        try:
            self._referee.answer(step.seat, action := discard(step.cards))
        except MoveError as error:
            self._answer_otherwise(step.seat, action, error)
        self._advance()

    def _answer_otherwise(self, seat: int, refused: Action, error: MoveError) -> bool:
        """Allow for the customs of other houses, or else raise. Returns whether a move is made."""
        self._is_drawing = refused.kind == "discard"
        if self._referee.waiting.get(seat, SHOW_OR_MUCK) is SHOW_OR_MUCK:
            if refused in (CALL, CHECK) and self._is_idle_check(seat):
                return False
            raise InputError(f"{self._labels[seat]} {self._why_out_of_turn(seat)}") from None
        if refused.kind == "raise":
            with suppress(MoveError):
                self._referee.answer(seat, self._as_it_counts(seat, refused))
                return True
        unit = f" (in chips of {self._history.money(1)})" if self._history.scale > 1 else ""
        raise InputError(f"{self._labels[seat]} {error}{unit}") from None

    def _as_it_counts(self, seat: int, action: Action) -> Action:
        """A raise may be just what can be matched. Sites also let one bet where nothing can."""
        choices, view = self._referee.waiting[seat], self._referee.view(seat)
        reach = [bet + stack for bet, stack in zip(view.bets, view.stacks, strict=True)]
        most = max(reach[s] for s in range(view.players) if s != seat and not view.folded[s])
        called = view.bets[seat] + view.to_call
        if not called <= action.amount <= reach[seat]:
            return action
        if most <= called or called == reach[seat]:
            return CALL if self._history.statement else action
        amounts = choices.amounts if isinstance(choices, PokerChoices) else range(0)
        if most <= action.amount < amounts.start:
            self._unwritten[seat] += amounts.start - action.amount
            return Action("raise", amounts.start)
        return action

    def _check_call(self, seat: int, chips: int) -> None:
        """Against a short big blind, some sites take only as much as can be matched."""
        view, money = self._referee.view(seat), self._history.in_words
        if not min(max(view.bets) - view.bets[seat], view.to_call) <= chips <= view.to_call:
            who = self._labels[seat]
            raise InputError(f"{who} calls {money(chips)} with {money(view.to_call)} to call")

    def _is_idle_check(self, seat: int) -> bool:
        """Some rooms let the last player with chips check, where we do not ask."""
        if self._referee.result or self._to_act() is not None or seat in self._idle_checks:
            return False
        self._idle_checks.add(seat)
        view = self._referee.view(seat)
        bets = [acted for acted in view.history if acted.action.kind != "draw"]
        acted = [bet.seat for bet in bets if bet.street == view.street]
        had_a_round = bool(acted) or view.street == self._variant.streets[0].name
        return had_a_round and seat not in acted and view.stacks[seat] > 0 and not view.folded[seat]

    def _why_out_of_turn(self, seat: int) -> str:
        view = self._referee.view(None)
        if self._referee.result:
            return "acts when the hand is over"
        if view.folded[seat] or not (view.stacks[seat] or self._is_drawing):
            return f"acts after {'folding' if view.folded[seat] else 'going all in'}"
        if (turn := self._to_act()) is not None:
            return f"acts out of turn: {self._labels[turn]} is to act"
        return "acts when the betting round is over"

    def _show_or_muck(self, step: HistoryStep) -> None:
        seat, view = step.seat, self._referee.view(None)
        does = f"{self._labels[seat]} {step.kind}s"
        if view.folded[seat]:
            return  # The cards are out of play, whatever is done with them.
        if seat in self._mucked:
            raise InputError(f"{does} after mucking")
        if not self._referee.result:
            stacks = [chips for chips, out in zip(view.stacks, view.folded, strict=True) if not out]
            more_betting = not self._is_last_street(view) and sum(map(bool, stacks)) > 1
            if more_betting or self._to_act() is not None:
                raise InputError(f"{does} before the betting is over")
        if step.kind == "muck":
            self._mucked.append(seat)

    def _showdown(self) -> None:
        referee = self._referee
        while not referee.result:
            if referee.waiting:
                for seat in [seat for seat in referee.waiting if seat not in self._mucked]:
                    referee.answer(seat, SHOW)
                for seat in self._mucked:
                    referee.answer(seat, MUCK)
            self.events += referee.advance()
