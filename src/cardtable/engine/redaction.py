"""A record with no more in it than one viewer saw."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, structs

from cardtable.cards import UNKNOWN, Card
from cardtable.engine.dealer import Dealer, Outcomes
from cardtable.engine.events import Dealt, Event
from cardtable.engine.record import Record
from cardtable.engine.replay import Replay, replay_record
from cardtable.engine.rules import Rules
from cardtable.errors import BrokenGameError


def without_unseen_cards(game: Rules, record: Record, seat: int | None) -> Record | None:
    """Cards that no event showed to `seat` become unknown.

    There is no such record if the game needs those cards, or if another seat made a secret move
    that the open cards do not give away.
    """
    replay, sight = Replay(game, record), _Sight(seat)
    for events in replay.steps():
        sight.watch(events, replay.dealer)
    told = [event for event in replay.events if event.reaches(seat)]
    # An event announces a move by holding it as its `action`, or by being of that kind.
    heard = Counter((getattr(e, "seat", -1), str(getattr(e, "action", e.kind))) for e in told)
    secret = Counter((m.seat, m.action) for m in record.actions if m.seat != seat) - heard
    dealt = record.dealer.cards.split()
    # Once every card has been seen, it is no secret who passed which.
    is_all_open = sight.seen.issuperset(range(len(dealt)))
    if not all(is_all_open and action in dealt for _, action in secret):
        return None
    cards = " ".join(card if place in sight.seen else UNKNOWN for place, card in enumerate(dealt))
    redacted = structs.replace(record, dealer=Outcomes(cards, record.dealer.picks))
    try:
        replay_record(game, redacted)
    except BrokenGameError:
        return None
    return redacted


class _Sight:
    """The places in the dealer's order that a seat saw. A card dealt again is unseen again."""

    def __init__(self, seat: int | None) -> None:
        self.seen: set[int | None] = set()
        self._seat = seat
        self._places: dict[str, int] = {}

    def watch(self, events: list[Event], dealer: Dealer) -> None:
        before = self._places
        self._places = {card: place for place, card in enumerate(dealer.outcomes().cards.split())}
        places = self._places | before  # One step may end a deal and begin the next.
        for event in events:
            if isinstance(event, Dealt):
                places = self._places
            if event.reaches(self._seat):
                self.seen.update(places.get(str(card)) for card in cards_in(event))


def cards_in(value: object) -> Iterator[Card]:
    if isinstance(value, Card):
        yield value
    elif isinstance(value, Struct):
        yield from cards_in(structs.astuple(value))
    elif isinstance(value, tuple | list | frozenset):
        for item in value:
            yield from cards_in(item)
