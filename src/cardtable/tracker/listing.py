"""The hands behind a figure, as a list."""

from collections.abc import Sequence
from typing import Literal, get_args

import numpy as np
from msgspec import Struct

from cardtable.errors import one_of
from cardtable.tracker.blocks import Seats
from cardtable.tracker.columns import Array
from cardtable.tracker.facts import time_of
from cardtable.tracker.habits import STREETS
from cardtable.tracker.tally import exact, plain

Order = Literal["time", "net", "big_blinds", "size", "depth"]

_MOVES = ("fold", "check", "call", "bet", "raise", "all-in")


class ListedHand(Struct, frozen=True):
    """One player's hand. `id` is the site's, and `key` is the library's, if it is from one.

    `lines` are the player's own actions on each street that they saw.
    """

    id: str
    key: int | None
    time: str
    player: str
    seat: int
    money: str
    net: float
    big_blinds: float
    big_blind: float
    depth: float
    position: str
    against: str
    pot_type: str
    cards: str
    board: str
    lines: list[str]


class Page(Struct, frozen=True):
    """`total` counts the hands on all the pages."""

    total: int
    hands: list[ListedHand]


def page_of(
    parts: Sequence[Seats],
    order: Order = "time",
    descending: bool = False,
    offset: int = 0,
    limit: int | None = None,
) -> Page:
    """A hand's `size` is the big blinds that were won or lost in it."""
    one_of("the order", order, get_args(Order))
    if not parts:
        return Page(0, [])
    values = np.concatenate([_values(seats, order) for seats in parts])
    end = None if limit is None else offset + limit
    rows = _first(-values if descending else values, end)[offset:]
    starts = np.cumsum([0, *map(len, parts)])
    owners = np.searchsorted(starts, rows, "right") - 1
    hands: dict[int, ListedHand] = {}
    for owner in np.unique(owners).tolist():
        own = rows[owners == owner]
        hands |= zip(own.tolist(), _listed(parts[owner].at(own - starts[owner])), strict=True)
    return Page(len(values), [hands[row] for row in rows.tolist()])


def _first(values: Array, count: int | None) -> Array:
    """The rows of the least values, in order. A page does not need millions to be sorted."""
    if count is None or count >= len(values):
        return np.argsort(values, kind="stable")
    rows = np.flatnonzero(values <= np.partition(values, count)[count])
    return rows[np.argsort(values[rows], kind="stable")[:count]]


def _values(seats: Seats, order: Order) -> Array:
    if order in ("time", "net", "depth"):
        return seats[order]
    big_blinds: Array = seats["net"] / seats["big_blind"]
    return abs(big_blinds) if order == "size" else big_blinds


def _listed(seats: Seats) -> list[ListedHand]:
    ids = seats.block.words("hand.id")
    numbers = {n: seats[n].tolist() for n in ("key", "time", "seat", "net", "big_blind", "depth")}
    texts = {n: seats.texts(n) for n in ("position", "against", "pot_type", "cards", "money")}
    names, boards = seats.texts("name"), seats["board"].tolist()
    lines = [seats.texts(street) for street in STREETS]
    return [
        ListedHand(
            id=ids[number],
            key=numbers["key"][n] or None,
            time=time_of(numbers["time"][n]),
            player=names[n],
            seat=numbers["seat"][n],
            net=plain(exact(numbers["net"][n])),
            big_blinds=round(numbers["net"][n] / numbers["big_blind"][n], 4),
            big_blind=plain(exact(numbers["big_blind"][n])),
            depth=round(numbers["depth"][n], 2),
            board=boards[n].decode(),
            lines=[_moves(line[n]) for line in lines if line[n]],
            **{name: each[n] for name, each in texts.items()},
        )
        for n, number in enumerate(seats.block.values("hand.id")[seats.hands].tolist())
    ]


def _moves(line: str) -> str:
    return " ".join([word for word in line.split() if word in _MOVES])
