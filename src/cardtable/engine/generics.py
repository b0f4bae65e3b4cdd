"""The types in which games differ. Where they are left out, a type checker takes them as `Any`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol

from cardtable.cards import Card


class View(Protocol):
    """What one seat may know. Each game adds fields of its own to these."""

    @property
    def seat(self) -> int | None:
        """`None` for a spectator."""

    @property
    def players(self) -> int: ...

    @property
    def hand(self) -> tuple[Card, ...]: ...

    @property
    def history(self) -> tuple[object, ...]: ...


if TYPE_CHECKING:
    from typing_extensions import TypeVar  # Python's own has no defaults before 3.13.

    ViewT = TypeVar("ViewT", bound=View, default=Any)
    ActionT = TypeVar("ActionT", default=Any)
    ChoicesT = TypeVar("ChoicesT", bound=Sequence[object], default=Any)
else:
    from typing import TypeVar

    ViewT, ActionT, ChoicesT = TypeVar("ViewT"), TypeVar("ActionT"), TypeVar("ChoicesT")
