"""Small pieces of English."""

import difflib
from collections.abc import Iterable


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Words as a sentence lists them: "a, b and c"."""
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def in_megabytes(size: float) -> str:
    """A number of bytes, in gigabytes if there are that many."""
    return f"{size / 2**30:,.1f} GB" if size >= 2**30 else f"{max(size / 2**20, 1):.0f} MB"


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """The mend for a name that is not known."""
    names = list(known)
    close = difflib.get_close_matches(wrong.lower()[:100], names, n=1)
    return f"did you mean {close[0]}?" if close else f"choose from {listed(names, 'or')}"
