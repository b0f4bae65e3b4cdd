"""The expert at hold'em."""

from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING

from cardtable.cards import Card
from cardtable.engine.events import Event, Shown, Start
from cardtable.errors import InputError
from cardtable.games.poker.actions import FOLD, MUCK, SHOW, Action, PokerChoices
from cardtable.games.poker.events import Acted, Board, PokerView, Posted
from cardtable.games.poker.expert.habits import BOARD_SIZES, Habits, Ledger, Moment
from cardtable.games.poker.expert.starting import opening_share, standings
from cardtable.poker.starting_hands import class_of
from cardtable.search.advisor import Advice, Advisor

if TYPE_CHECKING:
    from cardtable.games.poker.expert.decision import Prospect

_SIZES = (0.5, 0.75, 1.0, 1.5)  # Of the pot.
_SHOVE = 3  # Going all in is considered up to this many pots.
_DEEP = 15  # Big blinds. With fewer, the all-in equity decides and the opening ranges do not.


class Expert(Advisor[PokerView, PokerChoices]):
    """Weighs each action against the ranges that the betting suggests, and learns its opponents."""

    samples = 1500

    def __init__(self) -> None:
        self._habits: defaultdict[int, Habits] = defaultdict(Habits)
        self._table: tuple[int, int] | None = None
        self._is_fixed_limit = False
        self._ledger = Ledger()
        self._board: tuple[Card, ...] = ()
        self._raises: list[Moment] = []

    def observe(self, event: Event) -> None:
        match event:
            case Start(seat, players, _, options):
                self._is_fixed_limit = options.get("betting") == "fixed-limit"
                if self._table != (seat, players):  # The seats now stand for other people.
                    self._table = seat, players
                    self._habits.clear()
                self._ledger, self._board, self._raises = Ledger(), (), []
            case Posted(seat, name, chips):
                self._ledger.post(seat, chips, is_live=name != "ante")
            case Board(_, cards):
                self._board += cards
            case Acted(seat, action) if action != MUCK:
                moment = self._ledger.note(event)
                self._habits[seat].note(moment)
                if action.kind == "raise":
                    self._raises.append(moment)
            case Shown(seat, cards) if len(cards) == 2:
                self._learn_from_showdown(seat, cards)

    def advise(self, view: PokerView, choices: PokerChoices) -> list[Advice]:
        return self.assess(view, choices, choices[0])

    def assess(self, view: PokerView, choices: PokerChoices, action: Action) -> list[Advice]:
        from cardtable.games.poker.expert.decision import Decision

        if len(view.hand) != 2 or len(view.board) != BOARD_SIZES[view.street]:
            raise InputError("the expert cannot advise without knowing the hand and the board")
        decision = Decision(view, self._habits, self._is_fixed_limit, self.samples, self.rng)
        if SHOW in choices:
            equity = decision.equity()
            return [
                Advice(SHOW, equity * view.pot, f"{equity:.0%} equity, and showing is free"),
                Advice(MUCK, 0.0, "gives up the pot"),
            ]
        call = decision.prospect(view.bets[view.seat or 0] + view.to_call)
        odds = f"{call.equity:.0%} equity"
        if view.to_call:
            odds += f", {_needed(view):.0%} needed"
        # A hand that can stay for nothing is never better off folding.
        advice = [Advice(choices[1], call.chips if view.to_call else max(call.chips, 0.0), odds)]
        advice.append(Advice(FOLD, 0.0, odds if view.to_call else "checking is free"))
        for total in sorted(_totals(view, choices) | {action.amount} - {0}):
            prospect = decision.prospect(total)
            advice.append(Advice(Action("raise", total), prospect.chips, _purpose(prospect)))
        if _is_opening(view):
            advice = self._within_opening_range(view, advice)
        advice.sort(key=lambda each: -each.estimate)
        lesser_raises = [each for each in advice if each.action.kind == "raise"][2:]
        return [each for each in advice if each not in lesser_raises or each.action == action]

    def doubt(self, view: PokerView) -> float:
        return 0.1 * (view.pot + view.to_call)

    def in_words(self, estimate: float) -> str:
        return f"{estimate:+z,.1f} chips"

    def _within_opening_range(self, view: PokerView, advice: list[Advice]) -> list[Advice]:
        """Weak hands stay out, since one street's look-ahead cannot see the trouble they get in."""
        rivals = [s for s in range(view.players) if s != view.seat and not view.folded[s]]
        # Opponents who give up too often, or far too seldom, are worth playing more hands against.
        usual = Habits().folding("raised", 0.35)
        oddity = min(abs(self._habits[s].folding("raised", 0.35) - usual) for s in rivals)
        share = opening_share(view) * (1 + 2 * oddity)
        standing = standings()[class_of((max(view.hand), min(view.hand)))]
        margin = (share - standing) * view.big_blind
        if margin > 0:
            opening = advice[2:] or advice[:1]
            best = max(opening, key=lambda each: each.estimate)
            reason = f"among the best {min(share, 1):.0%} of hands, which open from this seat"
            lift = max(margin - best.estimate, 0)
            return [each for each in advice if each not in opening] + [
                Advice(each.action, each.estimate + lift, reason if each is best else each.reason)
                for each in opening
            ]
        if view.to_call < view.big_blind:  # Half in already: the pot odds decide on a call.
            kept, entering = advice[:2], advice[2:]
        else:
            kept, entering = advice[1:2], [advice[0], *advice[2:]]
        reason = f"not among the best {share:.0%} of hands, which open from this seat"
        if len(kept) == 1:
            kept = [replace(kept[0], reason=reason)]
        return kept + [Advice(a.action, min(a.estimate, margin), reason) for a in entering]

    def _learn_from_showdown(self, seat: int, hand: tuple[Card, ...]) -> None:
        from cardtable.games.poker.expert.ranges import strength

        for moment in self._raises:
            if moment.seat == seat:
                board = self._board[: BOARD_SIZES[moment.street]]
                self._habits[seat].note_shown_raise(is_weak=strength(hand, board) < 0.5)


def _is_opening(view: PokerView) -> bool:
    is_deep = view.stacks[view.seat or 0] >= _DEEP * view.big_blind > 0
    is_unraised = all(acted.action.kind != "raise" for acted in view.history)
    return view.street == "preflop" and is_deep and is_unraised and view.to_call > 0


def _needed(view: PokerView) -> float:
    """The pot odds. A short stack cannot win the part of a bet that it does not match."""
    total = view.bets[view.seat or 0] + view.to_call
    return view.to_call / (view.pot + view.to_call - sum(max(b - total, 0) for b in view.bets))


def _totals(view: PokerView, choices: PokerChoices) -> set[int]:
    """The raises worth weighing."""
    if not choices.amounts:
        return set()
    least, most = choices.amounts[0], choices.amounts[-1]
    pot, bet = view.pot + view.to_call, max(view.bets)
    rivals = [s for s in range(view.players) if s != view.seat and not view.folded[s]]
    all_in = min(most, max(view.stacks[seat] + view.bets[seat] for seat in rivals))
    totals = [bet + round(size * pot) for size in _SIZES]
    if all_in - bet <= _SHOVE * pot or all_in < _DEEP * view.big_blind:
        totals.append(all_in)
    return {max(least, min(total, all_in)) for total in totals}


def _purpose(prospect: "Prospect") -> str:
    is_ahead = prospect.equity >= 1 / (1 + prospect.callers)
    kind = "for value" if is_ahead else "as a bluff" if prospect.folds >= 0.25 else "from behind"
    return f"{kind}, {prospect.equity:.0%} equity if called, all fold {prospect.folds:.0%}"
