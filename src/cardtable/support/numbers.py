"""Numbers as people type them, in any flag, option or form."""

import re
from decimal import Decimal

from cardtable.errors import InputError, quoted

_GROUPED = r"[1-9][0-9]{0,2}(?:[,_'\s][0-9]{3})+"
_NUMBER = re.compile(
    rf"([-+]?)[$€£]?({_GROUPED}|[0-9]{{1,60}}|(?=\.))(\.[0-9]{{0,60}})?(e[-+]?[0-9]{{1,2}})?"
    r"([km]?) ?[$€£]?"
)
_SCALES = {"": 1, "k": 10**3, "m": 10**6}


class TwoReadingsError(InputError):
    """Text that can mean two things. `spellings` are the texts that mean only one of them."""

    def __init__(self, text: str, *spellings: str, name: str = "") -> None:
        choice = " or ".join(map(quoted, spellings))
        super().__init__(f"{name} {quoted(text)} can be read in two ways: write {choice}".strip())
        self.spellings = spellings


def read_amount(text: str) -> int | float:
    """Chips, money or a count: 1500, 1,500, 1.5k, 1e5 or $12.50."""
    if found := re.fullmatch(r"\s*[$€£]?([1-9][0-9]{0,2})\.([0-9]{3})[$€£]?\s*", text):
        raise TwoReadingsError(text, found[1] + found[2], _decimal(found[1], found[2]))
    return _number(text)


def read_whole(text: str) -> int:
    if isinstance(number := read_amount(text), float):
        raise InputError(f"{quoted(text)} is not a whole number")
    return number


def read_measure(text: str) -> float:
    """Seconds, blinds or a share, where decimals are usual and thousands are not. 5% is 0.05."""
    if found := re.fullmatch(r"\s*([1-9][0-9]{0,2}),([0-9]{3})\s*", text):
        raise TwoReadingsError(text, found[1] + found[2], _decimal(found[1], found[2]))
    if re.search("[km$€£]", text.lower()):  # Or 10m would be ten million minutes.
        raise InputError(f"{quoted(text)} is not a plain number")
    text = text.strip()
    return _number(text[:-1]) / 100 if text.endswith("%") else float(_number(text))


def list_items(text: str) -> list[str]:
    """Commas part the items, unless spaces or semicolons do: then 1,500 is one."""
    words = [word.strip(",") for word in re.split(r"[\s;]+", text.strip(" []()"))]
    words = [word for word in words if word]
    if len(words) == 1:
        words = words[0].split(",")
    items = [
        item
        for word in words
        for item in ([word] if _NUMBER.fullmatch(word.lower()) else word.split(","))
        if item
    ]
    if any(re.match("0[0-9]{2}", item) for item in items[1:]):
        raise InputError(f"commas part the items of {quoted(text)}: write 1,000 there as 1000")
    return items


def may_be_one_number(text: str) -> bool:
    """As a list such as 200,150 may. But nobody means 100,200,300 as one."""
    return bool(re.fullmatch(_GROUPED, text.strip())) and (
        _number(text) < 10**8 or bool(re.search("[^0-9]0", text))
    )


def _number(text: str) -> int | float:
    found = _NUMBER.fullmatch(text.strip().lower())
    if not found or not re.search("[0-9]", found[2] + (found[3] or "")):
        if comma := re.fullmatch(r"\s*([0-9]+),([0-9]+)\s*", text):
            raise InputError(f"{quoted(text)} has a comma for a point: write {comma[1]}.{comma[2]}")
        raise InputError(f"{quoted(text)} is not a number")
    sign, whole, decimals, power, scale = (part or "" for part in found.groups())
    digits = sign + re.sub("[^0-9]", "", whole)
    if not (decimals or power):
        return int(digits) * _SCALES[scale]  # A seed has more digits than a Decimal keeps.
    number = Decimal(digits + decimals + power) * _SCALES[scale]
    return int(number) if number == number.to_integral() else float(number)


def _decimal(whole: str, decimals: str) -> str:
    """With other than three decimals."""
    short = f"{whole}.{decimals}".rstrip("0").rstrip(".")
    return short + "0" if decimals[-1] != "0" else short
