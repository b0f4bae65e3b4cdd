"""Playing a hand history through the referee."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event
from cardtable.engine.record import Record
from cardtable.engine.referee import Referee
from cardtable.errors import BrokenGameError, InputError, MoveError
from cardtable.games.holdem.actions import CALL, FOLD, MUCK, SHOW, SHOW_OR_MUCK, Action
from cardtable.games.holdem.events import HoldemView
from cardtable.histories.phh.history import History
from cardtable.histories.phh.payouts import Payouts
from cardtable.histories.phh.steps import Step
from cardtable.kit.formats import Verdict
from cardtable.poker import evaluate


def judge(history: History, place: str) -> Verdict:
    hand = _Hand(history)
    for number, step in enumerate(history.steps, 1):
        try:
            hand.take(step, number)
        except InputError as error:
            raise BrokenGameError(str(error), number) from None
    if history.unreadable:
        raise history.unreadable
    return Verdict("agreed", place, hand.finish(), record=hand.record)


class _Hand:
    def __init__(self, history: History) -> None:
        self._history = history
        self._referee = Referee(history.game(), Dealer(history.cards.deck()))
        self._events: list[Event] = self._referee.advance()
        self._holes_due = [2] * history.players
        self._dealing = True
        self._board_cards = 0
        self._board_due = 0  # A flop may come a card at a time.
        self._part_dealt: dict[int | None, int] = {}  # The action that left a seat or flop short.
        self._mucked: list[int] = []
        self._idle_checks: set[int] = set()
        self._rake: Sequence[int | Fraction] = ()

    def take(self, step: Step, number: int) -> None:
        kind = step.kind
        if kind == "hole":
            self._holes_due[step.seat] -= len(step.cards)
            self._part_dealt[step.seat] = number
            return
        if kind == "nothing":
            return
        if self._dealing or (self._board_due and kind != "board"):
            self._check_dealt()
        if kind == "board":
            self._deal_board(len(step.cards))
            self._part_dealt[None] = number
        elif kind in ("show", "muck"):
            self._show_or_muck(step)
        else:
            self._bet(step)

    def finish(self) -> str:
        """Settle the showdown, compare the payouts, and return a notice if there is one."""
        referee = self._referee
        if not referee.result:
            view = referee.view(None)
            rivals = [s for s, out in enumerate(view.folded) if not out and s not in self._mucked]
            is_cut = any(self._holes_due) or self._to_act() is not None or self._board_due
            if is_cut or (self._board_cards < 5 and len(rivals) > 1):
                return self._payouts().check_unfinished()
            if len(rivals) > 1 and not all(map(self._history.cards.are_seen, rivals)):
                return self._finish_unseen(view, rivals)
            self._showdown()
        return self._check_finished()

    def record(self) -> Record:
        history = self._history
        return replace(
            self._referee.record(history.names()),
            unit=history.money(1),
            currency=history.currency(),
            rake=tuple(history.money(round(Fraction(chips), 9)) for chips in self._rake),
        )

    def _payouts(self) -> Payouts:
        return Payouts(self._history, self._referee.view(None), self._events)

    def _check_finished(self) -> str:
        payouts = self._payouts()
        notice = payouts.check_finished()
        self._rake = payouts.rake
        return notice

    def _finish_unseen(self, view: HoldemView, rivals: list[int]) -> str:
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

    def _not_beaten(self, view: HoldemView, rivals: list[int]) -> list[int]:
        """All but those whose known cards lose to the cards shown by someone who covers them."""
        cards, paid = self._history.cards, self._paid(view)
        values = {
            seat: evaluate([*filter(None, cards.holes[seat]), *view.board])
            for seat in filter(cards.are_known, rivals)
        }
        shown = [*filter(cards.are_seen, rivals)]
        beaten = [
            s for s in values if any(values[o] > values[s] and paid[o] >= paid[s] for o in shown)
        ]
        return [seat for seat in rivals if seat not in beaten]

    def _paid(self, view: HoldemView) -> list[int]:
        """Each seat's bets so far, antes apart."""
        stakes = self._history.game().stakes
        chips = zip(stakes.stacks, view.stacks, stakes.antes, strict=True)
        return [max(was - now - ante, 0) for was, now, ante in chips]

    def _to_act(self) -> int | None:
        for seat, choices in self._referee.waiting.items():
            if choices is not SHOW_OR_MUCK:
                return seat
        return None

    def _check_dealt(self) -> None:
        self._dealing = False
        for seat, due in enumerate(self._holes_due):
            if due == 2:
                raise InputError(f"p{seat + 1} has not been dealt cards")
            if due:
                raise BrokenGameError(f"p{seat + 1} is dealt one card", self._part_dealt[seat])
        if self._board_due:
            message = f"the flop has three cards, not {self._board_cards}"
            raise BrokenGameError(message, self._part_dealt[None])

    def _deal_board(self, count: int) -> None:
        if not self._board_due:
            if self._referee.result or self._board_cards == 5:
                over = "the hand is over" if self._referee.result else "the board is complete"
                raise InputError(f"a card is dealt when {over}")
            if (seat := self._to_act()) is not None:
                raise InputError(f"the board is dealt while p{seat + 1} is still to act")
            self._referee.advance()
            self._board_due = 1 if self._board_cards else 3
        if count > self._board_due:
            street = self._referee.view(None).street
            raise InputError(f"{count} cards are dealt where the {street} takes {self._board_due}")
        self._board_due -= count
        self._board_cards += count

    def _bet(self, step: Step) -> None:
        referee, seat, scale = self._referee, step.seat, self._history.scale
        if step.kind == "raise":
            action = Action("raise", int(step.amount * scale))
        else:
            action = FOLD if step.kind == "fold" else CALL
        if referee.waiting.get(seat, SHOW_OR_MUCK) is SHOW_OR_MUCK:
            if action is CALL and self._is_idle_check(seat):
                return
            raise InputError(f"p{seat + 1} {self._why_out_of_turn(seat)}")
        try:
            referee.answer(seat, action)
        except MoveError as error:
            unit = f" (in chips of {self._history.money(1)})" if scale > 1 else ""
            raise InputError(f"p{seat + 1} {error}{unit}") from None
        self._events += referee.advance()

    def _is_idle_check(self, seat: int) -> bool:
        """Some rooms let the last player with chips check, where we do not ask."""
        if self._referee.result or self._to_act() is not None or seat in self._idle_checks:
            return False
        self._idle_checks.add(seat)
        view = self._referee.view(seat)
        acted = [acted.seat for acted in view.history if acted.street == view.street]
        had_a_round = bool(acted) or view.street == "preflop"
        return had_a_round and seat not in acted and view.stacks[seat] > 0 and not view.folded[seat]

    def _why_out_of_turn(self, seat: int) -> str:
        view = self._referee.view(None)
        if self._referee.result:
            return "acts when the hand is over"
        if view.folded[seat] or not view.stacks[seat]:
            return f"acts after {'folding' if view.folded[seat] else 'going all in'}"
        if (turn := self._to_act()) is not None:
            return f"acts out of turn: p{turn + 1} is to act"
        return "acts when the betting round is over"

    def _show_or_muck(self, step: Step) -> None:
        seat, view = step.seat, self._referee.view(None)
        does = f"p{seat + 1} {step.kind}s"
        if view.folded[seat]:
            return  # The cards are out of play, whatever is done with them.
        if seat in self._mucked:
            raise InputError(f"{does} after mucking")
        if not self._referee.result:
            stacks = [chips for chips, out in zip(view.stacks, view.folded, strict=True) if not out]
            more_betting = self._board_cards < 5 and sum(map(bool, stacks)) > 1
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
            self._events += referee.advance()
