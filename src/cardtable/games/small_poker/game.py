"""Kuhn and Leduc poker as games: their words, their bot and their numbers."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from cardtable.cards import Rank, parse_cards, spell
from cardtable.display.scene import Counter, Scene, Zone
from cardtable.engine.choices import Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import End, Event, Shown
from cardtable.engine.options import option
from cardtable.engine.player import Player
from cardtable.games.small_poker.rules import (
    Bet,
    SharedCard,
    SmallPokerState,
    SmallPokerView,
    Structure,
)
from cardtable.kit.encoding import Encoding, Feature, place_of
from cardtable.kit.game import Game
from cardtable.support.words import counted

if TYPE_CHECKING:
    from cardtable.kit.compiled_games import CompiledGames

KUHN_RULES = """\
The deck is a jack, a queen and a king. Each player antes a chip and gets one hidden card.

There is one round of betting, with at most one bet, of one chip. If nobody folds, the higher card
takes the pot.
"""
LEDUC_RULES = """\
The deck is two jacks, two queens and two kings. Each player antes a chip and gets one hidden card.

There is a round of betting, then one shared card, then another round. A round has at most a bet and
a raise, of two chips in the first round and four in the second.

If nobody folds, a pair with the shared card takes the pot, or else the higher card.
"""
_NUMBERS = {"fold": 0, "check": 1, "call": 1, "bet": 2, "raise": 2}


class SmallPokerHeuristic(Player[SmallPokerView, Sequence[str]]):
    """Bets a king or a pair, calls with a queen, and now and then bluffs with a jack."""

    def choose(self, view: SmallPokerView, choices: Sequence[str]) -> str:
        rank = view.hand[0].rank
        is_strong = rank is Rank.KING or any(card.rank is rank for card in view.board)
        if is_strong or (rank is Rank.JACK and "bet" in choices and self.rng.random() < 0.3):
            return choices[-1]
        return "call" if rank is Rank.QUEEN and "call" in choices else choices[0]


class SmallPokerEncoding(Encoding[SmallPokerView, str]):
    """The actions are fold, check or call, and bet or raise."""

    actions = 3

    def __init__(self, structure: Structure) -> None:
        self._deck, self._turns = structure.deck, structure.cap + 2
        self.parts = {"hand": len(self._deck), "board": len(self._deck), "first": 2}
        self.parts |= {"actions": len(structure.bet_sizes) * self._turns * self.actions}

    def features(self, view: SmallPokerView) -> Iterator[Feature]:
        yield from (("hand", self._deck.index(card), 1) for card in view.hand)
        yield from (("board", self._deck.index(card), 1) for card in view.board)
        yield "first", place_of(0, view), 1
        rounds = [bet.round for bet in view.history]
        for number, bet in enumerate(view.history):
            turn = bet.round * self._turns + number - rounds.index(bet.round)
            yield "actions", turn * self.actions + _NUMBERS[bet.action], 1

    def numbered(self, view: SmallPokerView, choices: Choices[str]) -> dict[int, str]:
        return {_NUMBERS[action]: action for action in choices}


@dataclass(frozen=True, kw_only=True)
class SmallPoker(Game[SmallPokerView, str]):
    structure: ClassVar[Structure]
    score_unit = "chips"
    seats = range(2, 3)

    players: int = option(2, "always 2")

    def start(self, dealer: Dealer) -> SmallPokerState:
        return SmallPokerState(self.structure, dealer)

    def sample_state(self, view: SmallPokerView, rng: random.Random) -> SmallPokerState:
        return SmallPokerState.sampled(self.structure, view, rng)

    def compiled_games(
        self, encoding: SmallPokerEncoding, starts: Mapping[str, int], size: int
    ) -> "CompiledGames":
        from cardtable.games.small_poker.batch import compiled

        return compiled(self.structure, starts, size)

    def score_range(self) -> tuple[int, int]:
        most = 1 + self.structure.cap * sum(self.structure.bet_sizes)
        return -most, most

    def ranking_unit(self) -> tuple[int, str]:
        return 1, "chips per 100 hands"

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {"heuristic": SmallPokerHeuristic}

    def encoding(self) -> SmallPokerEncoding:
        return SmallPokerEncoding(self.structure)

    def scene(self, view: SmallPokerView) -> Scene:
        shared = len(self.structure.bet_sizes) - 1
        zones = [Zone("board", view.board, places=shared)] if shared else []
        counters = [Counter("paid", paid, seat, chips=True) for seat, paid in enumerate(view.paid)]
        size = self.structure.bet_sizes[len(view.board)]
        return Scene(
            f"A bet is {counted(size, 'chip')}",
            (*zones, Zone("hand", view.hand, view.seat)),
            (Counter("pot", sum(view.paid)), *counters),
        )

    def sentence(self, event: Event, names: Sequence[str]) -> str | None:
        match event:
            case Bet(seat, "raise", _, chips):
                return f"{names[seat]} raises, putting in {chips}."
            case Bet(seat, action, _, chips):
                return f"{names[seat]} {action}s{f' {chips}' if chips else ''}."
            case SharedCard(cards):
                return f"The shared card: {spell(cards)}."
            case Shown(seat, cards):
                return f"{names[seat]} shows {spell(cards)}."
            case End(scores) if any(scores):
                return f"{names[scores.index(max(scores))]} wins {counted(max(scores), 'chip')}."
            case End():
                return "The pot is split."
        return None


@dataclass(frozen=True, kw_only=True)
class Kuhn(SmallPoker):
    """Kuhn poker: three cards and one bet, small enough to solve by hand."""

    name = "kuhn"
    title = "Kuhn poker"
    structure = Structure(parse_cards("Js Qs Ks"), bet_sizes=(1,), cap=1)

    def rules(self) -> str:
        return KUHN_RULES


@dataclass(frozen=True, kw_only=True)
class Leduc(SmallPoker):
    """Leduc poker: six cards and two rounds of betting, the usual test for solvers."""

    name = "leduc"
    title = "Leduc poker"
    structure = Structure(parse_cards("Jh Js Qh Qs Kh Ks"), bet_sizes=(2, 4), cap=2)

    def rules(self) -> str:
        return LEDUC_RULES
