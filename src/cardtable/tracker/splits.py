"""The ways to split a player's hands into groups."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Literal

import numpy as np

from cardtable.poker.ranges.starting_hands import CHART
from cardtable.tracker.blocks import Seats, grouped
from cardtable.tracker.columns import Array

Split = Literal["position", "stake", "hand", "tournament", "session", "against", "pot_type", "site"]

HEADINGS = {
    "position": "Position",
    "stake": "Big blind",
    "hand": "Hand",
    "tournament": "Tournament",
    "session": "Session",
    "against": "Against",
    "pot_type": "Pot",
    "site": "Site",
}

_CLASSES = ("", *CHART)


def groups_of(seats: Seats, by: Split) -> tuple[Sequence[Hashable], Array]:
    """The groups' keys, and each seat's place among them. An empty key is no group."""
    if by == "stake":
        block = seats.block
        blinds, places = np.unique(block.values("hand.big_blind"), return_inverse=True)
        cells, places = grouped(block.values("hand.game").astype(int) * len(blinds) + places)
        games, (game, blind) = seats.words("game"), np.divmod(cells, len(blinds))
        keys = [(games[g], b) for g, b in zip(game.tolist(), blinds[blind].tolist(), strict=True)]
        return keys, places.take(seats.hands)
    if by == "hand":
        return _CLASSES, np.array([*map(_class_number, seats.words("cards"))]).take(seats["cards"])
    return seats.words(by), seats[by]


def _starting_hand(cards: str) -> str:
    """The class of two cards such as AhKh, and nothing for any others."""
    if len(cards) != 4:
        return ""
    return cards[::2] + ("" if cards[0] == cards[2] else "s" if cards[1] == cards[3] else "o")


@lru_cache(maxsize=2048)
def _class_number(cards: str) -> int:
    return _CLASSES.index(_starting_hand(cards))
