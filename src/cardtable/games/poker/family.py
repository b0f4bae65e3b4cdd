"""The poker games that are built in. Each game is one hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from cardtable.cards import CARDS
from cardtable.engine.dealer import Dealer
from cardtable.engine.options import option
from cardtable.engine.player import Player, TellsProbabilities
from cardtable.engine.record import Record
from cardtable.errors import InputError, whole_number
from cardtable.games.poker.advice.advisor import HoldemAdvisor
from cardtable.games.poker.bots.expert import HoldemExpert
from cardtable.games.poker.bots.holdem_heuristic import HoldemHeuristic
from cardtable.games.poker.bots.solver import SolverPlayer
from cardtable.games.poker.game import DrawPoker, FlopPoker, StudPoker
from cardtable.games.poker.learning.encoding import PokerEncoding
from cardtable.games.poker.options import BySeat, DerivedText, Limit, betting_option
from cardtable.games.poker.presentation import rulebook
from cardtable.poker.hands import variants
from cardtable.poker.hands.variants import Variant

if TYPE_CHECKING:
    from cardtable.kit.compiled_games import CompiledGames


def _hi_lo_option(game: str) -> bool:
    """Records and sites' files have it. Forms leave it out, and offer the `game` itself."""
    return field(default=False, metadata={"meaning": f"true is the game {game}", "game": game})


@dataclass(frozen=True, kw_only=True)
class Holdem(FlopPoker):
    """Texas Hold'em: hold the best five cards, or bet the rest out. A game is one hand."""

    name, title = "holdem", "Texas Hold'em"
    variant = variants.HOLDEM
    advisor = HoldemAdvisor

    @classmethod
    def bots(cls) -> dict[str, type[Player]]:
        return super().bots() | {
            "heuristic": HoldemHeuristic,
            "expert": HoldemExpert,
            "solver": SolverPlayer,
        }

    def _own_rules(self) -> str:
        return rulebook.HOLDEM

    def compiled_games(
        self, encoding: PokerEncoding, starts: Mapping[str, int], size: int
    ) -> "CompiledGames | None":
        from cardtable.games.poker.learning.batch import compiled

        if self.mucking or self.runs > 1:
            return None
        state = self.start(Dealer(CARDS))
        while not state.asks():
            state.step({})
        return compiled(self.stakes, state.view(*state.asks()), encoding.bet_sizes, starts, size)

    def luck(
        self, record: Record, tellers: Mapping[int, TellsProbabilities], seed: int
    ) -> list[float]:
        """By seat, the chips that were luck. `tellers` are bots that tell their probabilities."""
        from cardtable.games.poker.luck import luck_in

        return luck_in(self, record, tellers, seed)


@dataclass(frozen=True, kw_only=True)
class _AnyOmaha(FlopPoker):
    betting: Limit = betting_option("pot-limit")
    hole_cards: int = option(4, "4, 5 or 6")

    def _variant(self, hi_lo: bool) -> Variant:
        return variants.omaha(whole_number("hole_cards", self.hole_cards, 4, 6), hi_lo)

    def _own_rules(self) -> str:
        return rulebook.OMAHA.format(count=("four", "five", "six")[self.hole_cards - 4])


@dataclass(frozen=True, kw_only=True)
class OmahaHiLo(_AnyOmaha):
    """Omaha in which the best low hand of eight or under takes half of the pot."""

    name, title = "omaha-hi-lo", "Omaha Hi-Lo"

    @property
    def variant(self) -> Variant:
        return self._variant(hi_lo=True)


@dataclass(frozen=True, kw_only=True)
class Omaha(_AnyOmaha):
    """Like hold'em with four hidden cards, of which you must play exactly two."""

    name = "omaha"

    hi_lo: bool = _hi_lo_option(OmahaHiLo.name)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hi_lo:
            object.__setattr__(self, "title", OmahaHiLo.title)

    @property
    def variant(self) -> Variant:
        return self._variant(self.hi_lo)


