"""A player's hands one by one, as a graph and the biggest pots need them."""

import heapq
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from cardtable.tracker.blocks import Seats
from cardtable.tracker.columns import Array
from cardtable.tracker.facts import time_of
from cardtable.tracker.habits import DID, PLACES
from cardtable.tracker.tally import exact

BIGGEST_POTS = 10

_SHOWDOWN = PLACES["went_to_showdown"]


class BigPot(NamedTuple):
    size: Decimal  # Of the player's gain or loss.
    order: int
    net: Decimal
    key: int  # In a library, and 0 outside one.
    seat: int
    cards: str
    position: str
    time: str
    where: str
    record: str


class Detail:
    """It grows by 21 bytes for each hand. Until the last has come, it is not known whether
    tournaments count in chips or in big blinds, so it keeps both.
    """

    def __init__(self, parts: Iterable[Seats] = ()) -> None:
        self.in_big_blinds = False
        self._hands = 0
        self._parts: list[tuple[Array, ...]] = []
        self._biggest: dict[bool, list[BigPot]] = {False: [], True: []}
        for seats in parts:
            self.add(seats)

    @property
    def biggest(self) -> list[BigPot]:
        return self._biggest[self.in_big_blinds]

    def add(self, seats: Seats) -> None:
        amounts = (seats[name].astype(np.float32) for name in ("net", "luck", "big_blind"))
        showdowns = seats.passes("habits", lambda marks: marks[_SHOWDOWN] == DID)
        self._parts.append((seats["time"], *amounts, showdowns))
        self._hands += len(seats)

    def add_pots(self, seats: Seats) -> None:
        """Of the seats that were added last."""
        for in_big_blinds, pots in self._biggest.items():
            nets = seats["net"] * (100 / seats["big_blind"] if in_big_blinds else 1)
            for row in np.argsort(-abs(nets), kind="stable")[:BIGGEST_POTS].tolist():
                net, is_full = exact(nets[row]), len(pots) == BIGGEST_POTS
                if not net or (is_full and abs(net) <= pots[0].size):
                    break
                seat, order = seats.at(np.array([row])), len(seats) - self._hands - row
                cards, position = seat.texts("cards")[0], seat.texts("position")[0]
                story = time_of(seat["time"][0]), *seats.block.story(seat.hands[0])
                where = int(seat["key"][0]), int(seat["seat"][0])
                pot = BigPot(abs(net), order, net, *where, cards, position, *story)
                (heapq.heappushpop if is_full else heapq.heappush)(pots, pot)

    def in_order(self) -> tuple[Array, Array, Array]:
        """Nets, luck and whether there was a showdown, as played. Not every file has that order."""
        times, nets, lucks, big_blinds, showdowns = map(
            np.concatenate, zip(*self._parts, strict=True)
        )
        order = np.argsort(times, kind="stable")
        unit = big_blinds[order].astype(float) if self.in_big_blinds else np.float64(100)
        return nets[order] / unit, lucks[order] / unit, showdowns[order]
