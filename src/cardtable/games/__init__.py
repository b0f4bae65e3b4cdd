"""The games, and the parts from which to make another."""

from cardtable.cards import JOKERS
from cardtable.display.scene import Counter, Scene, Zone
from cardtable.engine.choices import CardChoices, Choices, NumberChoices, WordChoices
from cardtable.engine.dealer import Dealer
from cardtable.engine.events import Dealt, End, Event, Shown, Start
from cardtable.engine.options import option
from cardtable.engine.rules import Result, State
from cardtable.errors import InputError, UnreadableMoveError
from cardtable.kit.encoding import Encoding
from cardtable.kit.game import Game
from cardtable.kit.tricks import (
    Played,
    TrickWon,
    follow_suit,
    sample_trick_hands,
    shown_voids,
    sort_hand,
    trick_prompt,
    trick_winner,
    trick_zones,
)
from cardtable.search.advisor import Advice, Advisor
from cardtable.search.hands import sample_hands

__all__ = [
    "JOKERS",
    "Advice",
    "Advisor",
    "CardChoices",
    "Choices",
    "Counter",
    "Dealer",
    "Dealt",
    "Encoding",
    "End",
    "Event",
    "Game",
    "InputError",
    "NumberChoices",
    "Played",
    "Result",
    "Scene",
    "Shown",
    "Start",
    "State",
    "TrickWon",
    "UnreadableMoveError",
    "WordChoices",
    "Zone",
    "follow_suit",
    "option",
    "sample_hands",
    "sample_trick_hands",
    "shown_voids",
    "sort_hand",
    "trick_prompt",
    "trick_winner",
    "trick_zones",
]
