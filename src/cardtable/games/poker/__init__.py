"""The poker family: what a bot is told, and the parts from which to make another variant."""

from cardtable.games.poker.game import DrawPoker, FlopPoker, StudPoker
from cardtable.games.poker.rules.actions import PokerChoices
from cardtable.games.poker.rules.events import (
    Acted,
    Board,
    DealtUp,
    Discarded,
    PokerView,
    Posted,
    PotWon,
    Returned,
)
from cardtable.poker.hands.rankings import AceToFive, Badugi, DeuceToSeven, High, ShortDeckHigh
from cardtable.poker.hands.variants import Street, Variant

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
