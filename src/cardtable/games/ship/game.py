"""My Ship Sails as a game: its options, bots and words."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from msgspec import structs

from cardtable.cards import Card, spell
from cardtable.display.controls import Controls
from cardtable.display.scene import Scene, Zone
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import End, Event, Shown
from cardtable.engine.options import option
from cardtable.engine.player import Player
from cardtable.errors import whole_number
from cardtable.games.ship.encoding import ShipEncoding
from cardtable.games.ship.expert import ShipExpert
from cardtable.games.ship.players import AutoPlayer
from cardtable.games.ship.presenter import ShipPresenter
from cardtable.games.ship.rules import Passed, ShipState, ShipView
from cardtable.kit.game import Game
from cardtable.kit.presenter import Presenter
from cardtable.support.words import counted, listed

RULES = """\
Everyone holds seven cards, and the rest of the deck stays out of play. Collect seven of one suit.

In each round all players choose a card at the same time and pass it to the left. Then all the
passes are shown, so you can tell what the others are not collecting.

The first to hold seven of a suit wins, and several can win at once. If nobody has after
{rounds:,} rounds, the game has stalled.
"""

if TYPE_CHECKING:
    from cardtable.kit.compiled_games import CompiledGames
    from cardtable.simulation.study import Study


@dataclass(frozen=True, kw_only=True)
class Ship(Game[ShipView, Card]):
    """My Ship Sails: pass cards until you hold seven of a suit."""

    name = "ship"
    title = "My Ship Sails"
    score_unit = "wins"
    seats = range(4, 8)
    advisor = ShipExpert
    options_to_check: ClassVar[Sequence[dict[str, object]]] = ({"players": 4}, {"players": 7})

    players: int = option(5, "4 to 7")
    max_rounds: int = option(200, "then the game has stalled")

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number("max_rounds", self.max_rounds, 1, 10_000)

    def start(self, dealer: Dealer) -> ShipState:
        return ShipState(self.players, self.max_rounds, dealer)

    def sample_state(self, view: ShipView, rng: random.Random) -> ShipState:
        return ShipState.sampled(view, self.max_rounds, rng)

    def compiled_games(
        self, encoding: ShipEncoding, starts: Mapping[str, int], size: int
    ) -> "CompiledGames":
        from cardtable.games.ship.batch import compiled

        return compiled(self.players, self.max_rounds, starts, size)

    def score_range(self) -> tuple[int, int]:
        return 0, 1

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {"heuristic": AutoPlayer, "expert": ShipExpert}

    def presenter(self) -> type[Presenter]:
        return ShipPresenter

    def study(self) -> "Study":
        from cardtable.simulation.seats import SeatStudy

        return SeatStudy(self, AutoPlayer, "rounds", actions_each=self.players)

    def encoding(self) -> ShipEncoding:
        return ShipEncoding(self.players, self.max_rounds)

    def why_illegal(self, view: ShipView, choices: Choices[Card], action: Card) -> str:
        return f"passed {action} without holding it"

    def scene(self, view: ShipView) -> Scene:
        last = view.history[-view.players :]
        zones = [Zone("passed", (passed.action,), passed.seat) for passed in last]
        status = f"Round {view.round}{', with the last passes face up' if zones else ''}"
        received = tuple([passed.action for passed in last if passed.to == view.seat])
        return Scene(status, (*zones, Zone("hand", view.hand, view.seat, received=received)))

    def closing_scene(self, view: ShipView, events: Sequence[Event], names: Sequence[str]) -> Scene:
        """The last passes are now in the hands, which need their room."""
        return super().closing_scene(structs.replace(view, history=()), events, names)

    def controls(self, view: ShipView, choices: Choices[Card]) -> Controls:
        return Controls("Pass a card to the left")

    def rules(self) -> str:
        return RULES.format(rounds=self.max_rounds)

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case Passed(seat, card, _, to):
                return f"{names[seat]} passes {card} to {names[to]}."
            case Shown(seat, cards):
                return f"{names[seat]} holds {spell(cards)}."
            case End(_, winners) if winners:
                verb = "wins" if len(winners) == 1 else "share the win"
                return f"{listed(names[seat] for seat in winners)} {verb}."
            case End(ending="stalled"):
                rounds = counted(self.max_rounds, "round")
                return f"The game has stalled after {rounds}, with no winner."
            case End():
                return "Nobody wins."
        return None
