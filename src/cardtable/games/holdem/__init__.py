"""Texas Hold'em."""

from cardtable.games.holdem.actions import HoldemChoices
from cardtable.games.holdem.events import Acted, Board, HoldemView, Posted, PotWon, Returned

__all__ = ["Acted", "Board", "HoldemChoices", "HoldemView", "Posted", "PotWon", "Returned"]
