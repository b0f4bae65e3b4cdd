"""A poker game as data: a deck, the rankings that share the pot, and the streets."""

from dataclasses import dataclass
from functools import cache, cached_property

from cardtable.cards import CARDS, Card, Rank
from cardtable.errors import InputError
from cardtable.poker.hands.rankings import (
    AceToFive,
    Badugi,
    DeuceToSeven,
    High,
    Ranking,
    ShortDeckHigh,
)


@dataclass(frozen=True)
class Street:
    """What comes before a round of betting, in the order of these fields."""

    name: str
    draw: bool = False  # Each player may change any of their hidden cards.
    discard: int = 0  # Each must throw away so many, and gets none back.
    down: int = 0  # Hidden cards for each player.
    up: int = 0  # Cards for each player that everyone sees.
    board: int = 0  # Shared cards.
    big_bet: bool = False  # In fixed-limit.

    @cached_property
    def deals(self) -> bool:
        return bool(self.down or self.up or self.board)

    @cached_property
    def changes_hands(self) -> bool:
        return self.draw or self.discard > 0


@dataclass(frozen=True)
class Variant:
    """Two `rankings` halve the pot, unless nobody qualifies for the second."""

    streets: tuple[Street, ...]
    rankings: tuple[Ranking, ...] = (High(),)
    deck: tuple[Card, ...] = CARDS

    def __post_init__(self) -> None:
        for values, kind, example in (
            (self.streets, Street, 'streets=(Street("deal", down=5),)'),
            (self.rankings, Ranking, "rankings=(AceToFive(),)"),
            (self.deck, Card, "deck=tuple(Deck())"),
        ):
            if not (isinstance(values, tuple) and all(isinstance(each, kind) for each in values)):
                raise InputError(f"a variant takes a tuple of {kind.__name__}, as in {example}")
        names = [street.name for street in self.streets]
        if not names or not self.streets[0].down or self.streets[0].changes_hands:
            raise InputError("a variant's first street must deal hidden cards, and not draw")
        if len(set(names)) < len(names) or len(self.rankings) not in (1, 2):
            raise InputError("a variant needs streets with different names, and 1 or 2 rankings")
        for ranking in self.rankings:
            own = self.hand_size if ranking.from_hand is None else ranking.from_hand
            if own > self.hand_size or own + self.board_size < ranking.size:
                raise InputError("a variant's streets must leave enough cards to make a hand")

    @cached_property
    def hand_size(self) -> int:
        """A player's own cards at the showdown, up and down."""
        return sum(street.down + street.up - street.discard for street in self.streets)

    @cached_property
    def board_size(self) -> int:
        return sum(street.board for street in self.streets)

    @cached_property
    def has_draws(self) -> bool:
        return any(street.draw for street in self.streets)

    @cached_property
    def most_players(self) -> int:
        """As many as the deck will serve. In stud the last card may be shared."""
        own = [street.down + street.up for street in self.streets]
        spare = len(self.deck) - self.board_size
        if self.has_draws:
            spare -= sum(own)  # Enough to change a whole hand.
        if len(own) > 1 and own[-1] == 1:
            own, spare = own[:-1], spare - 1
        return min(10, spare // sum(own))


def _flop_streets(hidden: int) -> tuple[Street, ...]:
    return (
        Street("preflop", down=hidden),
        Street("flop", board=3),
        Street("turn", board=1, big_bet=True),
        Street("river", board=1, big_bet=True),
    )


_STUD_STREETS = (
    Street("third street", down=2, up=1),
    Street("fourth street", up=1),
    Street("fifth street", up=1, big_bet=True),
    Street("sixth street", up=1, big_bet=True),
    Street("seventh street", down=1, big_bet=True),
)


def _draw_streets(cards: int, draws: int) -> tuple[Street, ...]:
    if draws == 1:
        return Street("predraw", down=cards), Street("draw", draw=True, big_bet=True)
    return (
        Street("predraw", down=cards),
        Street("first draw", draw=True),
        Street("second draw", draw=True, big_bet=True),
        Street("third draw", draw=True, big_bet=True),
    )


@cache
def omaha(hole_cards: int = 4, hi_lo: bool = False) -> Variant:
    low = [AceToFive(from_hand=2, qualifier=8)] if hi_lo else []
    return Variant(_flop_streets(hole_cards), (High(from_hand=2), *low))


HOLDEM = Variant(_flop_streets(2))
SHORT_DECK = Variant(
    _flop_streets(2), (ShortDeckHigh(),), tuple(card for card in CARDS if card.rank >= Rank.SIX)
)
STUD = Variant(_STUD_STREETS)
STUD_HI_LO = Variant(_STUD_STREETS, (High(), AceToFive(qualifier=8)))
RAZZ = Variant(_STUD_STREETS, (AceToFive(),))
DRAW = Variant(_draw_streets(5, 1))
SINGLE_DRAW = Variant(_draw_streets(5, 1), (DeuceToSeven(),))
TRIPLE_DRAW = Variant(_draw_streets(5, 3), (DeuceToSeven(),))
BADUGI = Variant(_draw_streets(4, 3), (Badugi(),))
