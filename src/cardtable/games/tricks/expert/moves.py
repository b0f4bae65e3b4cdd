"""Playing cards inside the expert's kernels."""

from typing import NamedTuple

import numpy as np

from cardtable.games.tricks.bits import ALL, NONE, ONE, beating, suit_of, u64
from cardtable.support.kernels.arrays import Bits, Ints, Rows
from cardtable.support.kernels.compiled import inlined

TRICK_WORTH = 0.004  # Beside a whole win. It decides between cards that win as often.

# What the playouts that began with one card have come to.
TOTALS = np.dtype([("playouts", float), ("share", float), ("tricks", float)])


class Trick(NamedTuple):
    turn: int
    waiting: int  # How many have yet to play.
    led: Bits  # The cards that follow suit. Before the lead, all of them.
    better: Bits  # The cards that would take it.
    taker: int  # Who has it so far.


class Position(NamedTuple):
    won: Ints  # Tricks, by seat.
    left: Bits  # The cards in all the hands.
    trick: Trick
    trumps: Bits


@inlined
def legal(hand: Bits, trick: Trick) -> Bits:
    return hand & trick.led if hand & trick.led else hand


@inlined
def after(trick: Trick, card: Bits, players: int, trumps: Bits) -> Trick:
    """The trick once `card` is played. If that ends it, the next, with `waiting == players`."""
    turn, waiting, led, better, taker = trick
    if better >> card & ONE:
        better, taker = beating(card, trumps), turn
    if waiting == 1:
        return Trick(taker, players, ALL, ALL, taker)
    led = suit_of(card) if waiting == players else led
    return Trick(turn + 1 if turn + 1 < players else 0, waiting - 1, led, better, taker)


@inlined
def distinct(hand: Bits, left: Bits, trick: Trick) -> Bits:
    """The legal cards, but only the lowest of those that have no card in play between them."""
    cards = legal(hand, trick)
    gone = ~left & ALL
    joined = NONE
    for part in (cards & trick.better, cards & ~trick.better):
        reach, gaps = part, gone  # Each card reaches up through the cards that are gone.
        for step in (u64(4), u64(8), u64(16), u64(32)):
            reach |= gaps & reach << step
            gaps &= gaps << step
        joined |= part & reach << u64(4)
    return cards & ~joined


@inlined
def share_of(won: Ints, seat: int) -> float:
    level = 0
    for other in range(len(won)):
        if won[other] > won[seat]:
            return 0.0
        level += won[other] == won[seat]
    return 1.0 / level


@inlined
def add_playout(totals: Rows, card: Bits, won: Ints, seat: int) -> None:
    totals[card]["playouts"] += 1
    totals[card]["share"] += share_of(won, seat)
    totals[card]["tricks"] += won[seat]
