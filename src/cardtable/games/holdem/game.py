"""Hold'em as a game: where to find its other parts."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from cardtable.display.controls import Controls
from cardtable.display.scene import Scene
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Event
from cardtable.engine.player import Player
from cardtable.games.holdem import scenes, words
from cardtable.games.holdem.actions import Action, HoldemChoices
from cardtable.games.holdem.bots import Heuristic
from cardtable.games.holdem.encoding import HoldemEncoding
from cardtable.games.holdem.events import HoldemView
from cardtable.games.holdem.expert import Expert
from cardtable.games.holdem.options import HoldemOptions
from cardtable.games.holdem.rules import HoldemState
from cardtable.games.holdem.sampling import sampled
from cardtable.games.holdem.table import HoldemTable
from cardtable.kit.game import Game


@dataclass(frozen=True, kw_only=True)
class Holdem(HoldemOptions, Game[HoldemView, Action]):
    """Texas Hold'em: hold the best five cards, or bet the rest out. A game is one hand."""

    name = "holdem"
    title = "Texas Hold'em"
    score_unit = "chips"
    seats = range(2, 11)
    advisor = Expert
    # Short stacks bring all-ins, side pots, and turns with no raise to make.
    options_to_check: ClassVar[Sequence[dict[str, object]]] = (
        {"players": 2},
        {"players": 2, "stack": 5},
        {"players": 4, "stack": (3, 11, 40, 200), "ante": 1},
        {"players": 3, "betting": "pot-limit"},
        {"players": 3, "betting": "fixed-limit"},
        {"players": 9, "stack": 20},
    )

    def start(self, dealer: Dealer) -> HoldemState:
        return HoldemState(self.stakes, dealer)

    def sample_state(self, view: HoldemView, rng: random.Random) -> HoldemState:
        return sampled(self.stakes, view, rng)

    def score_range(self) -> tuple[int, int]:
        return -max(self.stakes.stacks), sum(self.stakes.stacks) - min(self.stakes.stacks)

    def ranking_unit(self) -> tuple[int, str]:
        return max(1, self.big_blind), "big blinds per 100 hands"

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {"heuristic": Heuristic, "expert": Expert}

    def open_table(self) -> HoldemTable[Self]:
        return HoldemTable(self)

    def encoding(self) -> HoldemEncoding:
        return HoldemEncoding(self.players)

    def why_illegal(self, view: HoldemView, choices: Choices[Action], action: Action) -> str:
        assert isinstance(choices, HoldemChoices)
        return words.why_illegal(view, choices, action, self.betting)

    def scene(self, view: HoldemView) -> Scene:
        return scenes.scene(view, self.stakes)

    def closing_scene(
        self, view: HoldemView, events: Sequence[Event], names: Sequence[str]
    ) -> Scene:
        return scenes.closing_scene(view, events, names)

    def controls(self, view: HoldemView, choices: Choices[Action]) -> Controls:
        assert isinstance(choices, HoldemChoices)
        return scenes.controls(view, choices)

    def rules(self) -> str:
        return words.RULES.format(limit=words.LIMITS[self.betting])

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        return words.sentence(event, names)
