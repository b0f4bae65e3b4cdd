"""What each filter asks of a hand or of a seat."""

import math
import re
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from cardtable.catalog.games import known_game
from cardtable.display.money import currency_code
from cardtable.errors import printable
from cardtable.tracker.blocks import HandBlock, Seats
from cardtable.tracker.columns import Array
from cardtable.tracker.facts import TOURNAMENT_CHIPS
from cardtable.tracker.filters import cards
from cardtable.tracker.filters.cards import SeatTest
from cardtable.tracker.filters.values import Span, items, line_pattern, moment, one_of, span
from cardtable.tracker.habits import DECLINED, DID, PLACES, STREETS
from cardtable.tracker.plays import POT_TYPES
from cardtable.tracker.positions import POSITIONS
from cardtable.tracker.tally import habit_marks

HandTest = Callable[[HandBlock], Array]
Values = Sequence[str]

_POSITIONS = {"button": "BTN", "bu": "BTN", "cutoff": "CO", "hijack": "HJ"}
_POSITIONS |= {"small-blind": "SB", "big-blind": "BB"}
_TINY = 1e-6  # Floats may miss an end by so much.
_RESULTS = {
    "won": Span(2 * _TINY, math.inf),
    "lost": Span(-math.inf, -2 * _TINY),
    "even": Span(0, 0),
}


def money_test(values: Values) -> Callable[[str], bool]:
    names = {currency_code(item).casefold() for item in items(values)}
    if any(name.startswith("tournament") for name in names):  # In chips or in big blinds.
        names.add(TOURNAMENT_CHIPS)
    return lambda money: money.casefold() in names


def site_test(values: Values) -> Callable[[str], bool]:
    names = {item.casefold() for item in items(values)}
    return lambda site: site.casefold() in names


def tournament_test(values: Values) -> Callable[[str], bool]:
    """With the site's name before the number, or without."""
    ends = tuple(f" {value.strip().replace('#', '').casefold()}" for value in values)
    return lambda name: bool(name) and f" {name.casefold()}".endswith(ends)


def game_names(values: Values) -> set[str]:
    """Never of a file, since a filter may come from a page's address."""
    return {known_game(value).name for value in values}


def _within(numbers: Array, spans: Sequence[Span]) -> Array:
    inside = [(numbers >= low - _TINY) & (numbers <= high + _TINY) for low, high in spans]
    return np.array(np.any(inside, 0))


def _of_words(column: str, test: Callable[[str], object]) -> HandTest:
    return lambda block: block.passes(f"hand.{column}", test)


def _hand(values: Values) -> HandTest:
    ids = [printable(item.removeprefix("#")) for item in items(values)]
    return lambda block: np.isin(block.values("hand.id"), block.find("hand.id", ids))


def _game(values: Values) -> HandTest:
    names = game_names(values)
    return _of_words("game_names", lambda own: not names.isdisjoint(own.split()))


def _stakes(values: Values) -> HandTest:
    """A game may follow the amount, as `--by stake` writes it."""
    wanted = []
    for value in values:
        blinds, *game = re.split(r" (?=[a-z]+-limit )", value.strip(), maxsplit=1)
        wanted.append((span(blinds.rpartition("/")[2]), "".join(game)))

    def test(block: HandBlock) -> Array:
        blinds = block.values("hand.big_blind")
        passes = np.zeros(len(blinds), bool)
        for (low, high), game in wanted:
            is_game = block.passes("hand.game", game.__eq__) if game else True
            passes |= _within(blinds, [Span(100 * low, 100 * high)]) & is_game
        return passes

    return test


def _since(values: Values) -> HandTest:
    first = max(1, moment(values, is_end=False))
    return lambda block: block.values("hand.time") >= first


def _until(values: Values) -> HandTest:
    spans = [Span(1, moment(values, is_end=True))]
    return lambda block: _within(block.values("hand.time"), spans)


def _pot_type(values: Values) -> HandTest:
    return _of_words("pot_type", {one_of(item, POT_TYPES) for item in items(values)}.__contains__)


def _opponent(values: Values) -> SeatTest:
    names = [*map(printable, values)]

    def test(seats: Seats) -> Array:
        met = np.zeros(len(seats.block.values("hand.time")), int)  # A bit for each seat.
        for sheet in "own", "others":
            if len(named := Seats(seats.block, sheet).named(names)):
                np.bitwise_or.at(met, named.hands, 1 << named["seat"].astype(int))
        return np.array(met[seats.hands] & ~(1 << seats["seat"].astype(int)) != 0)

    return test


def _position(column: str, values: Values) -> SeatTest:
    wanted = {one_of(item, POSITIONS, _POSITIONS) for item in items(values)}
    return lambda seats: seats.passes(column, wanted.__contains__)


def _depth(values: Values) -> SeatTest:
    spans = [*map(span, values)]
    return lambda seats: _within(seats["depth"].astype(float).round(2), spans)


def _line(street: str, values: Values) -> SeatTest:
    pattern = line_pattern(values, street == "preflop")
    fits = cache(lambda line: bool(pattern.match(f" {line}")))
    return lambda seats: seats.passes(street, fits)


def _habit(marks: str, values: Values) -> SeatTest:
    places = [PLACES[one_of(item, PLACES)] for item in items(values)]

    def test(seats: Seats) -> Array:
        wanted = habit_marks(seats)[:, places]
        return np.array(np.isin(wanted, [*marks.encode()]).any(1)).take(seats["habits"])

    return test


def _result(values: Values) -> SeatTest:
    spans = [
        _RESULTS[one_of(value, _RESULTS)] if value.isalpha() else span(value) for value in values
    ]
    return lambda seats: _within(seats["net"] / seats["big_blind"], spans)


OF_HANDS: dict[str, Callable[[Values], HandTest]] = {
    "since": _since,
    "until": _until,
    "hand": _hand,
    "site": lambda values: _of_words("site", site_test(values)),
    "game": _game,
    "money": lambda values: _of_words("money", money_test(values)),
    "stakes": _stakes,
    "in_tournament": lambda values: _of_words("tournament", tournament_test(values)),
    "pot_type": _pot_type,
}
# The cheapest come first, since each has only the seats that the ones before have left.
OF_SEATS: dict[str, Callable[[Values], SeatTest]] = {
    "position": partial(_position, "position"),
    "against": partial(_position, "against"),
    **{street: partial(_line, street) for street in STREETS},
    "did": partial(_habit, DID),
    "declined": partial(_habit, DECLINED),
    "chance": partial(_habit, DID + DECLINED),
    "depth": _depth,
    "result": _result,
    "holding": cards.holding,
    "board": cards.board,
    "opponent": _opponent,
    "made": cards.made,
    "draw": cards.draw,
}
