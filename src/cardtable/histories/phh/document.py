"""The TOML of a PHH file. Hands are parsed one by one, so that a broken one spoils no other."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from typing import Any

import rtoml

from cardtable.errors import InputError, printable
from cardtable.support.files import MEGABYTE

FILE_MEGABYTES = 100
HAND_MEGABYTES = 1
NESTING = 80  # The parser's own limit.

# A table's header. What looks like one but is followed by "]" or "," is part of an array.
_HEADER = (
    r"""\n[ \t\ufeff]*\[[ \t]*(?P<name>[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\][ \t]*(?:#.*)?$"""
    r"(?!\s*[\],])"
)
_STRING_OR_COMMENT = r"""(?s:\"\"\".*?\"\"\"|'''.*?''')|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*'|#.*"""
_HEADERS = re.compile(_HEADER, re.MULTILINE)
_HEADERS_AMONG_STRINGS = re.compile(f"{_HEADER}|{_STRING_OR_COMMENT}", re.MULTILINE)
_FIELD_OF_A_HAND = re.compile(r"^[ \t]*(variant|actions)[ \t]*=", re.MULTILINE)

_AMOUNTS = ("min_bet", "small_bet", "big_bet")
_LISTS = ("antes", "blinds_or_straddles", "starting_stacks", "finishing_stacks", "winnings")


def hand_texts(text: str) -> Iterator[tuple[str, int, str]]:
    """Each hand's name, the number of lines before it, and its text."""
    text = "\n" + text
    has_long_strings = '"""' in text or "'''" in text
    pattern = _HEADERS_AMONG_STRINGS if has_long_strings else _HEADERS
    place, lines, start = "", 0, 1
    for header in pattern.finditer(text):
        if not header["name"]:
            continue
        body = text[start : header.start() + 1]
        if not place and _FIELD_OF_A_HAND.search(body):
            break  # A single hand, with tables of its author's own.
        yield place, lines, body
        name = header["name"].strip("\"'")
        place, start = f"hand {printable(name, 40)}", header.end()
        lines += body.count("\n")
    yield place, lines, text[start:]


def read_fields(text: str, lines_before: int) -> dict[str, Any]:
    """A hand's fields, with any fraction of a chip as an exact `Decimal`."""
    if len(text) > HAND_MEGABYTES * MEGABYTE:
        raise InputError(f"the hand is larger than the limit of {HAND_MEGABYTES} MB")
    try:
        fields: dict[str, Any] = rtoml.loads(text)
        # The fast parser gives floats, which the standard one can be told not to.
        return tomllib.loads(text, parse_float=Decimal) if _has_floats(fields) else fields
    except (ValueError, RecursionError, InvalidOperation) as error:
        if "recursion" in str(error):
            raise InputError(f"it is nested deeper than the limit of {NESTING} levels") from None
        reason = re.sub(r"(?<=at line )\d+", lambda n: str(int(n[0]) + lines_before), str(error))
        raise InputError(f"not valid TOML: {printable(reason, 200)}") from None


def _has_floats(fields: dict[str, Any]) -> bool:
    values = [fields.get(name) for name in _AMOUNTS]
    for name in _LISTS:
        if type(amounts := fields.get(name)) is list:
            values += amounts
    return float in map(type, values)