@dataclass(frozen=True, kw_only=True)
class ShortDeck(FlopPoker):
    """Hold'em with only the sixes to aces, in which a flush beats a full house."""

    name, title = "short-deck", "Short Deck"
    variant = variants.SHORT_DECK

    ante: BySeat = option(2, "one for all, or seat by seat")
    button_blind: bool = option(True, "the button posts the big blind, and there is no other")

    def _blinds(self, order: tuple[int, ...], small: int) -> list[tuple[int, int, str]]:
        if not self.button_blind:
            return super()._blinds(order, small)
        if self.straddles:
            raise InputError("straddles need the usual blinds: give button_blind=false too")
        return [(order[-1], self.big_blind, "big blind")]

    def has_button_blind(self) -> bool:
        return self.button_blind

    def _own_rules(self) -> str:
        return rulebook.SHORT_DECK


@dataclass(frozen=True, kw_only=True)
class StudHiLo(StudPoker):
    """Seven-card stud in which the best low hand of eight or under takes half of the pot."""

    name, title = "stud-hi-lo", "Stud Hi-Lo"
    variant = variants.STUD_HI_LO

    def _own_rules(self) -> str:
        return rulebook.STUD


@dataclass(frozen=True, kw_only=True)
class Stud(StudPoker):
    """Seven-card stud: four of everyone's seven cards lie face up."""

    name, title = "stud", "Seven-Card Stud"

    hi_lo: bool = _hi_lo_option(StudHiLo.name)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.hi_lo:
            object.__setattr__(self, "title", StudHiLo.title)

    @property
    def variant(self) -> Variant:
        return variants.STUD_HI_LO if self.hi_lo else variants.STUD

    def _own_rules(self) -> str:
        return rulebook.STUD


@dataclass(frozen=True, kw_only=True)
class Razz(StudPoker):
    """Seven-card stud for the lowest hand."""

    name = "razz"
    variant = variants.RAZZ

    def _own_rules(self) -> str:
        return rulebook.STUD


@dataclass(frozen=True, kw_only=True)
class FiveCardDraw(DrawPoker):
    """Five-card draw: five hidden cards, and one chance to change them."""

    name, title, seats = "draw", "Five-Card Draw", range(2, 10)
    variant = variants.DRAW

    players: int = option(6, "2 to 9")

    def _own_rules(self) -> str:
        return rulebook.DRAW.format(count="five", draws="is one draw")


@dataclass(frozen=True, kw_only=True)
class DeuceSeven(DrawPoker):
    """Deuce-to-seven lowball: draw to the worst poker hand."""

    name, title, seats = "deuce-seven", "Deuce-to-Seven", range(2, 10)

    players: int = option(6, "2 to 9")
    betting: Limit | None = option(None, "none: no-limit for one draw, and fixed-limit for three")  # type: ignore[assignment]
    draws: int = option(1, "1 or 3")

    def __post_init__(self) -> None:
        if self.draws not in (1, 3):
            raise InputError(f"draws must be 1 or 3, not {self.draws}")
        if self.betting is None or type(self.betting) is DerivedText:
            usual = DerivedText("no-limit" if self.draws == 1 else "fixed-limit")
            object.__setattr__(self, "betting", usual)
        super().__post_init__()

    @property
    def variant(self) -> Variant:
        return variants.SINGLE_DRAW if self.draws == 1 else variants.TRIPLE_DRAW

    def _own_rules(self) -> str:
        draws = "is one draw" if self.draws == 1 else "are three draws"
        return rulebook.DRAW.format(count="five", draws=draws)


@dataclass(frozen=True, kw_only=True)
class BadugiGame(DrawPoker):
    """Draw three times to four low cards of four suits."""

    name = "badugi"
    variant = variants.BADUGI

    betting: Limit = betting_option("fixed-limit")

    def _own_rules(self) -> str:
        return rulebook.DRAW.format(count="four", draws="are three draws")
