"""What a history tells, one thing at a time."""

from decimal import Decimal
from typing import Literal

from msgspec import Struct

from cardtable.cards import Card

Kind = Literal[
    "nothing",
    "hole",
    "board",
    "fold",
    "check",
    "call",
    "raise",
    "bring-in",
    "discard",
    "show",
    "muck",
    "leave",
]


class HistoryStep(Struct, frozen=True, gc=False):
    """`amount` is the total of a raise, or the chips that a call adds if the history says.

    A player who leaves folds when their turn comes.
    """

    kind: Kind
    seat: int = 0
    amount: int | Decimal = 0
    cards: tuple[Card | None, ...] = ()  # `None` is unknown.
