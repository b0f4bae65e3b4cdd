"""Reading a filter's values as people type them."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from cardtable.errors import InputError, quoted
from cardtable.support.numbers import read_amount
from cardtable.support.words import listed, suggestion
from cardtable.tracker.facts import seconds_of

_MOVES = ("seen", "fold", "check", "call", "raise", "all-in", "facing-raise")
_BEFORE_THE_FLOP = (*_MOVES, "unopened", "facing-limp", "facing-three-bet", "facing-four-bet")
_AFTER_THE_FLOP = (*_MOVES, "bet", "facing-bet")
_SHORT_FOR = {
    "open": "unopened raise",
    "limp": "(?:unopened|facing-limp) call",
    "three-bet": "facing-raise raise",
    "four-bet": "facing-three-bet raise",
}
_NUMBERS = {"2": "two", "3": "three", "4": "four"}
_MOST_STEPS = 12


class Span(NamedTuple):
    """Both ends are in it."""

    low: float
    high: float


def spelled(text: str) -> str:
    """So that "Facing a 3bet" is facing-three-bet."""
    text = re.sub(r"\b([234])[-_ ]?bet", lambda n: f"{_NUMBERS[n[1]]}-bet", text.lower())
    return "-".join(word for word in re.split(r"[-_\s,/]+", text) if word not in ("", "a"))


def items(values: Iterable[str]) -> list[str]:
    """Commas part them."""
    if found := [item.strip() for value in values for item in value.split(",") if item.strip()]:
        return found
    raise InputError("it is empty")


def one_of(text: str, known: Iterable[str], aliases: Mapping[str, str] | None = None) -> str:
    """The known name that is meant, whatever its capitals and hyphens."""
    names = {spelled(name): name for name in known}
    if found := names.get(spelled(text)) or (aliases or {}).get(spelled(text)):
        return found
    raise InputError(f"{quoted(text)} is not known; {suggestion(spelled(text), names)}")


def span(text: str) -> Span:
    """As 20..40, 20-40, ..40, 100+, or one number."""
    text = re.sub(r"(?i)\s|bb", "", text)
    ends = re.fullmatch(r"(.*?)\.\.(.*)|(.+)\+()|(.*?[0-9])[-–](.+)", text)
    low, high = [end for end in ends.groups() if end is not None] if ends else (text, text)
    if not (low or high):
        raise InputError("give a number, or two as in 20..40")
    found = Span(read_amount(low) if low else -math.inf, read_amount(high) if high else math.inf)
    if found.low > found.high:
        raise InputError(f"{quoted(text)} has the greater number first")
    return found


def line_pattern(values: Sequence[str], is_preflop: bool) -> re.Pattern[str]:
    """A line fits if it has these steps in this order, whatever comes between.

    But an action straight after what is faced is the answer to that.
    """
    words = {word: word for word in (_BEFORE_THE_FLOP if is_preflop else _AFTER_THE_FLOP)}
    words |= _SHORT_FOR if is_preflop else {}
    step = "|".join(sorted(words, key=len, reverse=True))
    patterns = []
    for value in values:
        steps = re.findall(step, text := spelled(value))
        if "-".join(steps) != text or not 0 < len(steps) <= _MOST_STEPS:
            raise InputError(f"{quoted(value)} is no line: its steps may be {listed(words, 'or')}")
        pattern = ""
        for before, word in zip(["", *steps], steps, strict=False):
            is_answer = before.startswith(("facing", "unopened")) and word in (*_MOVES[1:5], "bet")
            pattern += f"{'' if is_answer else '(?: [a-z-]+)*?'} {words[word]}(?![a-z-])"
        patterns.append(pattern)
    return re.compile("|".join(patterns))


def moment(values: Sequence[str], is_end: bool) -> int:
    """The first or the last second of a day, of a minute, or that very second."""
    if values[1:]:
        raise InputError("it is given twice: give it once")
    found = re.fullmatch(
        r"(\d{4})[-/]?(\d\d?)[-/]?(\d\d?)(?:[T ](\d\d?):(\d\d)(?::(\d\d))?)?", values[0].strip()
    )
    try:
        given = [int(part) for part in found.groups() if part] if found else []
        year, month, day, hour, minute, second, *_ = *given, *[23, 59, 59][len(given) - 3 :]
        if not is_end:
            year, month, day, hour, minute, second, *_ = *given, 0, 0, 0
        return seconds_of(datetime(year, month, day, hour, minute, second).isoformat())
    except ValueError:
        raise InputError(f"{quoted(values[0])} is no day: write it as 2025-08-31") from None
