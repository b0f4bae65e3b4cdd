"""The expert at hold'em."""

from collections import defaultdict

from cardtable.cards import Card
from cardtable.engine.events import End, Event, Shown, Start
from cardtable.engine.player import Player
from cardtable.games.poker.bots.expert.habits import Habits
from cardtable.games.poker.options import PokerOptions
from cardtable.games.poker.rules.actions import SHOW, Action, PokerChoices
from cardtable.games.poker.rules.events import Acted, Board, PokerView
from cardtable.games.poker.rules.moments import first_view, moments_after
from cardtable.games.poker.rules.stakes import Stakes


class HoldemExpert(Player[PokerView, PokerChoices]):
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
        from cardtable.games.poker.bots.expert.weighing import best_action

        if SHOW in choices:
            return SHOW
        is_fixed_limit = self._stakes.betting == "fixed-limit"
        return best_action(view, choices, self._habits, is_fixed_limit, self.samples, self.rng)

    @property
    def _stakes(self) -> Stakes:
        assert isinstance(self.game, PokerOptions)
        return self.game.stakes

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
