"""Two-Match as a game: its options and words."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Never

from cardtable.cards import spell
from cardtable.display.figures import Report
from cardtable.display.scene import Counter, Scene, Zone
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import End, Event
from cardtable.engine.options import option
from cardtable.engine.player import Player, RandomPlayer
from cardtable.errors import whole_number
from cardtable.games.two_match.odds import odds
from cardtable.games.two_match.rules import PairCovered, PileStarted, TwoMatchState, TwoMatchView
from cardtable.kit.game import Game
from cardtable.kit.presenter import Presenter
from cardtable.support.words import counted

_ENOUGH_PILES = 14  # One more than there are ranks.

RULES = """\
A patience with no decisions, in which only ranks matter.

If two piles show the same rank, a card is dealt onto each of them. Otherwise a card starts a new
pile.

The game is lost when no pair shows and {piles} in use. It is won when the deck runs out.
"""

if TYPE_CHECKING:
    from cardtable.simulation.study import Study


@dataclass(frozen=True, kw_only=True)
class TwoMatch(Game[TwoMatchView, Never]):
    """A patience with no decisions: cover pairs until the deck runs out."""

    name = "two-match"
    title = "Two-Match"
    score_unit = "cards"
    seats = range(1, 2)

    players: int = option(1, "always 1")
    piles: int = option(8, "the most that there is room for")

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number("piles", self.piles, 1, 1_000_000)

    def start(self, dealer: Dealer) -> TwoMatchState:
        return TwoMatchState(self.piles, dealer)

    def sample_state(self, view: TwoMatchView, rng: random.Random) -> TwoMatchState:
        return TwoMatchState.sampled(view, self.piles, rng)

    def score_range(self) -> tuple[int, int]:
        return min(self.piles, 52), 52

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {"heuristic": RandomPlayer}  # Nobody is ever asked anything.

    def presenter(self) -> type[Presenter]:
        return StepByStep

    def study(self) -> "Study":
        from cardtable.games.two_match.study import TwoMatchStudy

        return TwoMatchStudy(self.piles)

    def odds(self) -> Report:
        return odds(self.piles)

    def chance_of_winning(self) -> float:
        return _chance_of_winning(min(self.piles, _ENOUGH_PILES))

    def rules(self) -> str:
        return RULES.format(
            piles=f"all {self.piles:,} piles are" if self.piles > 1 else "the pile is"
        )

    def scene(self, view: TwoMatchView) -> Scene:
        status = f"{len(view.piles)} of {counted(self.piles, 'pile')}"
        tops = tuple(pile.top for pile in view.piles)
        ranks = [card.rank for card in tops]
        pairs = tuple(card for card in tops if ranks.count(card.rank) > 1)
        deck = Zone("deck", (), face_down=52 - view.dealt)
        piles = Zone("piles", tops, lit=pairs, places=min(self.piles, _ENOUGH_PILES))
        counters = Counter("cards left", 52 - view.dealt), Counter("cards", view.dealt, 0)
        return Scene(status, (deck, piles), counters)

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case PileStarted(pile, card):
                return f"{card} starts pile {pile + 1}."
            case PairCovered(pair, cards):
                verb = "covers" if len(cards) == 1 else "cover"
                return f"{spell(cards, ' and ')} {verb} {spell(pair[: len(cards)], ' and ')}."
            case End(ending="won"):
                return "Won: the deck has run out."
            case End((dealt,)):
                why = "no pair shows, and there is no room for a pile"
                return f"Lost after {counted(dealt, 'card')}: {why}."
        return None


@cache
def _chance_of_winning(piles: int) -> float:
    return odds(piles).win


class StepByStep(Presenter):
    """A line for each step: the cards dealt so far, the top of each pile, and what happened."""

    help = "Press Enter for each step, or type all to deal to the end."
    _hurried = False

    def show(self, event: Event) -> None:
        game, console = self.game, self.console
        if not (words := game.sentence(event, self.names)):
            return
        if isinstance(event, End):
            console.say(words)
            return
        assert isinstance(game, TwoMatch)
        view = self.referee.view(None)
        tops = spell(pile.top for pile in view.piles).ljust(3 * min(game.piles, _ENOUGH_PILES))
        line = console.paint(f"{view.dealt:2}  {tops} {words}")
        if self._hurried or self.referee.result or not (console.interactive and self.people):
            console.say(line)
        else:
            self._hurried = self.command(line + " ") in ("a", "all")
