"""The bases of poker games. A subclass needs only a `name` and a `variant`."""

import inspect
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from cardtable.display.controls import Controls, Plan
from cardtable.display.scene import Scene
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event
from cardtable.engine.player import Player
from cardtable.engine.record import Record
from cardtable.games.poker import table
from cardtable.games.poker.bots.pot_odds import PotOddsAdvisor, PotOddsPlayer
from cardtable.games.poker.learning.encoding import PokerEncoding
from cardtable.games.poker.options import BlindOptions, BoardOptions, PokerOptions, StudOptions
from cardtable.games.poker.presentation import controls, rulebook, scenes, words
from cardtable.games.poker.rules.actions import Action, PokerChoices
from cardtable.games.poker.rules.events import PokerView
from cardtable.games.poker.rules.state import PokerState
from cardtable.games.poker.sampling import as_seen, sampled
from cardtable.kit.game import Game
from cardtable.search.advisor import Advisor
from cardtable.tables.blinds import Blinds


@dataclass(frozen=True, kw_only=True)
class Poker(PokerOptions, Game[PokerView, Action]):
    advisor: ClassVar[type[Advisor]] = PotOddsAdvisor
    # Short stacks bring all-ins, side pots, and turns with no raise to make.
    options_to_check: ClassVar[Sequence[dict[str, object]]] = (
        {"players": 2},
        {"players": 2, "stack": 5},
        {"players": 4, "stack": (3, 11, 40, 200), "ante": 1},
        {"players": 3, "betting": "pot-limit"},
        {"players": 3, "betting": "fixed-limit"},
        {"players": 9, "stack": 20},
    )

    def start(self, dealer: Dealer) -> PokerState:
        return PokerState(self.variant, self.stakes, dealer)

    def sample_state(self, view: PokerView, rng: random.Random) -> PokerState:
        return sampled(self, view, rng)

    def score_range(self) -> tuple[int, int]:
        stacks = self.stakes.stacks
        return -max(stacks), sum(stacks) - min(stacks) + self.stakes.dead_money

    def ranking_unit(self) -> tuple[int, str]:
        name = "small bets" if self.stakes.bring_in else "big blinds"
        return max(1, self.stakes.big_blind), f"{name} per 100 hands"

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {"heuristic": PotOddsPlayer}

    def open_table(self) -> table.PokerTable:
        return table.PokerTable(self)

    def starting_stacks(self) -> Sequence[int]:
        return self.stakes.stacks

    def blind_sizes(self) -> Blinds:
        return table.blind_sizes(self)

    def blinds_in_words(self) -> str:
        return table.blinds_in_words(self)

    def with_blinds(self, blinds: Blinds) -> Self:
        return table.with_blinds(self, blinds)

    def moved_on(self, hands: int) -> Self:
        return table.moved_on(self, hands)

    def with_stacks(self, stacks: Sequence[int], big_blind_seat: int, is_small_dead: bool) -> Self:
        return table.with_stacks(self, stacks, big_blind_seat, is_small_dead)

    def with_button(self, seat: int) -> Self:
        return table.with_button(self, seat)

    def encoding(self) -> PokerEncoding:
        return PokerEncoding(self.variant, self.players)

    def record_for(self, record: Record, seat: int | None) -> Record | None:
        if any(street.changes_hands for street in self.variant.streets):
            return as_seen(self, record, seat)
        return super().record_for(record, seat)

    def why_illegal(self, view: PokerView, choices: Choices[Action], action: Action) -> str:
        assert isinstance(choices, PokerChoices)
        return words.why_illegal(view, choices, action, self.betting)

    def scene(self, view: PokerView) -> Scene:
        return scenes.scene(view, self.variant, self.stakes)

    def closing_scene(
        self, view: PokerView, events: Sequence[Event], names: Sequence[str]
    ) -> Scene:
        return scenes.closing_scene(view, events, names, self.variant, self.stakes)

    def controls(self, view: PokerView, choices: Choices[Action]) -> Controls:
        assert isinstance(choices, PokerChoices)
        return controls.controls(view, choices)

    def plans(self, view: PokerView) -> Sequence[Plan]:
        return controls.plans(view)

    def rules(self) -> str:
        return "\n\n".join([self._own_rules(), *rulebook.common_rules(self.variant, self.stakes)])

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        return words.sentence(event, names, self.variant)

    def _own_rules(self) -> str:
        """What is particular to this game: by default the docstring of its file."""
        return inspect.getdoc(inspect.getmodule(self)) or ""


@dataclass(frozen=True, kw_only=True)
class FlopPoker(BoardOptions, Poker):
    """A game with blinds and a board."""

    def all_in_seats(self, view: PokerView) -> Sequence[int]:
        return table.all_in_seats(self, view)

    def options_to_run_twice(self) -> dict[str, Any]:
        return self.options() | {"runs": 2}


@dataclass(frozen=True, kw_only=True)
class DrawPoker(BlindOptions, Poker):
    """A game with blinds and no board."""


@dataclass(frozen=True, kw_only=True)
class StudPoker(StudOptions, Poker):
    """A game with up cards and a bring-in."""
