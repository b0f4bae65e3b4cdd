"""Chips as the money that they stand for."""

from dataclasses import dataclass
from decimal import Decimal

_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}


@dataclass(frozen=True)
class Money:
    """`unit` is the worth of a chip, and `currency` a code such as USD or a symbol, if any."""

    unit: Decimal = Decimal(1)
    currency: str = ""

    def text(self, chips: int | Decimal, sign: str = "-") -> str:
        """With a `sign` of "+", a gain has one too."""
        amount = chips * self.unit
        places = len(f"{amount.normalize():f}".partition(".")[2])
        if self.unit % 1 or (places and self.currency):
            places = max(places, 2)
        digits = f"{abs(amount):.{places}f}"
        symbol = _SYMBOLS.get(self.currency, self.currency)
        digits = f"{digits} {symbol}" if symbol.isalpha() else symbol + digits
        return ("-" if amount < 0 else sign.strip("-")) + digits


CHIPS = Money()


def currency_code(currency: str) -> str:
    """The code for a symbol that usually means one, so that $ and USD are added together."""
    return next((code for code, symbol in _SYMBOLS.items() if symbol == currency), currency)
