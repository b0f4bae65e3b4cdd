"""Amounts of money, read exactly."""

from decimal import Decimal

Amount = int | Decimal

MOST_DECIMALS = 9
INFINITE = Decimal("inf")

_FLOAT_DIGITS = 14  # After a few sums, a float is still right to this many digits.
_NOISE = Decimal("1e-11")  # What is left of a float's error when large amounts cancel.


def read_decimal(text: str) -> Decimal:
    """Programs that count in floats write 10.200000000000001, and mean 10.2."""
    amount = Decimal(text)
    if len(text) <= _FLOAT_DIGITS or not amount.is_finite() or amount.adjusted() > 11:
        return amount
    meant = round(amount, min(MOST_DECIMALS, _FLOAT_DIGITS - 1 - amount.adjusted()))
    is_noise = abs(amount - meant) <= max(_NOISE, abs(amount).scaleb(-_FLOAT_DIGITS - 1))
    return meant if is_noise else amount
