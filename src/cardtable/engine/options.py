"""A game's options, as they come from Python, the command line or a record."""

import dataclasses
import functools
import math
import types
import typing
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, Literal, TypeVar

from cardtable.engine.rules import Rules
from cardtable.errors import InputError, quoted
from cardtable.support.words import listed, suggestion

T = TypeVar("T")
RulesT = TypeVar("RulesT", bound=Rules)

_YES_OR_NO = {"true": True, "yes": True, "on": True, "1": True}
_YES_OR_NO |= {"false": False, "no": False, "off": False, "0": False}


def option(default: T, meaning: str) -> T:
    """Declare a field of a `Game`, with the words that `cardtable games` shows for it."""
    return dataclasses.field(default=default, metadata={"meaning": meaning})


def configure(game: type[RulesT], options: Mapping[str, object]) -> RulesT:
    """A game with these options, each given as a value or as its text."""
    made = game(**converted(game, options))
    Rules.__post_init__(made)  # In case its own has not called this.
    return made


def converted(game: Any, options: Mapping[str, object]) -> dict[str, Any]:
    """The values for the fields of a game, or of any other dataclass that has a `name`."""
    kinds = _kinds(game)
    values: dict[str, Any] = {}
    for key, value in options.items():
        name = key.replace("-", "_")
        if name not in kinds:
            raise InputError(f"{game.name} has no option {quoted(key)}; {suggestion(name, kinds)}")
        try:
            values[name] = _convert(value, kinds[name])
        except ValueError:
            raise InputError(
                f"{name} must be {_wanted(kinds[name])}, not {quoted(value)}"
            ) from None
    return values


def option_text(value: object) -> str:
    """An option's value as the command line takes it."""
    if isinstance(value, tuple):
        return ",".join(map(str, value)) or "none"
    return str(value).lower()


@functools.cache
def _kinds(game: type[Rules]) -> dict[str, Any]:
    hints = typing.get_type_hints(game)
    kinds = {field.name: hints[field.name] for field in dataclasses.fields(game)}
    for name, kind in kinds.items():
        if not _has_text(kind):
            wanted = "int, float, bool, str, a Literal of texts, or a tuple or union of these"
            raise InputError(f"the option {name} of {game.name} must be of the type {wanted}")
    return kinds


def _has_text(kind: Any) -> bool:
    origin, members = typing.get_origin(kind), typing.get_args(kind)
    if origin is Literal:
        return all(isinstance(member, str) for member in members)
    if origin in (tuple, types.UnionType, typing.Union):
        return all(member is ... or _has_text(member) for member in members)
    return kind in (int, float, bool, str, types.NoneType)


def _convert(value: Any, kind: Any) -> Any:
    origin, members = typing.get_origin(kind), typing.get_args(kind)
    if value is None and types.NoneType in members:
        return None
    if value is None or isinstance(value, Enum):
        value = str(value)
    if isinstance(value, str) and kind is not str:
        value = value.strip().lower()
    if origin in (types.UnionType, typing.Union):
        for member in members:
            try:
                return _convert(value, member)
            except ValueError:
                continue
    elif origin is tuple:
        if isinstance(value, str):
            value = [] if value == "none" else value.strip("[]()").replace(",", " ").split()
        if isinstance(value, Iterable):
            return tuple(_convert(item, members[0]) for item in value)
        return (_convert(value, members[0]),)
    elif isinstance(value, str):
        if origin is Literal and value.replace("_", "-") in members:
            return value.replace("_", "-")
        if kind is types.NoneType and value == "none":
            return None
        if kind is bool and value in _YES_OR_NO:
            return _YES_OR_NO[value]
        if kind in (int, str):
            return kind(value)
        if kind is float:
            return _convert(float(value), kind)
    elif isinstance(value, bool):
        if kind is bool:
            return value
    elif kind is int and hasattr(value, "__index__"):
        return int(value)
    elif kind is float and isinstance(value, int | float) and math.isfinite(value):
        return float(value)
    raise ValueError


def _wanted(kind: Any) -> str:
    origin, members = typing.get_origin(kind), typing.get_args(kind)
    if origin is Literal:
        return listed(members, "or")
    if origin is tuple:
        return "a list like 10,20,30"
    if origin:
        return " or ".join(map(_wanted, members))
    return {int: "a whole number", float: "a number", bool: "true or false", str: "text"}.get(
        kind, "none"
    )
