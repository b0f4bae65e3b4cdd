"""A point of a solved spot, as the solver's view shows it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from cardtable.cards import Card
from cardtable.display.figures import percent
from cardtable.display.solutions import caveats, decimals_for
from cardtable.poker.solver.solution.cursor import Cursor
from cardtable.poker.solver.solution.points import Solution
from cardtable.poker.solver.solution.summaries import (
    LockChanges,
    SpotAction,
    SpotHand,
    SpotKind,
    SpotPlayer,
)
from cardtable.poker.solver.tree.amounts import in_units

_SELDOM = 0.005


class SpotFacts(Struct):
    """What is the same at every point. `places` is how many decimals its values need."""

    ranges: Sequence[str]
    board: Sequence[Card]
    pot: float
    stack: float
    unit: str
    sizes: str
    locks: list[str]
    exploitability: float
    accuracy: float
    places: int


class PointView(Struct):
    """An `ending` is deal, fold, showdown or all-in. `cards` are those that can come now."""

    spot: SpotFacts
    line: Sequence[str]
    board: Sequence[Card]
    pot: float
    player: int | None
    ending: str
    cards: Sequence[Card]
    players: list[SpotPlayer]
    actions: list[SpotAction]
    hands: list[SpotHand]
    kinds: list[SpotKind]
    changes: LockChanges | None
    notes: list[str]


def spot_facts(point: Solution) -> SpotFacts:
    spot = point.spot
    sizes = f"Bets: {spot.bets or 'none'}. Raises: {spot.raises or 'none'}."
    sizes += f" Leads: {spot.leads}." if spot.leads else ""
    cap = "" if spot.rake_cap is None else f", up to {spot.rake_cap / spot.per_unit:g}"
    sizes += f" Rake: {100 * spot.rake:g}%{cap}." if spot.rake else ""
    return SpotFacts(
        ranges=spot.ranges,
        board=spot.cards,
        pot=in_units(spot.pot, spot.per_unit),
        stack=in_units(spot.stack, spot.per_unit),
        unit=unit_of(point),
        sizes=sizes,
        locks=[", ".join(lock.line) for lock in spot.locks],
        exploitability=float(point.exploitability),
        accuracy=point.accuracy,
        places=max(decimals_for(point), 1),
    )


def unit_of(point: Solution) -> str:
    spot = point.spot
    return "in prize money" if spot.prizes else "bb" if spot.least_bet > 1 else "chips"


def ending_of(point: Cursor) -> str:
    return "all-in" if point.is_all_in else point.position.ending or ""


def _on_rarity(point: Solution) -> Iterator[str]:
    """A real hand often goes where the solution does not."""
    share = point.cursor.frequency
    if share < _SELDOM and point.cursor.is_reached and not point.range_assumed:
        yield (
            f"The solution comes here in only {percent(share)} of hands, so it says little of what "
            "a real player holds here. To say which hands play this way, lock the point before."
        )


def point_view(point: Solution) -> PointView:
    is_reached, is_open = point.cursor.is_reached, point.player is not None
    return PointView(
        spot=spot_facts(point),
        line=point.line,
        board=point.board,
        pot=point.pot,
        player=point.player,
        ending=ending_of(point.cursor),
        cards=point.cards,
        players=point.players if is_reached else [],
        actions=point.actions if is_open else [],
        hands=point.hands if is_reached else [],
        kinds=point.kinds if is_reached else [],
        changes=point.changes if is_reached else None,
        notes=[*caveats(point), *_on_rarity(point)],
    )
