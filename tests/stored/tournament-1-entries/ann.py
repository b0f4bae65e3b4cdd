from cardtable import Player


class MyBot(Player):
    def choose(self, view, choices):
        return max(choices)
