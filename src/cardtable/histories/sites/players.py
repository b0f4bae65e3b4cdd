"""A player in a site's hand, and what is entered under their name. Money is in hundredths."""

from msgspec import Struct

from cardtable.cards import Card
from cardtable.histories.hands.steps import Kind


class SitePlayer(Struct, eq=False):
    name: str
    seat: int
    stack: int
    sits_out: bool = False
    takes_part: bool = False
    has_folded: bool = False
    has_mucked: bool = False
    has_sold: bool = False  # The house takes whatever the hand wins, and does not say how much.
    ante: int = 0
    dead_blind: int = 0
    blind: int = 0
    bet: int = 0  # On this street.
    earlier_bets: int = 0
    is_all_in: bool = False  # If the site says so, and that is needed.
    unmatched: int = 0
    collected: int = 0
    side_payment: int = 0
    revealed: tuple[Card, ...] = ()
    revealed_at: int = 0
    to_come: list[Card] | None = None  # The cards of their last draw, if they are told.

    @property
    def put_in(self) -> int:
        return self.ante + self.dead_blind + self.earlier_bets + self.bet


class Entry(Struct):
    """A `hole` entry for nobody is a street of stud, which deals to all who are still in."""

    line: int
    kind: Kind
    player: SitePlayer | None
    amount: int = 0
    cards: tuple[Card | None, ...] | list[Card] = ()
