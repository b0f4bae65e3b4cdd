"""A game as one line of JSON, from which it can be played again."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from cardtable.engine.dealer import Outcomes
from cardtable.engine.rules import Result
from cardtable.errors import InputError

FORMAT_VERSION = 1
AMOUNT = r"[0-9]{1,18}(\.[0-9]{1,18})?"  # Of money. It is text, so that it stays exact.

FaultKind = Literal["illegal", "timeout", "crash", "start"]


class Move(Struct, frozen=True, array_like=True):
    seat: int
    action: str


class Fault(Struct, frozen=True, omit_defaults=True):
    """Why the referee took over a seat.

    It made the seat's moves from the game's `action` on, counted from 1. Older records lack that.
    """

    seat: int
    kind: FaultKind
    message: str
    action: int | None = None


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where a real hand was played. `time` is by the site's own clock, as 2025-08-08T23:42:24.

    `hero` is the seat of the player whose history it is. `ids` go by seat, where a name does not
    tell who somebody is.
    """

    site: str = ""
    hand: str = ""
    time: Annotated[str, Meta(pattern=r"^([0-9]{4}-[0-9-]{5}T[0-9:]{8})?\Z")] = ""
    tournament: str = ""
    hero: int | None = None
    ids: tuple[str, ...] = ()


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """`result` is `None` for an unfinished game. `unit` is what a chip stands for, if not 1.

    A real hand may have a `currency`, and a `rake`: the money that the house kept of each seat's
    winnings. `side_payments` are what each seat got or paid outside the pots, as for a cash-out.
    The result's scores are in chips, before both.
    """

    format: int
    game: str
    rules: int
    options: dict[str, Any]
    players: tuple[str, ...]
    dealer: Outcomes
    actions: tuple[Move, ...]
    faults: tuple[Fault, ...]
    result: Result | None
    unit: str = "1"
    currency: str = ""
    rake: tuple[Annotated[str, Meta(pattern=rf"^{AMOUNT}\Z")], ...] = ()
    side_payments: tuple[Annotated[str, Meta(pattern=rf"^-?{AMOUNT}\Z")], ...] = ()
    origin: Origin | None = None

    def __post_init__(self) -> None:
        if self.rake and len(self.rake) != len(self.players):
            raise ValueError("the rake must have one amount for each player")
        if self.side_payments and len(self.side_payments) != len(self.players):
            raise ValueError("the side payments must have one amount for each player")
        if self.origin and self.origin.hero not in (None, *range(len(self.players))):
            raise ValueError("the hero must be one of the seats")
        if self.origin and len(self.origin.ids) not in (0, len(self.players)):
            raise ValueError("there must be one id for each player")

    def to_json(self) -> str:
        """The record as one line, without a line end."""
        return msgspec.json.encode(self).decode()


class _Header(Struct):
    format: int


def read_record(line: str) -> Record:
    try:
        version = msgspec.json.decode(line, type=_Header).format
        if version > FORMAT_VERSION:
            raise InputError(
                f"this record has format {version} and this cardtable reads up to "
                f"{FORMAT_VERSION}: upgrade cardtable"
            )
        if version < 1:
            raise InputError(f"there is no record format {version}")
        return msgspec.json.decode(line, type=Record)
    except msgspec.DecodeError as error:
        raise InputError(f"not a record: {error}") from None
    except RecursionError:
        raise InputError("not a record: it is nested too deeply") from None
