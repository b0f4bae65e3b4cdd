"""The poker family: what a bot is told, and the parts from which to make another variant."""

from cardtable.games.poker.actions import PokerChoices
from cardtable.games.poker.events import (
    Acted,
    Board,
    DealtUp,
    Discarded,
    PokerView,
    Posted,
    PotWon,
    Returned,
)
from cardtable.games.poker.game import DrawPoker, FlopPoker, StudPoker
from cardtable.poker.rankings import AceToFive, Badugi, DeuceToSeven, High, ShortDeckHigh
from cardtable.poker.variants import Street, Variant

__all__ = [
    "AceToFive",
    "Acted",
    "Badugi",
    "Board",
    "DealtUp",
    "DeuceToSeven",
    "Discarded",
    "DrawPoker",
    "FlopPoker",
    "High",
    "PokerChoices",
    "PokerView",
    "Posted",
    "PotWon",
    "Returned",
    "ShortDeckHigh",
    "Street",
    "StudPoker",
    "Variant",
]
