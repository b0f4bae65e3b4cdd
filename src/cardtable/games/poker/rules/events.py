"""What a poker player is told and shown."""

from msgspec import Struct

from cardtable.cards import Card
from cardtable.engine.events import Event
from cardtable.games.poker.rules.actions import Action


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
    run: int = 0  # From 1, if the board is run more than once.


class DealtUp(Event, frozen=True, tag="up"):
    seat: int
    cards: tuple[Card, ...]


class Discarded(Event, frozen=True, tag="discard"):
    """For that seat alone. The others hear only how many cards it threw."""

    seat: int
    cards: tuple[Card, ...]


class PotWon(Event, frozen=True, tag="win"):
    name: str  # pot, main pot, side pot, side pot 2, ...
    winners: tuple[int, ...]
    shares: tuple[int, ...]
    cards: tuple[Card, ...] = ()  # The first winner's own and then the board, if compared.
    half: str = ""  # high or low, if the pot was halved.
    run: int = 0


class PokerView(Struct, frozen=True):
    seat: int | None
    players: int
    hand: tuple[Card, ...]  # The hidden cards.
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
    up: tuple[tuple[Card, ...], ...] = ()  # By seat, in stud.
    discards: tuple[Card, ...] = ()  # The seat's own.
    earlier_boards: tuple[tuple[Card, ...], ...] = ()  # If the board is run more than once.
    blinds: tuple[int, ...] = ()  # By seat: what it posted as a blind or a straddle.
