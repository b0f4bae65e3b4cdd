"""A first bot for My Ship Sails.

Try: cardtable match ship examples/ship_bot.py heuristic heuristic heuristic
"""

from cardtable import Suit
from cardtable.games.ship import ShipPlayer


class HeartCollector(ShipPlayer):
    def choose_discard(self):
        for slot, card in enumerate(self.hand):
            if card.suit != Suit.HEARTS:
                return slot
        return 0
