"""What a hold'em player is told and shown."""

from msgspec import Struct

from cardtable.cards import Card
from cardtable.engine.events import Event
from cardtable.games.holdem.actions import Action


class Posted(Event, frozen=True, tag="post"):
    seat: int
    name: str  # ante, small blind, big blind, straddle or post
    chips: int


class Acted(Event, frozen=True, tag="action"):
    seat: int
    action: Action
    street: str
    chips: int = 0  # Put in by this action.
    all_in: bool = False
    opens: bool = False  # The street's first bet, as against a raise.


class Returned(Event, frozen=True, tag="return"):
    seat: int
    chips: int


class Board(Event, frozen=True, tag="board"):
    street: str
    cards: tuple[Card, ...]  # The new ones.


class PotWon(Event, frozen=True, tag="win"):
    name: str  # pot, main pot, side pot, side pot 2, ...
    winners: tuple[int, ...]
    shares: tuple[int, ...]
    cards: tuple[Card, ...] = ()  # The first winner's seven, if hands were compared.


class HoldemView(Struct, frozen=True):
    seat: int | None
    players: int
    hand: tuple[Card, ...]
    board: tuple[Card, ...]
    street: str
    button: int
    big_blind: int
    pot: int
    to_call: int
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    folded: tuple[bool, ...]
    shown: tuple[tuple[Card, ...], ...]
    history: tuple[Acted, ...]
