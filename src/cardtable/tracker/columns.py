"""Laying the facts of some thousands of hands out in columns, which NumPy goes through at once.

A column is named for its sheet, as in "own.net". The sheet "hand" has a row for each hand. "own"
has one for the hero's seat, or for every seat where there is no hero and in a home game, and
"others" has the rest. So a question about the hero reads a sixth of the seats.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.cards import Card
from cardtable.poker.solver.flops.textures import textures_of
from cardtable.tracker.facts import HOME_GAME, HandFacts
from cardtable.tracker.plays import SeatPlay

BLOCK_HANDS = 8192

Array = NDArray[Any]


class Column(NamedTuple):
    """A column of text has its distinct `words`, one to a line, and its `values` number them."""

    values: Array
    words: str | None = None


def columns_of(
    hands: Sequence[HandFacts], keys: Sequence[int], *, others: bool = True, luck: bool = True
) -> dict[str, Column]:
    """`keys` are the hands' numbers in a library. Without `others` that sheet is left empty."""
    columns = {
        f"hand.{name}": _text([getattr(hand, name) for hand in hands])
        for name in ("id", "site", "money", "game", "game_names", "tournament", "pot_type")
    }
    columns |= {
        "hand.key": Column(np.array(keys, np.int64)),
        "hand.time": Column(np.array([hand.time for hand in hands], np.int64)),
        "hand.big_blind": Column(np.array([hand.big_blind for hand in hands], float)),
        "hand.has_cents": Column(np.array([hand.unit < 100 for hand in hands], bool)),
        "hand.has_hero": Column(np.array([hand.hero is not None for hand in hands], bool)),
        "hand.board": Column(np.array([hand.board for hand in hands], "S10")),
        "hand.texture": _text([_texture(hand.board[:6]) for hand in hands]),
    }
    numbers = _seats_in_numbers(hands)
    is_all_own = np.array([hand.hero is None or hand.money == HOME_GAME for hand in hands], bool)
    is_own = numbers["is_hero"] | is_all_own[numbers["hand"]]
    sheets = {"own": is_own, "others": ~is_own & others}
    numbers["luck"] = _luck(hands, (is_own | others) & luck)
    texts = {
        name: [*chain.from_iterable([getattr(hand, field) for hand in hands])]
        for name, field in {"name": "names", "id": "ids", "cards": "cards", "": "plays"}.items()
    }
    plays = texts.pop("")
    for sheet, rows in sheets.items():
        kept = rows.tolist()
        columns |= {f"{sheet}.{name}": Column(each[rows]) for name, each in numbers.items()}
        columns |= {f"{sheet}.{n}": _text([*compress(each, kept)]) for n, each in texts.items()}
        distinct, places = _numbered([*compress(plays, kept)])
        for name in SeatPlay.__struct_fields__:
            values, words = _text([getattr(play, name) for play in distinct])
            columns[f"{sheet}.{name}"] = Column(values[places], words)
    return columns


def joined(blocks: Sequence[dict[str, Column]], without: Collection[int] = ()) -> dict[str, Column]:
    """The hands of several blocks as one, but for those with these keys."""
    columns = {name: _end_to_end([block[name] for block in blocks]) for name in blocks[0]}
    starts = np.cumsum([0, *(len(block["hand.key"].values) for block in blocks[:-1])])
    kept = {"hand": ~np.isin(columns["hand.key"].values, [*without])}
    new_places = (np.cumsum(kept["hand"]) - 1).astype(np.uint16)
    for sheet in "own", "others":
        hands = [block[f"{sheet}.hand"].values for block in blocks]
        places = np.concatenate([*map(np.add, hands, starts)])
        columns[f"{sheet}.hand"], kept[sheet] = Column(new_places[places]), kept["hand"][places]
    return {
        name: Column(values[kept[name.partition(".")[0]]], words)
        for name, (values, words) in columns.items()
    }


def _seats_in_numbers(hands: Sequence[HandFacts]) -> dict[str, Array]:
    def of_seats(lists: Iterable[Sequence[float]]) -> Array:
        return np.fromiter(chain.from_iterable(lists), float)

    sizes = np.array([len(hand.names) for hand in hands], int)
    starts, hand = np.cumsum(sizes) - sizes, np.repeat(np.arange(len(hands)), sizes)
    seat = np.arange(len(hand)) - starts[hand]
    heroes = np.array([-1 if each.hero is None else each.hero for each in hands], int)
    stacks = of_seats([each.stacks for each in hands])
    # Nobody can lose more than the second largest stack.
    second = np.array([sorted(each.stacks)[-2] for each in hands], float)
    big_blinds = np.array([each.big_blind / each.unit for each in hands], float)
    return {
        "hand": hand.astype(np.uint16),
        "seat": seat.astype(np.uint8),
        "is_hero": seat == heroes[hand],
        "net": of_seats([each.nets for each in hands]),
        "rake": of_seats([each.rakes for each in hands]),
        "depth": (np.minimum(stacks, second[hand]) / big_blinds[hand]).astype(np.float32),
    }


def _luck(hands: Sequence[HandFacts], wanted: Array) -> Array:
    """What was won beyond the equity. It is worked out here so that no worker loads Numba."""
    luck, start = np.zeros(len(wanted)), 0
    for hand in hands:
        if hand.all_in:
            for seat in hand.all_in.hands:
                if wanted[start + seat]:
                    expected = hand.all_in.expected(seat, sum(hand.rakes) / hand.unit)
                    luck[start + seat] = hand.nets[seat] - expected * hand.unit
        start += len(hand.names)
    return luck


def _texture(flop: str) -> str:
    return _texture_of_ranks("".join(sorted(flop[::2])), len({*flop[1::2]})) if flop[4:] else ""


@lru_cache(maxsize=2048)
def _texture_of_ranks(ranks: str, suits: int) -> str:
    cards = [Card.parse(rank + "cdh"[n % suits]) for n, rank in enumerate(ranks)]
    return ",".join(textures_of(cards))


def _numbered(values: Sequence[Any]) -> tuple[list[Any], Array]:
    distinct = [*dict.fromkeys(values)]
    places = dict(zip(distinct, range(len(distinct)), strict=True))
    kind = np.min_scalar_type(len(distinct))
    return distinct, np.fromiter(map(places.__getitem__, values), kind, len(values))


def _text(values: Sequence[str]) -> Column:
    words, places = _numbered(values)
    return Column(places, "\n".join(words))


def _end_to_end(columns: Sequence[Column]) -> Column:
    columns = [column for column in columns if len(column.values)] or columns[:1]
    if columns[0].words is None:
        return Column(np.concatenate([column.values for column in columns]))
    lists = [(column.words or "").split("\n") for column in columns]
    places, words = _text([*chain.from_iterable(lists)])
    parts = np.split(places, np.cumsum([*map(len, lists)])[:-1])
    return Column(np.concatenate([p[c.values] for p, c in zip(parts, columns, strict=True)]), words)
