"""Tricks as a game: its options, bots and words."""

from collections.abc import Iterator, Sequence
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
from cardtable.games.tricks.expert import Expert
from cardtable.games.tricks.rules import Played, Spares, TricksState, TricksView, TrickWon, Trump
from cardtable.kit.game import Game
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
    from cardtable.studies.study import Study


@dataclass(frozen=True, kw_only=True)
class Tricks(Game[TricksView, Card]):
    """Follow suit and win the most tricks."""

    name = "tricks"
    score_unit = "tricks"
    seats = range(2, 53)
    advisor = Expert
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

    def score_range(self) -> tuple[int, int]:
        return 0, 52 // self.players

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {"heuristic": Heuristic, "expert": Expert}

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
        zones = [
            Zone("played", (card,), (view.leader + place) % self.players)
            for place, card in enumerate(view.trick)
        ]
        zones += [*_last_trick(view), Zone("spares", view.spares, aside=True)]
        zones.append(Zone("hand", view.hand, view.seat))
        counters = [Counter("tricks", won, seat) for seat, won in enumerate(view.tricks_won)]
        return Scene(status, tuple(zones), tuple(counters))

    def controls(self, view: TricksView, choices: Choices[Card]) -> Controls:
        if not view.trick:
            return Controls("Your lead")
        led = view.trick[0].suit
        return Controls(f"Follow with {led}" if choices[0].suit is led else "Play any card")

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


def _last_trick(view: TricksView) -> Iterator[Zone]:
    """It stays before its players until the next lead, and is then put aside."""
    cards = view.played[-view.players :]
    plays = view.history[len(view.played) - len(cards) : len(view.played)]
    best = tuple([play.action for play in plays if play.seat == view.leader])
    if view.trick:
        yield Zone("last trick", cards, lit=best, aside=True)
    else:
        yield from (Zone("last trick", (play.action,), play.seat, best) for play in plays)
