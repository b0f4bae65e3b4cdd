"""Tricks as a game: its options, bots and words."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal

from cardtable.cards import Card, Suit, spell
from cardtable.display.controls import Controls
from cardtable.display.scene import Counter, Scene, Zone
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import End, Event
from cardtable.engine.options import option
from cardtable.engine.player import Player
from cardtable.games.tricks.bots import Heuristic
from cardtable.games.tricks.encoding import TricksEncoding
from cardtable.games.tricks.expert import TricksExpert
from cardtable.games.tricks.rules import Spares, TricksState, TricksView, Trump
from cardtable.kit.game import Game
from cardtable.kit.tricks import Played, TrickWon, trick_prompt, trick_zones
from cardtable.support.words import counted, listed

RULES = """\
The deck is dealt out evenly. Any cards left over lie face up and are never played. The first
leader is drawn at random.

The leader plays any card, and the others follow clockwise. You must play the suit led if you
hold it; otherwise any card will do.

The highest card of the suit led takes the trick, and aces are high. In a game with trumps, the
highest trump beats the suit led. Whoever takes a trick leads the next.

Everyone with the most tricks wins.
"""

if TYPE_CHECKING:
    from cardtable.kit.compiled_games import CompiledGames
    from cardtable.simulation.study import Study


@dataclass(frozen=True, kw_only=True)
class Tricks(Game[TricksView, Card]):
    """Follow suit and win the most tricks."""

    name = "tricks"
    score_unit = "tricks"
    seats = range(2, 53)
    advisor = TricksExpert
    # Small hands bring void suits, and sizes that do not divide 52 bring spares.
    options_to_check: ClassVar[Sequence[dict[str, object]]] = (
        {"players": 2},
        {"players": 3},
        {"players": 5, "trump": "random"},
        {"players": 9},
    )

    players: int = option(4, "2 to 52")
    trump: Literal["none", "clubs", "diamonds", "hearts", "spades", "random"] = option(
        "none", "none, a suit, or random"
    )

    @property
    def trumps(self) -> list[Suit]:
        """The suits that may turn out to be trumps."""
        if self.trump == "none":
            return []
        return list(Suit) if self.trump == "random" else [Suit[self.trump.upper()]]

    def start(self, dealer: Dealer) -> TricksState:
        return TricksState(self.players, self.trumps, dealer)

    def sample_state(self, view: TricksView, rng: random.Random) -> TricksState:
        return TricksState.sampled(view, rng)

    def compiled_games(
        self, encoding: TricksEncoding, starts: Mapping[str, int], size: int
    ) -> "CompiledGames":
        from cardtable.games.tricks.batch import compiled

        return compiled(self.players, self.trumps, starts, size)

    def score_range(self) -> tuple[int, int]:
        return 0, 52 // self.players

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {"heuristic": Heuristic, "expert": TricksExpert}

    def study(self) -> "Study":
        from cardtable.games.tricks.study import TricksStudy

        return TricksStudy(self, self.trumps)

    def encoding(self) -> TricksEncoding:
        return TricksEncoding(self.players)

    def why_illegal(self, view: TricksView, choices: Choices[Card], action: Card) -> str:
        if action not in view.hand:
            return f"played {action} without holding it"
        return f"played {action} while holding {view.trick[0].suit}, the suit led"

    def scene(self, view: TricksView) -> Scene:
        tricks = 52 // self.players
        status = f"Trick {min(sum(view.tricks_won) + 1, tricks)} of {tricks}"
        if view.trump:
            status += f", {view.trump} are trumps"
        zones = trick_zones(view.history, self.players, view.trump)
        zones += [Zone("spares", view.spares, aside=True), Zone("hand", view.hand, view.seat)]
        counters = [Counter("tricks", won, seat) for seat, won in enumerate(view.tricks_won)]
        return Scene(status, tuple(zones), tuple(counters))

    def controls(self, view: TricksView, choices: Choices[Card]) -> Controls:
        trick = view.history[len(view.history) - len(view.trick) :]
        return Controls(trick_prompt(view.hand, trick))

    def rules(self) -> str:
        return RULES

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case Spares(cards):
                return f"Spare, and out of play: {spell(cards)}."
            case Trump(suit):
                return f"Trumps are {suit}."
            case Played(seat, card):
                return f"{names[seat]} plays {card}."
            case TrickWon(seat):
                return f"{names[seat]} takes the trick."
            case End(scores, winners) if winners:
                verb = "wins" if len(winners) == 1 else "share the win"
                who = listed(names[seat] for seat in winners)
                return f"{who} {verb} with {counted(scores[winners[0]], 'trick')}."
            case End():
                return "Nobody wins."
        return None
