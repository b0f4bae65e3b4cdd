"""The TOML of a PHH file. Hands are parsed one by one, so that a broken one spoils no other."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal, DecimalException
from itertools import chain, pairwise
from typing import Any

import rtoml

from cardtable.errors import InputError, printable
from cardtable.histories.phh.amounts import read_decimal
from cardtable.support.files.text import MEGABYTE

FILE_MEGABYTES = 100
HAND_MEGABYTES = 1
NESTING = 80  # The parser's own limit.

_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
# A table's header. What looks like one but is followed by "]" or "," is part of an array.
_HEADER = (
    rf"\n[ \t\ufeff]*+(?P<open>\[\[?)[ \t]*+(?P<name>{_KEY}(?P<more>(?:[ \t.]++{_KEY})*+))"
    r"[ \t]*+\]\]?[ \t]*+(?:#.*)?$(?!\s*+[\],])"
)
# A string that is never closed matches too, or it would be scanned again from every quote in it.
_STRING_OR_COMMENT = r"""(?s:\"\"\".*?\"\"\"|'''.*?''')|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?|#.*"""
_HEADERS = re.compile(_HEADER, re.MULTILINE)
_HEADERS_AMONG_STRINGS = re.compile(f"{_HEADER}|{_STRING_OR_COMMENT}", re.MULTILINE)
_FIELD_OF_A_HAND = re.compile(r"""^[ \t]*+["']?(variant|actions)["']?[ \t]*=""", re.MULTILINE)

_AMOUNTS = ("min_bet", "small_bet", "big_bet", "bring_in")
_LISTS = (
    "antes",
    "blinds_or_straddles",
    "starting_stacks",
    "finishing_stacks",
    "winnings",
    "_side_payments",
)
_MONEY = {*_AMOUNTS, *_LISTS}
# A number of 15 characters or more, or one with an exponent.
_BEYOND_A_FLOAT = re.compile(r"[\s=\[,+-][0-9](?:[0-9._]{14}|[0-9._]*+[eE])")


def hand_texts(text: str) -> Iterator[tuple[str, int, str]]:
    """Each hand's name, the number of lines before it, and its text."""
    text = "\n" + text
    place, lines, start = "", 0, 1
    for header in _hand_headers(text):
        body = text[start : header.start() + 1]
        yield place or ("hand 1" if _FIELD_OF_A_HAND.search(body) else ""), lines, body
        name = header["name"].strip("\"'")
        place, start = f"hand {printable(name, 40)}", header.end()
        lines += body.count("\n")
    yield place, lines, text[start:]


def _hand_headers(text: str) -> Iterator[re.Match[str]]:
    """The headers that start a hand. Other tables are the author's own, within a hand."""
    has_long_strings = '"""' in text or "'''" in text
    pattern = _HEADERS_AMONG_STRINGS if has_long_strings else _HEADERS
    headers = (found for found in pattern.finditer(text) if found["name"])
    opens_with_a_hand = None
    for header, following in pairwise(chain(headers, [None])):
        assert header
        if opens_with_a_hand is None:
            opens_with_a_hand = bool(_FIELD_OF_A_HAND.search(text, 0, header.start()))
        is_plain = header["open"] == "[" and not header["more"] and not opens_with_a_hand
        end = following.start() if following else len(text)
        fields_needed = 1 if header["name"].isdigit() else 2
        if is_plain or len({*_FIELD_OF_A_HAND.findall(text, header.end(), end)}) >= fields_needed:
            yield header


def read_fields(text: str, lines_before: int) -> dict[str, Any]:
    """A hand's fields, with any fraction of a chip as an exact `Decimal`."""
    if len(text) > HAND_MEGABYTES * MEGABYTE:
        raise InputError(f"the hand is larger than the limit of {HAND_MEGABYTES} MB")
    try:
        fields: dict[str, Any] = rtoml.loads(text)
        if not _has_floats(fields):
            return fields
        if _BEYOND_A_FLOAT.search(text):  # Only the slow parser hands over a number's own text.
            return tomllib.loads(text, parse_float=read_decimal)
        return fields | {name: _exact(fields[name]) for name in fields.keys() & _MONEY}
    except (ValueError, RecursionError, DecimalException) as error:
        if "recursion" in str(error):
            raise InputError(f"it is nested deeper than the limit of {NESTING} levels") from None
        reason = re.sub(r"(?<=at line )\d+", lambda n: str(int(n[0]) + lines_before), str(error))
        raise InputError(f"not valid TOML: {printable(reason, 200)}{_mend(text)}") from None


def _mend(text: str) -> str:
    """What a hand picks up when it is pasted from a page or a chat."""
    if re.search("^```", text, re.MULTILINE):
        return "; take out the lines that begin with ```"
    return "; put plain spaces for its no-break ones" if "\xa0" in text else ""


def _exact(value: object) -> object:
    """A float that was read from 15 digits or fewer prints as those digits."""
    if type(value) is list:
        return [Decimal(repr(each)) if type(each) is float else each for each in value]
    return Decimal(repr(value)) if type(value) is float else value


def _has_floats(fields: dict[str, Any]) -> bool:
    values = [*map(fields.get, _AMOUNTS)]
    for amounts in map(fields.get, _LISTS):
        if type(amounts) is list:
            values += amounts
    return float in map(type, values)
