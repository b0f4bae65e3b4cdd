"""What every kind of drill gives: a decision on the felt, and what each action is worth there."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from msgspec import Struct

from cardtable.cards import Card, parse_cards
from cardtable.display.scene import Counter, Mark, Scene, Zone
from cardtable.errors import InputError, quoted
from cardtable.poker.ranges.starting_hands import Combination
from cardtable.support.kernels.arrays import Floats
from cardtable.web.messages import Picture, SeatPicture
from cardtable.web.study.hands import WeighedAction

MIXED = 0.03  # An action that is taken more often is part of the solution, and loses nothing.

_CLEAR_CUT = 0.08  # How often a hand with an obvious play is dealt, beside a close one.


class Posed(Struct):
    """A loss within the `slack` counts as right. `address` is the view of its solution.

    `chart` has each class's weight and mix, if all hands are known.
    """

    picture: Picture
    seat: int
    story: str
    actions: list[WeighedAction]
    unit: str
    slack: float
    address: str
    holding: str = ""
    chart: dict[str, tuple[float, Sequence[float]]] = {}


class DrillSource(Protocol):
    """A question is a text from which the same decision can be posed again."""

    @property
    def title(self) -> str: ...

    def deal(self, rng: np.random.Generator) -> str: ...

    def pose(self, question: str) -> Posed: ...

    def follow(self, question: str, action: int, rng: np.random.Generator) -> str | None:
        """The player's next decision in the same hand, once the solution has played the others."""


class DrillSeat(NamedTuple):
    name: str
    stack: float
    bet: float
    word: str = ""  # What it last did.


def table_picture(
    seats: Sequence[DrillSeat],
    *,
    own: int,
    button: int,
    hand: Combination,
    pot: float,
    board: tuple[Card, ...] = (),
) -> Picture:
    counters, marks = [Counter("pot", f"{pot:g}", chips=True)], [Mark("button", button, "D")]
    for seat, (_, stack, bet, word) in enumerate(seats):
        counters.append(Counter("stack", f"{stack:g}", seat))
        counters.append(Counter("bet", f"{bet:g}" if bet else "", seat, chips=True))
        marks += [Mark(word, seat)] if word else []
    zones = Zone("board", board, places=5), Zone("hand", hand, own)
    out = tuple(seat for seat, each in enumerate(seats) if each.word == "fold")
    chairs = [SeatPicture(seat, each.name, 2, seat == own) for seat, each in enumerate(seats)]
    return Picture(None, chairs, Scene("", zones, tuple(counters), tuple(marks), out), None)


def weighed(names: Sequence[str], mix: Floats, values: Floats) -> list[WeighedAction]:
    """What the solution never does meets rough replies, so it may only seem to be better."""
    best = values[mix >= MIXED].max()
    losses = np.where(mix >= MIXED, 0, np.maximum(best - values, 0))
    worths = np.minimum(values, best)
    return [*map(WeighedAction, names, mix.tolist(), worths.tolist(), losses.tolist())]


def worth_asking(values: Floats, pot: float) -> Floats:
    """By hand. `values` are by action and hand, and close decisions teach most."""
    if len(values) < 2:
        return np.ones(values.shape[1])
    second, best = np.sort(values, axis=0)[-2:]
    return np.asarray(_CLEAR_CUT + 1 / (1 + ((best - second) / (0.05 * pot)) ** 2))


def drawn(chances: Floats | Sequence[float], rng: np.random.Generator) -> int:
    if not (total := float(np.sum(chances))) > 0:
        raise InputError("no hand comes to this point, so there is nothing to deal")
    return int(rng.choice(len(chances), p=np.array(chances, float) / total))


def parted(question: str) -> tuple[Combination, str]:
    """Of one like "AhKd: check, bet 3"."""
    cards, _, line = question.partition(": ")
    if len(hand := sorted(parse_cards(cards), reverse=True)) != 2:
        raise InputError(f"{quoted(question)} is no question of this drill")
    return (hand[0], hand[1]), line
