"""The flags that choose hands, in `stats`, `replay` and `watch` alike."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardtable.catalog.games import add_named_games
from cardtable.cli.common.flags import FILE
from cardtable.errors import InputError
from cardtable.tracker.filters.terms import TERMS, HandFilter, flag_of

if TYPE_CHECKING:
    from cardtable.tracker.library import Library

library_flag = click.option(
    "--library",
    type=FILE,
    metavar="FILE",
    help="The library of hands. By default CARDTABLE_LIBRARY, or one in your data folder.",
)


def filter_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command gets them all as `wanted`."""

    @functools.wraps(command)
    def with_a_filter(**arguments: Any) -> Any:
        terms = {name: arguments.pop(name) for name in TERMS}
        return command(wanted=HandFilter(**terms), **arguments)

    for name, (metavar, text) in reversed(TERMS.items()):
        kind: Any = {"metavar": metavar, "multiple": True} if metavar else {"is_flag": True}
        click.option(flag_of(name), help=text, **kind)(with_a_filter)
    return with_a_filter


def with_games_added(wanted: HandFilter) -> HandFilter:
    """Where any games are read, `--game PATH.py:CLASS` adds one, and leaves no others out."""
    files = [name for name in wanted.get("game", ()) if ".py" in name.lower()]
    for name in files:
        add_named_games(name)
    return wanted.replace(game=[name for name in wanted.get("game", ()) if name not in files])


def library_instead(paths: Sequence[Path], path: Path | None) -> Library | None:
    """It is read only when no files are given."""
    if paths and path:
        raise InputError("give a PATH or --library, not both; 'import' adds files to a library")
    if paths:
        return None
    from cardtable.tracker.library import Library

    return Library(path)


def keys_in(library: Library, wanted: HandFilter, only: int | None) -> list[int]:
    if only is not None:
        raise InputError("--only takes a game of a file: in the library, give --hand")
    if keys := library.keys(wanted):
        return keys
    raise wanted.leaves_none("hands") if wanted else InputError(f"{library.path} has no hands")
