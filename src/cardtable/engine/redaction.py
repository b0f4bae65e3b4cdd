"""A record with no more in it than one viewer saw."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, structs

from cardtable.cards import UNKNOWN, Card
from cardtable.engine.dealer import Outcomes
from cardtable.engine.formats import BrokenGameError
from cardtable.engine.game import Game
from cardtable.engine.record import Record
from cardtable.engine.reenact import reenact


def without_unseen_cards(game: Game, record: Record, seat: int | None) -> Record | None:
    """Cards that no event showed to `seat` become unknown.

    There is no such record if the game needs those cards, or if another seat chose one in secret.
    """
    told = [event for event in reenact(game, record) if event.reaches(seat)]
    seen = set(map(str, _cards_in(told)))
    heard: Counter[tuple[object, str]] = Counter(
        (getattr(e, "seat", None), str(getattr(e, "action", ""))) for e in told
    )
    chosen: Counter[tuple[object, str]] = Counter(
        (m.seat, m.action) for m in record.actions if m.seat != seat
    )
    if any(action in record.dealer.cards.split() for _, action in chosen - heard):
        return None
    cards = " ".join(card if card in seen else UNKNOWN for card in record.dealer.cards.split())
    redacted = structs.replace(record, dealer=Outcomes(cards, record.dealer.picks))
    try:
        reenact(game, redacted)
    except BrokenGameError:
        return None
    return redacted


def _cards_in(value: object) -> Iterator[Card]:
    if isinstance(value, Card):
        yield value
    elif isinstance(value, Struct):
        yield from _cards_in(structs.astuple(value))
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from _cards_in(item)
