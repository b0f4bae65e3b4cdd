from counting import is_top

from cardtable import Player


class MyBot(Player):
    def choose(self, view, choices):
        may_win = [card for card in choices if not view.trick or card.suit == view.trick[0].suit]
        return min([card for card in may_win if is_top(card, view)] or choices)
