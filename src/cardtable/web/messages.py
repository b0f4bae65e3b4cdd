"""All that goes between a page and the server, as JSON. `type` names each message."""

from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from cardtable.cards import Card
from cardtable.display.controls import Button, Selection, Slider
from cardtable.display.scene import Scene
from cardtable.web.journal import Status
from cardtable.web.limits import MOST_CHAIRS, RefusedError

_Chair = Annotated[int, Meta(ge=0, lt=MOST_CHAIRS)]


class NewTable(Struct, forbid_unknown_fields=True):
    """`seats` are those after the host's own: each a bot's name, or `None` to wait for a person."""

    game: str
    name: str
    seats: Annotated[list[str | None], Meta(max_length=MOST_CHAIRS - 1)]
    options: dict[str, Any] = {}
    hints: bool = True
    clock: Annotated[float, Meta(ge=0.1, le=3600)] = 45
    pace: Annotated[float, Meta(ge=0, le=5)] = 0.8


# From a page.


class PageHello(Struct, tag="hello"):
    token: str | None = None


class Sit(Struct, tag="sit"):
    name: str


class SeatBot(Struct, tag="seat_bot"):
    chair: _Chair
    bot: str


class Leave(Struct, tag="leave"):
    """The sender's own chair, unless the host names another."""

    chair: _Chair | None = None


class SitOut(Struct, tag="sit_out"):
    out: bool


class BuyIn(Struct, tag="buy_in"):
    pass


class StartGame(Struct, tag="start"):
    game: int


class Play(Struct, tag="move"):
    game: int
    step: int
    action: str


class AskHint(Struct, tag="hint"):
    game: int
    step: int


Request = PageHello | Sit | SeatBot | Leave | SitOut | BuyIn | StartGame | Play | AskHint


# From the server.


class Welcome(Struct, tag="welcome"):
    token: str
    title: str
    rules: str
    unit: str
    bots: Sequence[str]
    suffixes: Sequence[str]
    runs_on: bool
    hints: bool
    clock: float
    chance: float | None
    link: str


class PlayerRow(Struct):
    """`chair` is `None` for somebody who has left."""

    chair: int | None
    name: str
    bot: str | None
    status: Status
    online: bool
    chips: int | None
    total: int
    wins: int
    games: int


class SeatPicture(Struct):
    chair: int
    name: str
    cards: int
    to_act: bool


class Picture(Struct):
    """A game as one viewer sees it. `winners` is `None` until it is over."""

    seat: int | None
    seats: Sequence[SeatPicture]
    scene: Scene
    winners: Sequence[int] | None


class Prompt(Struct):
    prompt: str
    cards: Sequence[Card]
    buttons: Sequence[Button]
    slider: Slider | None
    selection: Selection | None


class TableState(Struct, tag="state"):
    """The whole table, except that `log` has only the lines since the last state."""

    chairs: int
    players: Sequence[PlayerRow]
    you: int | None
    host: int | None
    game: int
    step: int
    picture: Picture | None
    turn: Prompt | None
    chosen: str | None
    clocks: dict[int, float]
    log: Sequence[str]


class Tip(Struct):
    action: str
    estimate: float
    reason: str


class Hint(Struct, tag="advice"):
    game: int
    step: int
    advice: Sequence[Tip]


class Refusal(Struct, tag="refused"):
    message: str


class Snapshot(Struct):
    """One moment of a finished game."""

    picture: Picture
    log: Sequence[str]


def _card_text(value: object) -> str:
    if not isinstance(value, Card):
        raise NotImplementedError(f"a page cannot be sent a {type(value).__name__}")
    return str(value)


encode = msgspec.json.Encoder(enc_hook=_card_text).encode


def decode(text: str | bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise RefusedError(f"That message cannot be read: {error}.") from None
