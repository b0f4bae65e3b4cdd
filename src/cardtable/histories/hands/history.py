"""What every reader makes of a hand."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from cardtable.display.money import Money
from cardtable.engine.record import Origin
from cardtable.errors import BrokenGameError
from cardtable.games.poker.game import Poker
from cardtable.histories.hands.cards import DealtCards
from cardtable.histories.hands.steps import HistoryStep

Chips = int | Fraction


class Statement(Struct, frozen=True):
    """A site's own account of a hand, which must come out to the chip. `None` is not stated.

    `sellers` have cashed out, so the house keeps what they win, and does not list it. Several
    fees, each rounded by itself, may miss what the house kept by as many chips as `rounding`.
    """

    pot: int | None
    fees: int | None
    sellers: Sequence[int] = ()
    rounding: int = 0


class History(Struct, kw_only=True):
    """Seats count from the button's left. Amounts are in chips, `scale` of them to the money.

    `steps` go as far as they could be read, and `unreadable` says what stopped them.
    """

    game: Poker
    names: Sequence[str]
    steps: list[HistoryStep]
    cards: DealtCards
    scale: int
    currency: str
    unreadable: BrokenGameError | None = None
    finishing_stacks: Sequence[Chips | None] = ()  # `None` is infinite.
    winnings: Sequence[Chips] = ()  # After the rake.
    side_payments: Sequence[Chips] = ()
    statement: Statement | None = None
    origin: Origin | None = None

    def money(self, chips: Chips | None) -> str:
        """Chips as a plain number of the file's money."""
        return "inf" if chips is None else _decimal(chips, self.scale)

    def in_words(self, chips: Chips | None) -> str:
        """Chips as a site would write them."""
        money = Money(Decimal(1) / self.scale, self.currency)
        return money.text(Decimal(self.money(chips)) * self.scale)


@lru_cache(maxsize=1024)
def _decimal(chips: Chips, scale: int) -> str:
    return f"{(Decimal(chips.numerator) / chips.denominator / scale).normalize():f}"
