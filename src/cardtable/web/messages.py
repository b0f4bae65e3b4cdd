"""All that goes between a page and the server, as JSON. `type` names each message."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from cardtable.cards import Card
from cardtable.display.controls import Button, Selection, Slider
from cardtable.display.scene import Scene
from cardtable.tables.schedule import MOST_ENTRANTS
from cardtable.web.entries import Status
from cardtable.web.limits import RefusedError

_Chair = Annotated[int, Meta(ge=0, lt=MOST_ENTRANTS)]
_Pace = Annotated[float, Meta(ge=0, le=5)]


class NewTable(Struct, forbid_unknown_fields=True):
    """`seats` are those after the host's own: each a bot's name, or `None` to wait for a person."""

    game: str
    name: str
    seats: Annotated[list[str | None], Meta(max_length=MOST_ENTRANTS - 1)]
    options: dict[str, Any] = {}
    hints: bool = True
    clock: Annotated[float, Meta(ge=0.1, le=3600)] = 45
    pace: _Pace = 0.8
    bank: Annotated[float, Meta(ge=0, le=3600)] = 0
    run_twice: bool = False
    dealers_choice: bool = False
    tournament: dict[str, Any] | None = None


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


class PlanMove(Struct, tag="plan"):
    game: int
    action: str | None


class RunTwice(Struct, tag="run_twice"):
    game: int
    agree: bool


class Show(Struct, tag="show"):
    game: int


class ChooseGame(Struct, tag="choose"):
    name: str


class Say(Struct, tag="say"):
    text: str


class Mute(Struct, tag="mute"):
    chair: _Chair
    muted: bool


class Pause(Struct, tag="pause"):
    paused: bool


class LastHand(Struct, tag="last_hand"):
    called: bool


class SetPace(Struct, tag="pace"):
    pace: _Pace


class Watch(Struct, tag="watch"):
    table: int


class Ping(Struct, tag="ping"):
    pass


AtTheDeal = Play | AskHint | PlanMove | RunTwice | Show
ForTheHost = SeatBot | StartGame | Mute | Pause | LastHand | SetPace
AboutOneself = Sit | Leave | SitOut | BuyIn | ChooseGame | Say | Watch
Request = PageHello | Ping | AtTheDeal | ForTheHost | AboutOneself


# From the server.


class Pong(Struct, tag="pong"):
    pass


class GameOnOffer(Struct):
    name: str
    title: str
    rules: str


class Welcome(Struct, tag="welcome"):
    token: str
    title: str
    rules: str
    unit: str
    bots: Sequence[str]
    bot: str
    suffixes: Sequence[str]
    runs_on: bool
    hints: bool
    clock: float
    chance: float | None
    link: str
    bank: float
    terms: Sequence[str]
    games: Sequence[GameOnOffer]


class PlayerRow(Struct):
    """`chair` is `None` for somebody who has left. The `id` outlasts a chair and a name."""

    id: int
    chair: int | None
    name: str
    bot: str | None
    status: Status
    online: bool
    chips: int | None
    total: int
    wins: int
    games: int
    bought: int | None
    bank: float
    muted: bool
    choice: str | None


class SeatPicture(Struct):
    chair: int
    name: str
    cards: int
    to_act: bool
    player: int | None = None  # Their `id`, at a table.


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


class Placing(Struct):
    chair: int
    place: int
    prize: int


class TournamentState(Struct):
    """`tables` has the chairs at each table, and is empty until the start."""

    tables: Sequence[Sequence[int]]
    table: int
    level: int
    on_break: bool
    seconds: float | None
    hands: int | None
    coming: str
    open: bool
    may_rebuy: bool
    awaited: Sequence[int]  # The chairs that must buy in again, or it ends.
    prizes: Sequence[int]
    places: Sequence[Placing]
    over: bool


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
    paused: bool
    playing: str
    stakes: str
    plans: Sequence[Button]
    planned: str | None
    run_twice: Sequence[int]
    may_show: bool
    has_played: bool
    dealer: int | None
    countdown: float | None  # Seconds until the next game, or the end of a tournament.
    last_hand: bool
    over: bool
    dead_money: int
    tournament: TournamentState | None


class ChatLine(Struct):
    name: str
    text: str


class Chat(Struct, tag="chat"):
    """`total` counts all the lines that the table has had, up to the last of these."""

    lines: Sequence[ChatLine]
    total: int


class Tip(Struct):
    action: str
    estimate: float
    reason: str


class Hint(Struct, tag="advice"):
    game: int
    step: int
    advice: Sequence[Tip]


class Refusal(Struct, tag="refused", omit_defaults=True):
    message: str
    field: str | None = None
    spellings: tuple[str, ...] = ()


class Snapshot(Struct, omit_defaults=True):
    """One moment of a finished game. The last has the `suffixes` under which it can be saved."""

    picture: Picture
    log: Sequence[str]
    suffixes: Sequence[str] | None = None
    showdown: bool = False  # Hands are turned up.


class PastGame(Struct):
    number: int
    caption: str


class Settlement(Struct):
    payer: str
    payee: str
    amount: int


class TableSummary(Struct):
    """A table at a glance: the names of the people who are there, and of those to act.

    The `others` are all who have a seat beside the viewer, bots too.
    """

    title: str
    others: Sequence[str]
    progress: str
    here: Sequence[str]
    to_act: Sequence[str]
    your_turn: bool
    status: Literal["waiting", "playing", "paused", "over"]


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
