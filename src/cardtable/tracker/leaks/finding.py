"""The leaks in a library's hands."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from cardtable.records.kept_review import DecisionCost
from cardtable.tracker.blocks import Seats
from cardtable.tracker.columns import Array
from cardtable.tracker.figures import PlayerLeaks
from cardtable.tracker.filters.terms import HandFilter
from cardtable.tracker.leaks.charts import RealTable, verdict_of
from cardtable.tracker.leaks.ranking import LEAST_LOSS, LeakSums, Mistake
from cardtable.tracker.leaks.sampling import ReviewOrder
from cardtable.tracker.leaks.situations import Situation, before_the_flop
from cardtable.tracker.library import Library
from cardtable.tracker.library.library import players_in
from cardtable.tracker.players import PlayerStats

MOST_PLAYERS = 20

_KNOWN = 0.9  # Of a player's cards. Those seen only at showdowns are no fair sample.
_MOST_DATES = 30  # On which reviews were made.
_LISTED = 10
_COSTS = msgspec.json.Decoder(list[DecisionCost])
_DECISIONS = """
    SELECT hand, seat, number, position, line, holding, action, size, players, depth, ante,
        is_raked, is_plain AND game = 'no-limit holdem'
    FROM decisions WHERE hand IN (SELECT value FROM json_each(?))"""

HandSeat = tuple[int, int]  # A hand's key, and a seat in it.


class LeakSearch(NamedTuple):
    """One player's. The costliest `mistakes` are first, and the hands `to_review` are in order."""

    figures: PlayerLeaks
    mistakes: list[Mistake]
    to_review: list[HandSeat]


class _Reviews(NamedTuple):
    costs: dict[HandSeat, str]
    newest: list[int]


def find_leaks(
    library: Library, wanted: HandFilter, merged: Sequence[str] = ()
) -> list[LeakSearch]:
    """For the first players that `stats` gives, if they play hold'em and their cards are known."""
    with library.reading() as database:
        rows = database.execute("SELECT hand, seat, costs, newest FROM reviews").fetchall()
        newest = sorted({row[3] for row in rows})[-_MOST_DATES:]
        reviews = _Reviews({(hand, seat): costs for hand, seat, costs, _ in rows}, newest)
        players = players_in(database, wanted, merged)[:MOST_PLAYERS]
        return [*filter(None, (_search(database, each, reviews) for each in players))]


def ids_of(database: sqlite3.Connection, keys: Sequence[int]) -> list[str]:
    """The numbers by which `--hand` knows these hands."""
    query = "SELECT id, number FROM hands WHERE id IN (SELECT value FROM json_each(?))"
    numbers = dict(database.execute(query, [json.dumps(keys)]).fetchall())
    return [numbers[key] for key in dict.fromkeys(keys)]


def _search(
    database: sqlite3.Connection, player: PlayerStats, reviews: _Reviews
) -> LeakSearch | None:
    parts = [each.where(each.passes("game", _is_holdem)) for each in player.seats]
    parts = [each for each in parts if len(each)]
    hands = sum(map(len, parts))
    if not hands or sum(each.passes("cards", bool).sum() for each in parts) < _KNOWN * hands:
        return None
    mistakes: list[Mistake] = []
    charted, decisions = _by_the_charts(database, parts, mistakes)
    flops = [each.where(each.passes("flop", lambda line: " " in line)) for each in parts]
    keys, seats = _column(flops, "key"), _column(flops, "seat")
    places = [*zip(keys.tolist(), seats.tolist(), strict=True)]
    is_reviewed = np.array([place in reviews.costs for place in places], bool)
    order = ReviewOrder(keys, _column(flops, "net") / _column(flops, "big_blind"))
    last, weights = order.sample(is_reviewed, reviews.newest)
    reviewed = LeakSums("reviews", int((_column(parts, "key") <= last).sum()))
    for row in np.flatnonzero(is_reviewed).tolist():
        for cost in _COSTS.decode(reviews.costs[places[row]]):
            where = Situation(cost.street, cost.facing)
            if row in weights:
                reviewed.add(where, cost.chosen, cost.better, cost.loss, weights[row])
            if cost.loss >= LEAST_LOSS:
                (hand, seat), key = places[row], where.key(cost.chosen)
                mistakes.append(Mistake(hand, seat, cost.number, cost.loss, key, cost.better))
    mistakes.sort(key=lambda each: -each.loss)
    leaks = sorted([*charted.leaks(), *reviewed.leaks()], key=lambda each: -each.bb_per_100)
    for leak in leaks:
        worst = [each.key for each in mistakes if each.leak == leak.key][:_LISTED]
        leak.costliest = ids_of(database, worst)
    figures = PlayerLeaks(
        name=player.name,
        money=player.money,
        hands=hands,
        decisions=decisions,
        compared=charted.decisions,
        flops=len(places),
        reviewed=int(is_reviewed.sum()),
        sampled=len(weights),
        ranked=leaks,
    )
    return LeakSearch(figures, mistakes, [places[row] for row in order.waiting(is_reviewed)])


def _by_the_charts(
    database: sqlite3.Connection, parts: Sequence[Seats], mistakes: list[Mistake]
) -> tuple[LeakSums, int]:
    """With the number of all the decisions, whether or not a chart fits them."""
    sums, decisions = LeakSums("charts", sum(map(len, parts))), 0
    for place, number, position, line, holding, step, table in _decisions(database, parts):
        decisions += 1
        if table and (verdict := verdict_of(table, line, holding, step)):
            where = before_the_flop(position, line)
            action = step if step in ("fold", "check", "call") else "raise"
            sums.add(where, action, verdict.better, verdict.loss, 1)
            if verdict.loss >= LEAST_LOSS:
                key = where.key(action)
                mistakes.append(Mistake(*place, number, verdict.loss, key, verdict.better))
    return sums, decisions


def _decisions(
    database: sqlite3.Connection, parts: Sequence[Seats]
) -> Iterator[tuple[HandSeat, int, str, str, str, str, RealTable | None]]:
    for part in parts:
        keys = part["key"].tolist()
        own = {*zip(keys, part["seat"].tolist(), strict=True)}
        for row in database.execute(_DECISIONS, [json.dumps(keys)]):
            if (place := row[:2]) in own:
                number, position, line, holding, action, size = row[2:8]
                step = f"raise {size:g}" if size else action
                table = RealTable(*row[8:12]).rounded() if row[12] else None
                yield place, number, position, line, holding, step, table


def _is_holdem(game: str) -> bool:
    return game.endswith(" holdem")


def _column(parts: Sequence[Seats], name: str) -> Array:
    return np.concatenate([each[name] for each in parts])
