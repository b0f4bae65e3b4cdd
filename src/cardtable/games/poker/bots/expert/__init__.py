"""The expert at hold'em."""

from collections import defaultdict

from cardtable.cards import Card
from cardtable.engine.events import End, Event, Shown, Start
from cardtable.errors import InputError
from cardtable.games.poker.bots.expert.habits import Habits
from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules.actions import CALL, FOLD, Action, PokerChoices
from cardtable.games.poker.rules.events import Acted, Board, PokerView
from cardtable.games.poker.rules.moments import (
    BOARD_SIZES,
    all_in,
    called_pot,
    called_total,
    first_view,
    moments_after,
    raisers,
)
from cardtable.games.poker.rules.stakes import Stakes
from cardtable.search.advisor import Advice, Advisor

# How far an estimate may be out, as a share of the pot after a call.
_DOUBT, _DOUBT_ON_THE_FLOP = 0.2, 0.25
_DOUBT_UNRAISED, _DOUBT_ALL_IN = 0.12, 0.06  # Before the flop.


class HoldemExpert(Advisor[PokerView, PokerChoices]):
    """Weighs each action against the ranges that the betting suggests, and learns its opponents."""

    samples = 1500

    def __init__(self) -> None:
        self._habits: defaultdict[int, Habits] = defaultdict(Habits)
        self._table: tuple[int, int] | None = None
        self._events: list[Event] = []

    def observe(self, event: Event) -> None:
        if isinstance(event, Start):
            if self._table != (event.seat, event.players):  # The seats now stand for other people.
                self._table = event.seat, event.players
                self._habits.clear()
            self._events = []
        self._events.append(event)
        if isinstance(event, End) and self._table:
            self._learn(self._table[0])

    def choose(self, view: PokerView, choices: PokerChoices) -> Action:
        """Without the solver, which is a hundred times slower and takes no advantage of habits."""
        advice = _without_limping(view, self._weigh(view, choices, choices[0], solving=False))
        action: Action = advice[0].action
        return action

    def advise(self, view: PokerView, choices: PokerChoices) -> list[Advice]:
        return self.assess(view, choices, choices[0])

    def assess(self, view: PokerView, choices: PokerChoices, action: Action) -> list[Advice]:
        advice = self._weigh(view, choices, action, solving=True)
        lesser_raises = [each for each in advice if each.action.kind == "raise"][2:]
        kept = [each for each in advice if each not in lesser_raises or each.action == action]
        return kept if action == CALL else _without_limping(view, kept)

    def doubt(self, view: PokerView) -> float:
        share = _DOUBT_ON_THE_FLOP if view.street == "flop" else _DOUBT
        if not view.board and all_in(view) <= called_total(view):
            share = _DOUBT_ALL_IN
        elif not view.board and not raisers(view):
            share = _DOUBT_UNRAISED
        return share * called_pot(view)

    def in_words(self, estimate: float) -> str:
        return f"{estimate:+z,.1f} chips"

    @property
    def _stakes(self) -> Stakes:
        assert isinstance(self.game, PokerOptions)
        return self.game.stakes

    def _weigh(
        self, view: PokerView, choices: PokerChoices, action: Action, solving: bool
    ) -> list[Advice]:
        from cardtable.games.poker.bots.expert.weighing import by_ranges, by_the_solver
        from cardtable.games.poker.bots.solver.streets import Limits

        if len(view.hand) != 2 or len(view.board) != BOARD_SIZES[view.street]:
            raise InputError("the expert cannot advise without knowing the hand and the board")
        asked = view, choices, action, self._habits, Limits.of(self._stakes)
        advice = (solving and by_the_solver(*asked)) or by_ranges(*asked, self.samples, self.rng)
        return sorted(advice, key=lambda each: -each.estimate)

    def _learn(self, own_seat: int) -> None:
        from cardtable.games.poker.bots.expert.weighing import learn

        history, shown = [], {}
        board: list[Card] = []
        for event in self._events:
            match event:
                case Acted():
                    history.append(event)
                case Board(_, cards):
                    board += cards
                case Shown(seat, cards) if len(cards) == 2:
                    shown[seat] = cards
        first = first_view(self._stakes)
        learn(moments_after(first, history, tuple(board)), shown, own_seat, self._habits)


def _without_limping(view: PokerView, advice: list[Advice]) -> list[Advice]:
    """The first to enter a pot raises or folds. A limp shows a weak hand, and invites a raise."""
    is_first_in = not view.board and all(acted.action == FOLD for acted in view.history)
    if not (is_first_in and view.to_call and any(each.action.amount for each in advice)):
        return advice
    best_raise = next(each for each in advice if each.action.amount)
    reason = "too weak to open from this seat" if best_raise.estimate < 0 else "gives up the hand"
    return [
        Advice(FOLD, 0.0, reason) if each.action == FOLD else each
        for each in advice
        if each.action != CALL
    ]
