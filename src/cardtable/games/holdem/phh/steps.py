"""The actions of a hand history, read from their text."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from cardtable.cards import UNKNOWN, Card, parse_cards
from cardtable.errors import InputError, quoted

Amount = int | Decimal

_SEAT = re.compile(r"p[1-9][0-9]?")
_NUMBER = re.compile(r"[0-9]{1,18}(\.[0-9]{0,30})?|\.[0-9]{1,30}")


class Step(Struct, frozen=True):
    kind: Literal["nothing", "hole", "board", "fold", "call", "raise", "show", "muck"]
    seat: int = 0
    amount: Amount = 0
    cards: tuple[Card | None, ...] = ()  # `None` is unknown.


@lru_cache(maxsize=2**15)
def read_step(text: str) -> Step:
    match text.partition("#")[0].split():
        case []:
            return Step("nothing")
        case ["d", "db", *cards] if cards:
            return Step("board", cards=_cards(cards))
        case ["d", "dh", player, *cards] if cards:
            return Step("hole", _seat(player), cards=_cards(cards))
        case [player, "f"]:
            return Step("fold", _seat(player))
        case [player, "cc"]:
            return Step("call", _seat(player))
        case [player, "cbr", amount] if _NUMBER.fullmatch(amount):
            return Step("raise", _seat(player), Decimal(amount) if "." in amount else int(amount))
        case [player, "sm"]:
            return Step("muck", _seat(player))
        case [player, "sm", *cards]:
            return Step("show", _seat(player), cards=() if cards == ["-"] else _cards(cards))
    raise InputError(
        f"{quoted(text)} is not a hold'em action, like 'p1 f', 'p1 cc', 'p1 cbr 60' or 'd db 2c'"
    )


def _seat(player: str) -> int:
    if not _SEAT.fullmatch(player):
        raise InputError(f"{quoted(player)} is not a player: they are p1, p2 and so on")
    return int(player[1:]) - 1


def _cards(words: list[str]) -> tuple[Card | None, ...]:
    first, *others = " ".join(words).split(UNKNOWN)
    cards: list[Card | None] = [*parse_cards(first)]
    for known in others:
        cards += [None, *parse_cards(known)]
    return tuple(cards)
