"""A first bot for hold'em. Try: cardtable match holdem examples/holdem_bot.py heuristic"""

from cardtable import Player, Rank
from cardtable.poker import Category, PokerHand


class MadeHands(Player):
    """Raises with two pair or big cards, calls with a pair, and otherwise gives up."""

    def choose(self, view, choices):
        if view.board:
            category = PokerHand(view.hand + view.board).category
            strong, fair = category >= Category.TWO_PAIR, category is Category.ONE_PAIR
        else:
            low, high = sorted(card.rank for card in view.hand)
            strong, fair = low >= Rank.QUEEN, low == high or low >= Rank.NINE
        if strong and choices.amounts:
            return f"raise {choices.amounts[0]}"
        return "call" if strong or fair or not view.to_call else "fold"
