"""Amounts, cards and times, as sites write them."""

import re
from datetime import datetime
from functools import lru_cache

from cardtable.cards import CARDS, Card, parse_cards
from cardtable.errors import InputError, quoted

_CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR"}
_SIGN = f"[{''.join(_CURRENCIES)}]"
_GAP = "Â?[ \xa0\u202f]"  # 888poker encodes its no-break spaces twice.
_DIGITS = rf"[0-9]{{1,15}}(?:(?:[.,'’]|{_GAP}(?=[0-9]{{3}}))[0-9]{{1,3}}){{0,5}}"
_NUMBER = re.compile(r"([0-9]+|[1-9][0-9]{0,2}(?:\D+[0-9]{2,3})*\D+[0-9]{3})(?:[.,]([0-9]{1,2}))?")

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
AMOUNT = rf"(?:(?:[A-Z]{{0,2}}{_SIGN}|Rs\.) ?)?{_DIGITS}(?:(?:{_GAP})?{_SIGN})?(?:  ?[A-Z]{{3}}\b)?"
MONEY = re.compile(rf"{_SIGN} ?[0-9]|[0-9] ?{_SIGN}|[\[(][0-9][0-9.,]*[\])]| paid [0-9]")

_BY_TEXT = {str(card): card for card in CARDS}
# Swedish has ess, dam and knekt, and Dutch heer, vrouw and boer.
_RANKS = {"E": "A", "D": "Q", "Kn": "J", "H": "K", "V": "Q", "B": "J"}


def plain(text: str) -> str:
    """Without the spaces and dashes that a hand gets when it is pasted from a forum."""
    return text.replace("\xa0", " ").replace(" – ", " - ")


@lru_cache(maxsize=4096)
def hundredths(amount: str) -> int:
    """No site writes three decimals, so 1.200 and 1,200 are both twelve hundred."""
    digits = re.search(_DIGITS, amount)
    if not (digits and (number := _NUMBER.fullmatch(digits[0]))):
        raise InputError(f"{quoted(amount)} is not an amount")
    whole = number[1] if number[1].isdigit() else re.sub(r"\D", "", number[1])
    return int(whole + (number[2] or "").ljust(2, "0"))


@lru_cache(maxsize=256)
def currency_in(stakes: str) -> str:
    """Nothing, for chips. A code such as CAD says more than a sign does."""
    if not (sign := re.search(_SIGN, stakes)):
        return "INR" if "Rs." in stakes else ""
    code = re.search(r"\b[A-Z]{3}\b", stakes)
    return code[0] if code else _CURRENCIES[sign[0]]


def cards_in(text: str) -> tuple[Card, ...]:
    """Without those that lie face down, which Winamax writes as X."""
    words = text.replace(",", " ").split()
    try:
        return tuple([_BY_TEXT[word] for word in words])
    except KeyError:
        words = [word for word in words if word not in ("X", "XX", "-")]
        words = [_RANKS.get(word[:-1], word[:-1]) + word[-1] for word in words]
        return tuple(parse_cards(" ".join(words)))


def moment(year: str, month: str | int, day: str, clock: str) -> str:
    try:
        hour, minute, second = map(int, clock.split(":"))
        return datetime(int(year), int(month), int(day), hour, minute, second).isoformat()
    except ValueError:
        raise InputError(f"there is no such time as {year}-{month}-{day} {clock}") from None
