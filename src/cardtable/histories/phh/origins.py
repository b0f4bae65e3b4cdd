"""Where and when a hand was played, in PHH. Fields that begin with an underscore are our own."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, time
from typing import Any

from cardtable.engine.record import Origin
from cardtable.errors import printable


def read_origin(fields: Mapping[str, Any], players: int) -> Origin | None:
    """These fields decide nothing in the hand, so one of the wrong kind is passed over."""
    if fields.keys().isdisjoint(("venue", "year", "event", "_hero", "_tournament")):
        return None

    def text(name: str) -> str:
        return printable(str(fields[name]), 100) if type(fields.get(name)) in (str, int) else ""

    played, clock, hero = "", fields.get("time"), fields.get("_hero")
    with suppress(KeyError, TypeError, ValueError, OverflowError):
        day = datetime(fields["year"], fields["month"], fields["day"])
        played = datetime.combine(day, clock if isinstance(clock, time) else time()).isoformat()[
            :19
        ]
    seat = hero - 1 if type(hero) is int and 1 <= hero <= players else None
    is_for_chips = fields.keys().isdisjoint(("currency", "currency_symbol"))
    is_event = "level" in fields or is_for_chips
    tournament = text("_tournament") or (text("event") if is_event else "")
    ids = fields.get("_ids")
    if not (isinstance(ids, list) and [*map(type, ids)] == [str] * players):
        ids = []
    return Origin(text("venue"), text("hand"), played, tournament, seat, tuple(ids))


def origin_fields(origin: Origin, order: Sequence[int]) -> Iterator[tuple[str, str | int | time]]:
    if origin.site:
        yield "venue", origin.site
    if hand := origin.hand:
        is_number = hand.isascii() and hand.isdigit() and len(hand) < 19 and hand[0] != "0"
        yield "hand", int(hand) if is_number else hand
    with suppress(ValueError):
        played = datetime.fromisoformat(origin.time)
        yield from zip(("year", "month", "day"), played.timetuple(), strict=False)
        yield "time", played.time()
    if origin.tournament:
        yield "_tournament", origin.tournament
    if origin.hero is not None:
        yield "_hero", order.index(origin.hero) + 1
