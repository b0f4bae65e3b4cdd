"""What the journal holds of a table: how it was set up, and each thing that has happened there."""

from typing import Any, Literal

from msgspec import Struct

from cardtable.engine.rules import Result

Status = Literal["in", "out", "away"]
StoredMove = tuple[int, str] | tuple[None, None]  # A seat's action, or a step of the dealer's.


class Setup(Struct, frozen=True):
    game: str
    rules: int
    options: dict[str, Any]
    hints: bool
    clock: float
    pace: float
    seed: str
    bank: float = 0
    run_twice: bool = False
    dealers_choice: bool = False
    tournament: dict[str, Any] | None = None


class _Entry(Struct, frozen=True, omit_defaults=True):
    pass


class Sat(_Entry, frozen=True, tag="sit"):
    """A person, known by the `key` of their token, or a bot takes a chair.

    In format 1 nobody `keeps_chips`: whoever came back was given a new stack.
    """

    chair: int
    name: str
    key: str | None = None
    bot: str | None = None
    keeps_chips: bool = False


class Left(_Entry, frozen=True, tag="leave"):
    chair: int


class Rested(_Entry, frozen=True, tag="status"):
    chair: int
    status: Status


class BoughtIn(_Entry, frozen=True, tag="buy_in"):
    chair: int


class Began(_Entry, frozen=True, tag="begin"):
    """`rules` is their version. `game` is given only if the dealer chose it."""

    chairs: tuple[int, ...]
    options: dict[str, Any]
    rules: int
    table: int = 0
    game: str | None = None
    hand_for_hand: bool = False


class Ended(_Entry, frozen=True, tag="end"):
    result: Result
    table: int = 0


class Paused(_Entry, frozen=True, tag="pause"):
    paused: bool


class CalledLastHand(_Entry, frozen=True, tag="last_hand"):
    """No hand follows the one in play, or the last if none is. Until then it can be taken back."""

    called: bool


class Paced(_Entry, frozen=True, tag="pace"):
    pace: float


class Muted(_Entry, frozen=True, tag="mute"):
    chair: int
    muted: bool


class UsedBank(_Entry, frozen=True, tag="bank"):
    chair: int
    seconds: float


class Chose(_Entry, frozen=True, tag="choose"):
    """The game that this chair deals."""

    chair: int
    game: str


class RanTwice(_Entry, frozen=True, tag="run_twice"):
    """The hand in play has these options from now on."""

    options: dict[str, Any]


class Showed(_Entry, frozen=True, tag="show"):
    """A seat of the hand that has just ended turns up its cards."""

    seat: int
    table: int = 0


class Transferred(_Entry, frozen=True, tag="transfer"):
    chair: int
    table: int
    position: int


class Timed(_Entry, frozen=True, tag="time"):
    """How much of a tournament's level or break has gone."""

    seconds: float


class NextLevel(_Entry, frozen=True, tag="level"):
    pass


class Finished(_Entry, frozen=True, tag="finish"):
    pass


Entry = (
    Sat
    | Left
    | Rested
    | BoughtIn
    | Began
    | Ended
    | Paused
    | CalledLastHand
    | Paced
    | Muted
    | UsedBank
    | Chose
    | RanTwice
    | Showed
    | Transferred
    | Timed
    | NextLevel
    | Finished
)
