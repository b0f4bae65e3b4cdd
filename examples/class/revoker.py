from cardtable import Player


class MyBot(Player):
    def choose(self, view, choices):
        return max(view.hand)  # This forgets to follow suit.
