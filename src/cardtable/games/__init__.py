"""The games, and the parts from which to make another."""

from cardtable.display.scene import Counter, Scene, Zone
from cardtable.engine.choices import CardChoices, Choices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt, End, Event, Shown
from cardtable.engine.options import option
from cardtable.engine.rules import Result, State
from cardtable.errors import InputError, UnreadableMoveError
from cardtable.kit.game import Game

__all__ = [
    "CardChoices",
    "Choices",
    "Counter",
    "Dealer",
    "Dealt",
    "End",
    "Event",
    "Game",
    "InputError",
    "Result",
    "Scene",
    "Shown",
    "State",
    "UnreadableMoveError",
    "Zone",
    "option",
]
