"""A view as something to draw, so that no screen needs to know a game."""

from msgspec import Struct

from cardtable.cards import Card


class Zone(Struct, frozen=True):
    """Cards that lie together, before one seat or in the middle. A seat holds its "hand"."""

    label: str
    cards: tuple[Card, ...]
    seat: int | None = None
    lit: tuple[Card, ...] = ()  # Those to look at, such as the winning five.
    places: int = 0  # Empty places are drawn, up to this many cards.
    face_down: int = 0  # A stack of cards that nobody sees.
    aside: bool = False  # Out of play, and drawn small at the edge.
    held: bool = False  # Its seat holds it face up, beside its hidden cards.
    received: tuple[Card, ...] = ()  # Those that have just come from another player.


class Counter(Struct, frozen=True):
    """A figure or a word, about one seat or the whole table."""

    label: str
    value: int | str
    seat: int | None = None
    chips: bool = False  # It lies on the felt, like a bet or a pot.


class Mark(Struct, frozen=True):
    """A word beside a seat. With a `letter`, it is drawn as a disc like the dealer's button."""

    text: str
    seat: int
    letter: str = ""


class Award(Struct, frozen=True):
    """What a seat has won with one hand. The `label` says of which pots."""

    seat: int
    amount: str
    label: str
    hand: str = ""
    cards: tuple[Card, ...] = ()


class Scene(Struct, frozen=True):
    status: str
    zones: tuple[Zone, ...]
    counters: tuple[Counter, ...] = ()
    marks: tuple[Mark, ...] = ()
    out: tuple[int, ...] = ()  # Seats that take no more part in this game.
    awards: tuple[Award, ...] = ()  # At the end, if the status cannot say it all.
