"""A first bot for tricks. Try: cardtable match tricks examples/counting_bot.py heuristic random"""

from cardtable import Deck, Player


class CountingBot(Player):
    """Plays a card that nobody can beat in its suit if it has one, and otherwise its lowest."""

    def choose(self, view, choices):
        unseen = set(Deck()) - {*view.hand, *view.played, *view.spares}
        for card in choices:
            follows = not view.trick or card.suit == view.trick[0].suit
            if follows and not any(c.suit == card.suit and c.rank > card.rank for c in unseen):
                return card
        return min(choices)
