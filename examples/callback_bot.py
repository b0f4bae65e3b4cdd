"""A tricks bot written as callbacks."""

from cardtable.games.tricks import TrickPlayer


class Overtaker(TrickPlayer):
    """Leads its highest card, and follows with the cheapest one that is winning so far."""

    def new_round(self):
        self.trick = []

    def notify_of_played_card(self, card):
        self.trick.append(card)

    def lead_round(self):
        return max(self.hand)

    def play_card(self, suit):
        best = max(card for card in self.trick if card.suit == suit)
        following = [card for card in self.hand if card.suit == suit]
        return min([card for card in following if card > best] or following or self.hand)

    def who_are_you(self):
        return "Overtaker"
