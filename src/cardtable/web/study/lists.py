"""The hands behind a figure, a leak or a tag, a page at a time."""

from collections.abc import Sequence

from msgspec import Struct

from cardtable.errors import whole_number
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.leaks.finding import LeakSearch, ids_of
from cardtable.tracker.leaks.ranking import Mistake
from cardtable.tracker.leaks.situations import title_of
from cardtable.tracker.library import Library
from cardtable.tracker.library.notes import noted_hands, notes_on
from cardtable.tracker.listing import ListedHand, Order

A_PAGE = 50


class HandRow(Struct):
    """In a leak's list it has the action's `number` and `loss`, and a `better` one."""

    hand: ListedHand
    tags: list[str]
    note: str
    loss: float | None = None
    number: int | None = None
    better: str = ""


class HandList(Struct):
    total: int
    rows: list[HandRow]
    title: str = ""
    a_page: int = A_PAGE


def hand_list(
    library: Library,
    wanted: HandFilter,
    tag: str | None,
    order: Order,
    descending: bool,
    offset: int,
) -> HandList:
    """The `tag` * takes every hand that has a note or a tag."""
    if tag is not None:
        noted = noted_hands(library, tag)
        if not (ids := [each for each in noted if each in wanted.get("hand", [each])]):
            return HandList(0, [])
        wanted = wanted.replace(hand=ids)
    page = library.hands(wanted, order=order, descending=descending, offset=offset, limit=A_PAGE)
    return HandList(page.total, [_row(library, hand) for hand in page.hands])


def leak_list(
    library: Library, wanted: HandFilter, found: Sequence[LeakSearch], leak: str, offset: int
) -> HandList:
    """The costliest first."""
    mistakes = [each for search in found for each in search.mistakes if each.leak == leak]
    shown, rows = mistakes[whole_number("offset", offset, 0) :][:A_PAGE], []
    if shown:
        with library.reading() as database:
            ids = ids_of(database, [each.key for each in shown])
        page = library.hands(wanted.replace(hand=ids), limit=10 * A_PAGE)
        hands = {(hand.key, hand.seat): hand for hand in page.hands}
        rows = [_row(library, hands[each.key, each.seat], each) for each in shown]
    return HandList(len(mistakes), rows, title_of(leak))


def _row(library: Library, hand: ListedHand, mistake: Mistake | None = None) -> HandRow:
    notes = notes_on(library, hand.key or 0)
    row = HandRow(hand, notes.tags, notes.note[:200])
    if mistake:
        row.loss, row.number, row.better = mistake.loss, mistake.number, mistake.better
    return row
