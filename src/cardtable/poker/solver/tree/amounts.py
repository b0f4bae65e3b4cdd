"""Amounts in chips, big blinds or money. Inside the solver each is a whole number of chips."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from cardtable.errors import InputError, quoted, real_number
from cardtable.support.numbers import read_amount

MOST_CHIPS = 10**9

_BLINDS = re.compile(r"\s*bbs?\s*$", re.IGNORECASE)


class Amount(NamedTuple):
    value: Fraction
    has_parts: bool = False  # Was it written as money, in big blinds or with decimals?
    in_blinds: bool = False


def amount_of(name: str, given: object) -> Amount:
    """From a number, or from text such as 1,500, 97.5bb or $12.50."""
    if not isinstance(given, str):
        number = real_number(name, given)
        return Amount(Fraction(f"{number:.12g}"), not hasattr(given, "__index__"))
    plain = _BLINDS.sub("", given)
    try:
        number = read_amount(plain)
    except InputError as error:
        raise InputError(f"for {name}, {error}") from None
    has_parts = plain != given or bool(re.search(r"[$€£]|\.[0-9]*\s*$", plain))
    return Amount(Fraction(str(number)), has_parts or number % 1 > 0, plain != given)


def chips_per_unit(amounts: Iterable[Amount]) -> int:
    """Whole chips stay whole. Anything else is counted in hundredths, or finer if it has to be."""
    values = [amount.value for amount in amounts if amount.has_parts]
    if not values:
        return 1
    return 100 if all((100 * value).denominator == 1 for value in values) else 10_000


def in_chips(name: str, amount: Amount, per_unit: int, least: int = 1) -> int:
    chips = nearest(per_unit, amount.value)
    if not least <= chips <= MOST_CHIPS:
        ends = f"{written(least, per_unit)} to {MOST_CHIPS // per_unit:,}"
        raise InputError(f"{name} must be from {ends}, not {quoted(f'{float(amount.value):g}')}")
    return chips


def nearest(chips: int, times: Fraction) -> int:
    """Their product, to the nearest chip. Halves go up."""
    return (2 * chips * times.numerator + times.denominator) // (2 * times.denominator)


def in_units(chips: int, per_unit: int) -> int | float:
    return chips / per_unit if chips % per_unit else chips // per_unit


def written(chips: int, per_unit: int) -> str:
    return str(in_units(chips, per_unit))
