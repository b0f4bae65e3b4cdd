"""A game's options, as they come from Python, the command line or a record."""

import dataclasses
import functools
import math
import re
import types
import typing
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import Enum
from itertools import product
from typing import Any, Literal, TypeVar

from cardtable.engine.rules import Rules
from cardtable.errors import InputError, quoted
from cardtable.support.numbers import (
    TwoReadingsError,
    list_items,
    may_be_one_number,
    read_measure,
    read_whole,
)
from cardtable.support.words import listed, suggestion

T = TypeVar("T")
RulesT = TypeVar("RulesT", bound=Rules)

_UNIONS = types.UnionType, typing.Union
_YES_OR_NO = {"true": True, "yes": True, "on": True, "1": True}
_YES_OR_NO |= {"false": False, "no": False, "off": False, "0": False}


def option(default: T, meaning: str) -> T:
    """Declare a field of a `Game`, with the words that `cardtable games` shows for it."""
    return dataclasses.field(default=default, metadata={"meaning": meaning})


def configure(game: type[RulesT], options: Mapping[str, object]) -> RulesT:
    """A game with these options, each given as a value or as its text.

    A text such as 1,500 may be a number or a list. It is refused if the game would take both.
    """
    readings = _readings(game, options)
    made, refusals = [], []
    for values in product(*readings.values()):
        try:
            each = game(**dict(zip(readings, values, strict=True)))
            Rules.__post_init__(each)  # In case its own has not called this.
            made.append(each)
        except InputError as error:
            refusals.append(error)
    if not made:
        raise refusals[0]
    for name, text in zip(readings, options.values(), strict=True):
        if len(meant := dict.fromkeys(option_text(getattr(each, name)) for each in made)) > 1:
            raise TwoReadingsError(str(text), *meant, name=name)
    return made[0]


def converted(game: Any, options: Mapping[str, object]) -> dict[str, Any]:
    """The values for the fields of any dataclass that has a `name`. 1,500 is one number here."""
    return {name: values[0] for name, values in _readings(game, options).items()}


def option_text(value: object) -> str:
    """An option's value as the command line takes it."""
    if not isinstance(value, tuple):
        return str(value).lower()
    text = ",".join(map(str, value)) or "none"
    return text.replace(",", ", ") if may_be_one_number(text) else text


def _readings(game: Any, options: Mapping[str, object]) -> dict[str, list[Any]]:
    kinds, readings = _kinds(game), {}
    for key, value in options.items():
        name = key.replace("-", "_")
        if name not in kinds:
            raise InputError(f"{game.name} has no option {quoted(key)}; {suggestion(name, kinds)}")
        if name in readings:
            raise InputError(f"the option {name} is given twice")
        try:
            readings[name] = _values(value, kinds[name])
        except TwoReadingsError as error:
            raise TwoReadingsError(str(value), *error.spellings, name=name) from None
        except ValueError:
            wanted = _wanted(kinds[name])
            raise InputError(f"{name} must be {wanted}, not {quoted(value)}") from None
    return readings


def _values(value: object, kind: Any) -> list[Any]:
    """As one number first, if it may also be a list."""
    is_union = typing.get_origin(kind) in _UNIONS
    members = typing.get_args(kind) if is_union else [kind]
    lists = [member for member in members if typing.get_origin(member) is tuple]
    if not (lists and isinstance(value, str) and re.search(r"[0-9][,\s][0-9]", value)):
        return [_convert(value, kind)]
    if not may_be_one_number(value):
        return [_convert(value, lists[0])]
    values = [_convert(read_whole(value), kind)]
    with suppress(ValueError):
        values.append(_convert(value, lists[0]))
    return values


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
    if origin in (tuple, *_UNIONS):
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
    if origin in _UNIONS:
        for member in members:
            try:
                return _convert(value, member)
            except TwoReadingsError:
                raise
            except ValueError:
                continue
    elif origin is tuple:
        if isinstance(value, str):
            value = [] if value == "none" else list_items(value)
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
        if kind is str:
            return value
        if kind in (int, float):
            return read_whole(value) if kind is int else read_measure(value)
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
