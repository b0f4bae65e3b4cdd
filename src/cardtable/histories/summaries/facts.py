"""Finding a summary's facts, each of which has a line of its own."""

import re
from decimal import Decimal

from cardtable.errors import InputError, quoted
from cardtable.histories.sites.notation import AMOUNT, currency_in, hundredths, moment

_POINTS = re.compile(r"\b(?:FPP|SC|chips)\b")
_STARTED = r"Tournament started\W+([0-9]{4})/([0-9]{1,2})/([0-9]{1,2})\W+([0-9]+:[0-9]+:[0-9]+).*"


def line(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(f"^(?:{pattern})$", text, re.MULTILINE)


def required(pattern: str, text: str, what: str) -> re.Match[str]:
    if not (found := line(pattern, text)):
        raise InputError(f"the summary does not give {what}")
    return found


def count(pattern: str, text: str) -> int | None:
    """`<count>` in the pattern stands for it."""
    found = line(pattern.replace("<count>", "([0-9][0-9,. ]{0,11}?)"), text)
    return int(re.sub(r"\D", "", found[1])) if found else None


def start_time(text: str) -> str:
    return moment(*required(_STARTED, text, "its start").groups())


class Purse:
    """Reads the amounts of one summary, which must all be in one currency.

    A site's loyalty points, and chips that are carried to another day, are no money.
    """

    def __init__(self) -> None:
        self._stated = ""
        self._used = ""

    @property
    def currency(self) -> str:
        return self._used or self._stated

    def note(self, text: str) -> None:
        """An amount that tells the currency, in case the player pays and wins nothing."""
        self._stated = self._stated or currency_in(text)

    def amounts(self, text: str) -> list[Decimal]:
        if _POINTS.search(text):
            return []
        found = [Decimal(hundredths(each)) / 100 for each in re.findall(AMOUNT, text)]
        self.note(text)
        if any(found) and (currency := currency_in(text)):
            if self._used not in ("", currency) and not self._shares_a_sign(text):
                raise InputError(f"the summary mixes {self._used} and {currency}")
            self._used = self._used or currency
        return found

    def total(self, text: str) -> Decimal:
        return sum(self.amounts(text), Decimal(0))

    def parts(self, text: str, *names: str) -> dict[str, Decimal]:
        """A buy-in, whose parts are `names` when it has three. The bounty is the first to go."""
        amounts = self.amounts(text)
        if len(amounts) > len(names):
            raise InputError(f"the buy-in {quoted(text)} has more parts than we know")
        kept = names if len(amounts) == len(names) else ("buy_in", "fee")
        return dict(zip(kept, amounts, strict=False))

    def _shares_a_sign(self, text: str) -> bool:
        """Only the buy-in says that its dollars are Canadian."""
        return "$" in text and "USD" not in text and self._used.endswith("D")
