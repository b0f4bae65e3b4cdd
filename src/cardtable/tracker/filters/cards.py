"""The filters on cards: the holding, the board, and what the two make."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from cardtable.cards import parse_cards
from cardtable.errors import InputError, quoted
from cardtable.poker.ranges.holdings import DRAWS, MADE_HANDS
from cardtable.poker.ranges.range import Range
from cardtable.poker.solver.flops.textures import TEXTURES
from cardtable.support.words import listed
from cardtable.tracker.blocks import Seats
from cardtable.tracker.columns import Array
from cardtable.tracker.filters.made import card_numbers, held
from cardtable.tracker.filters.values import items, one_of, spelled

SeatTest = Callable[[Seats], Array]

MADE = [name for category, kinds in MADE_HANDS.items() for name in (category, *kinds)]
_SHORT_FOR = {"pair": "one_pair", "quads": "four_of_a_kind", "open-ended": DRAWS[2]}
_BOARD_SIZES = {"flop": 3, "turn": 4, "river": 5}
_RANKS = "23456789TJQKA"
_TEXTURES = {spelled(name): name for name in TEXTURES[1:]}


def holding(values: Sequence[str]) -> SeatTest:
    wanted = {f"{high}{low}" for value in values for high, low in Range(value)}
    return lambda seats: seats.passes("cards", wanted.__contains__)


def board(values: Sequence[str]) -> SeatTest:
    tests = [_board(value) for value in values]
    return lambda seats: seats.passes("flop", bool) & np.any([test(seats) for test in tests], 0)


def made(values: Sequence[str]) -> SeatTest:
    return _holds(values, MADE, ["last"])


def draw(values: Sequence[str]) -> SeatTest:
    return _holds(values, DRAWS, ["flop", "turn"])


def _board(text: str) -> SeatTest:
    """It must have all that is named. A rank that is named twice must be there twice."""
    names = "|".join(sorted(_TEXTURES, key=len, reverse=True))
    simple = "-".join(re.split(r"[-_\s,]+", text.lower()))
    textures = {_TEXTURES[name] for name in re.findall(names, simple)}
    rest = re.sub(names, "", simple).replace("-", "").replace("10", "t")
    parts = re.findall("[2-9tjqka][cdhs♣♦♥♠]?", rest)
    if "".join(parts) != rest or not (parts or textures):
        known = listed(_TEXTURES, "or")
        raise InputError(f"{quoted(text)} is no board: give cards, ranks, or {known}")
    cards = [int(card) for card in parse_cards([part for part in parts if part[1:]])]
    ranks = [_RANKS.index(part[0].upper()) for part in parts]

    def test(seats: Seats) -> Array:
        passes = seats.passes("texture", lambda own: textures.issubset(own.split(",")))
        if parts:
            dealt = card_numbers(seats.block.values("hand.board"), 5)
            has = [(dealt == card).any(1) for card in cards]
            has += [(dealt // 4 == rank).sum(1) >= ranks.count(rank) for rank in ranks]
            passes &= np.all(has, 0)[seats.hands]
        return passes

    return test


def _holds(values: Sequence[str], known: Sequence[str], usual: list[str]) -> SeatTest:
    """In hold'em. The street `last` is the last that the player saw."""
    aliases = {short: name for short, name in _SHORT_FOR.items() if name in known}
    wanted: dict[str, list[str]] = {}
    for item in items(values):
        street, _, name = item.rpartition(":")
        for each in [one_of(street, _BOARD_SIZES)] if street else usual:
            wanted.setdefault(each, []).append(one_of(name, known, aliases))

    def test(seats: Seats) -> Array:
        passes = np.zeros(len(seats), bool)
        hands = card_numbers(np.array([w if len(w) == 4 else "" for w in seats.words("cards")]), 2)
        is_holdem = seats.passes("game", lambda game: game.endswith(" holdem"))
        is_known = (hands[:, 0] >= 0).take(seats["cards"])
        rows = np.flatnonzero(is_holdem & is_known & seats.passes("flop", bool))
        known_seats = seats.at(rows)
        boards = card_numbers(known_seats["board"], 5)
        size = 2 + sum(known_seats.passes(street, bool).astype(int) for street in _BOARD_SIZES)
        for street, cards in _BOARD_SIZES.items():
            for names, is_due in (
                (wanted.get(street), size >= cards),
                (wanted.get("last"), size == cards),
            ):
                if names and len(due := np.flatnonzero(is_due & (boards[:, :cards] >= 0).all(1))):
                    things = held(hands[known_seats["cards"][due]], boards[due, :cards])
                    passes[rows[due]] |= np.any([things[name] for name in names], 0)
        return passes

    return test
