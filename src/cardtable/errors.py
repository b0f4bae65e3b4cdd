"""The errors that cardtable raises, and how they quote what a user wrote."""

import math
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

# Persian and Indic spelling need the first two, and the flags of regions the rest.
_JOINERS = re.compile("[\u200c\u200d\U000e0020-\U000e007f]")


class CardtableError(Exception):
    """The base of all our errors."""


class InputError(CardtableError, ValueError):
    """A card, option, player or file that cannot be used."""


class NoBotError(InputError):
    """A file or folder that does not give a bot for this game."""


class MoveError(CardtableError, ValueError):
    """A move that the referee refuses."""


class UnreadableMoveError(MoveError):
    """An answer that is no move of this game."""


class IllegalMoveError(MoveError):
    """A move of this game that the rules do not allow now."""


class FaultError(CardtableError):
    """What a bot in another process did wrong. `kind` is as in a record's faults."""

    def __init__(self, kind: str, message: str, traceback: str = "") -> None:
        super().__init__(printable(message, 400))
        self.kind = kind
        self.traceback = traceback


class BrokenGameError(Exception):
    """A recorded game cannot have gone so. `action` counts from 1."""

    def __init__(self, message: str, action: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.action = action


def printable(text: str, limit: int | None = None) -> str:
    """Someone's text as one harmless line: control characters are spelled out."""
    if limit is not None and len(text) > limit:
        text = text[:limit] + "..."
    if text.isprintable():
        return text
    return "".join(char if _is_harmless(char) else ascii(char)[1:-1] for char in text)


def _is_harmless(char: str) -> bool:
    """Python also calls unprintable the emoji that are newer than it is, and all that joins."""
    is_new = unicodedata.category(char) == "Cn" and "\U0001f000" <= char <= "\U0003fffd"
    return char.isprintable() or is_new or bool(_JOINERS.match(char))


def quoted(value: object) -> str:
    """A value as an error message shows it."""
    if isinstance(value, str):
        return f"'{printable(value, 60)}'"
    try:
        return printable(repr(value), 60)
    except Exception:  # A bot's object may have a broken repr, and a huge integer has none.
        return f"a value of type {type(value).__name__}"


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    """`value` if it is an integer within the bounds, else an error that names it."""
    if type(value) is int and most is not None and least <= value <= most:
        return value  # A real hand has dozens checked.
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number: int = value.__index__()
        if least <= number and (most is None or number <= most):
            return number
    bounds = f"of {least} or more" if most is None else f"from {least} to {most:,}"
    raise InputError(f"{name} must be a whole number {bounds}, not {quoted(value)}")


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    if value not in choices:
        wanted = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise InputError(f"{name} must be {wanted}, not {quoted(value)}")
    return str(value)


def real_number(name: str, value: object) -> float:
    """`value` if it is a number that a float can hold, else an error that names it."""
    if hasattr(value, "__float__") and not isinstance(value, bool):
        with suppress(OverflowError, TypeError, ValueError):
            if math.isfinite(number := float(value)):
                return number
    raise InputError(f"{name} must be a number, not {quoted(value)}")
